import signal
import subprocess
import sys

import pytest

# The first generation is cheap. The second would take minutes, all of it in compiled code.
LONG_RUN = """
import numpy as np, pocs, signal
from pocs.svm import batches

signal.signal(signal.SIGINT, signal.default_int_handler)
X, solve_chains = np.random.default_rng(0).normal(size=(20_000, 8)), batches.solve_chains

def announced(span, batch, *rest):
    if batch.kernels[0]["gamma"] > 0.5:
        print("solving", flush=True)
    solve_chains(span, batch, *rest)

batches.solve_chains = announced
axes = [[0.001, 1, 2], np.linspace(0.01, 0.011, 60)]
try:
    pocs.calibrate(X, X[:100], search="grid", axes=axes, batch=60)
except pocs.SearchInterrupted as stop:
    print(stop.result.gamma, len(stop.result.history), stop.result.model.converged)
"""

LONG_FIT = """
import numpy as np, pocs, signal
from pocs.svm import smo

signal.signal(signal.SIGINT, signal.default_int_handler)
X, descend = np.random.default_rng(0).normal(size=(50_000, 8)), smo.descend

def announced(at, cache, kernel, limits, stop):
    print("solving", flush=True)
    steps, credit = descend(at, cache, kernel, limits, stop)
    print("cut short" if steps < 10_000 else "ran on")
    return steps, credit

smo.descend = announced
try:
    pocs.solve_one_class(X, 0.5, pocs.RBF(1))
except KeyboardInterrupt:
    pass
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGINT to a process")
@pytest.mark.parametrize(
    ("program", "ending"),
    [(LONG_RUN, "0.001 60 True\n"), (LONG_FIT, "cut short\n")],
    ids=["a search keeps its best", "one fit"],
)
def test_ctrl_c_reaches_compiled_code(program, ending):
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, text=True
    ) as run:
        assert run.stdout.readline() == "solving\n"
        run.send_signal(signal.SIGINT)
        assert run.stdout.read() == ending
    assert run.returncode == 0
