"""The commands as real processes: pipes, signals, full disks and odd file names."""

import gzip
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="uses bash")]
MAIN = "import sys, pocs.app.cli; sys.exit(pocs.app.cli.main())"


def shell(script):
    """Run a script in which `pocs` is the command."""
    pocs = f'pocs() {{ "{sys.executable}" -c "{MAIN}" "$@"; }}'
    command = ["bash", "-o", "pipefail", "-c", f"{pocs}; {script}"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)


@pytest.mark.parametrize("script", ["cat log.gz | {} -", "{} - < log.csv", "{} <(cat log.csv)"])
def test_a_pipe_gives_what_a_file_does(pocs, script):
    Path("log.gz").write_bytes(gzip.compress(Path("log.csv").read_bytes()))
    assert shell(script.format("pocs score log.pocs")).stdout == pocs("score log.pocs log.csv")[1]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("ulimit -f 4; PYTHONUNBUFFERED=1 {} > out.csv", "File too large"),
        ("ulimit -f 4; {} -o out.csv", "File too large"),
        ("{} > /dev/full", "No space"),
        ("{} >&-", "standard output is closed"),
        ("{} >> log.csv", "goes to the input"),
        ("pocs score log.pocs - -o log.csv < log.csv", "overwrite the input"),
        ("pocs score log.pocs - < /dev/null", "standard input: it is empty"),
    ],
)
def test_a_failure_to_read_or_write_exits_2(folder, script, cause):
    before = Path("log.csv").read_bytes()
    result = shell(script.format("pocs score log.pocs log.csv"))
    assert (result.returncode, result.stderr.count("\n")) == (2, 1) and cause in result.stderr
    assert Path("log.csv").read_bytes() == before and not list(folder.glob(".*"))


def test_a_reader_that_has_seen_enough_is_no_failure(folder, readings):
    readings.sample(5000, replace=True, random_state=0).to_csv("long.csv", index=False)
    result = shell("pocs score log.pocs long.csv | head -1")
    assert (result.returncode, result.stderr) == (0, "") and result.stdout.startswith("time,")


def test_termination_leaves_no_temporary_file(folder):
    stalled = "import os, time; os.fsync = lambda file: (print(), time.sleep(100)); " + MAIN
    command = [sys.executable, "-c", stalled, "score", "log.pocs", "log.csv", "-o", "out.csv"]
    before = set(folder.iterdir())
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        assert len(set(folder.iterdir()) - before) == 1
        process.terminate()
    assert process.returncode == 128 + signal.SIGTERM and set(folder.iterdir()) == before


def test_file_names_need_not_be_utf8(folder):
    os.rename(b"log.csv", b"caf\xe9.csv")
    result = shell(r"pocs fit $'caf\xe9.csv' -o $'\xe9.pocs' --report $'\xe9.html'")
    assert result.returncode == 0
    assert "caf\ufffd.csv" in Path(os.fsdecode(b"\xe9.html")).read_text("utf-8")
