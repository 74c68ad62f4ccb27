"""numba's cache, in a copy of the package that runs in processes of its own."""

import os
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

# `log_scores` calls `expm1` in another file, and is quick to compile. The exact answer is -1.
PROGRAM = """
import numpy as np
from pocs.svm import log_scores

(score,) = log_scores.log_scores(np.zeros((2, 1)), np.array([0.25, 0.75]), np.ones((1, 1)))
print(round(score, 6), sum(log_scores._log_scores.stats.cache_hits.values()))
"""


@pytest.fixture
def package(root, tmp_path):
    ignore = shutil.ignore_patterns("__pycache__", "*.xz")
    return shutil.copytree(root / "pocs", tmp_path / "pocs", ignore=ignore)


def score_and_cache_hits(package, **variables):
    environment = {k: v for k, v in os.environ.items() if k != "NUMBA_CACHE_DIR"} | variables
    command = [sys.executable, "-c", PROGRAM]
    run = subprocess.run(
        command, cwd=package.parent, env=environment, capture_output=True, text=True
    )
    assert (run.returncode, run.stderr) == (0, "")
    score, hits = run.stdout.split()
    return float(score), int(hits)


def test_a_change_to_a_function_in_another_file_is_compiled(package):
    assert score_and_cache_hits(package) == (-1, 0)
    assert score_and_cache_hits(package) == (-1, 1)

    file = package / "svm" / "compiled" / "arithmetic.py"  # as an upgrade would replace it
    file.write_text(file.read_text("utf-8").replace("max(x, LOWEST)", "0 * x"), "utf-8")
    assert score_and_cache_hits(package) == (pytest.approx(-0.594535), 0)  # log(0.75 × 2) - 1


def test_it_runs_uncached_where_nothing_can_be_written(package, tmp_path):
    # A file where each folder should be stops even a user whom permissions do not.
    home = tmp_path / "home"
    for folder in (home, package / "svm/__pycache__", package / "svm/compiled/__pycache__"):
        folder.touch()
    nowhere = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(home))
    for _ in range(2):
        assert score_and_cache_hits(package, **nowhere) == (-1, 0)
