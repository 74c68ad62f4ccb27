"""How much faster pocs is than scikit-learn, as ratios within one run.

    python -m benchmarks.speed [--only compiling calibrations single_fits two_cores]

Both sides get one thread and the same distinct candidates. Our time is that of a whole call of
`calibrate`: the search, the distances and the final model included. It takes about ten minutes.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from typing import Any
from unittest import mock

import numpy as np
from sklearn.svm import OneClassSVM

import pocs
from benchmarks import peers
from benchmarks.timing import main, median, normal_rows, once, paper_sets, report
from pocs._checks import Floats
from pocs.svm.sweep import Sweep

GRID: dict[str, Any] = {"search": "grid", "progress": False}
SWARM: dict[str, Any] = {"log_gamma": True, "progress": False}


def compiling() -> None:
    """Seconds for a new process to run a small job, before and after the cache is filled."""
    jobs = {"one fit": "pocs.solve_one_class(X, 0.1)", "calibrate": "pocs.calibrate(X, X + 0.1)"}
    rows = {}
    for name, job in jobs.items():
        command = [sys.executable, "-c", f"import pocs; X = pocs.datasets.banana(); {job}"]
        with tempfile.TemporaryDirectory() as cache:
            environment = os.environ | {"NUMBA_CACHE_DIR": cache, "TQDM_DISABLE": "1"}
            run = partial(subprocess.run, command, env=environment, check=True)
            rows[name] = {"first": once(run), "cached": once(run)}
    report(compiling.__doc__, rows)


def _workloads() -> Iterator[tuple[str, Floats, Floats, dict[str, Any]]]:
    for name, (train, tune) in paper_sets().items():
        yield f"grid, {name}", train, tune, GRID
        yield f"swarm, {name}", train, tune, SWARM
    yield "swarm, satellite 2,000", *normal_rows("satellite", 2000), SWARM


def _disagreements(train: Floats, tune: Floats, candidates: Floats) -> int:
    """Labels unlike a tight libsvm's, at 100 of the candidates, beyond 1e-6 from its boundary."""
    sample = np.random.default_rng(0).permutation(candidates)[:100]
    count = 0
    for (gamma, nu), inside in zip(sample, Sweep(train, tune).inside(sample), strict=True):
        oracle = OneClassSVM(gamma=gamma, nu=nu, tol=1e-9, max_iter=10**6).fit(train)
        values = oracle.decision_function(tune) / (nu * len(train))
        count += int(np.sum((np.abs(values) > 1e-6) & (inside != (values > 0))))
    return count


def calibrations() -> None:
    """Whole calibrations. "Unscreened" fits even the candidates that provably reject every row."""
    rows = {}
    for name, train, tune, options in _workloads():
        run = partial(pocs.calibrate, train, tune, **options)
        candidates = np.unique(run().history.positions, axis=0)
        # We take turns with fifths of the loop, so that a change in the machine's pace hits both.
        turns = [
            (median(run, 3), once(partial(peers.plain_loop, train, tune, candidates[k::5])))
            for k in range(5)
        ]
        ours, loop = float(np.mean(turns, axis=0)[0]), float(np.sum(turns, axis=0)[1])
        with mock.patch.object(Sweep, "_hopeless_gamma", np.inf):
            unscreened = median(run, 3)
        rows[name] = {
            "candidates": len(candidates),
            "pocs, s": ours,
            "loop, s": loop,
            "× loop": loop / ours,
            "× unscreened": loop / unscreened,
            "× precomputed": once(partial(peers.precomputed_loop, train, tune, candidates)) / ours,
            "wrong labels": _disagreements(train, tune, candidates),
        }
    report(calibrations.__doc__, rows)


def single_fits() -> None:
    """One fit on 5,000 rows with ν = 0.1, at libsvm's default tolerance and cache size."""
    rows = {}
    for name, multiple in (("shuttle", 1), ("shuttle", 8), ("satellite", 1), ("satellite", 8)):
        data = pocs.datasets.outlier_set(name)
        X = np.random.default_rng(0).permutation(np.vstack([data.normal, data.outliers]))[:5000]
        X = (X - X.mean(axis=0)) / X.std(axis=0)
        kernel, nu_l = pocs.RBF(multiple / X.shape[1]), 0.1 * len(X)
        tol = (
            1e-3 / nu_l / pocs.svm.kernels.kernel_range(kernel, X)
        )  # the same violation, in our units
        ours = median(partial(pocs.solve_one_class, X, 0.1, kernel, tol=tol, cache_mb=200))
        theirs = median(partial(OneClassSVM(gamma=kernel.gamma, nu=0.1).fit, X))
        rows[f"{name}, {multiple} × scale"] = {
            "pocs, s": ours,
            "libsvm, s": theirs,
            "×": theirs / ours,
        }
    report(single_fits.__doc__, rows)


def two_cores() -> None:
    """The swarm on 2,000 rows of Satellite, with one thread and with two."""
    run = partial(pocs.calibrate, *normal_rows("satellite", 2000), **SWARM)
    one, two = (median(partial(run, n_jobs=n)) for n in (1, 2))
    same = np.array_equal(run(n_jobs=1).history.costs, run(n_jobs=2).history.costs)
    row = {"one, s": one, "two, s": two, "×": one / two, "identical": same}
    report(two_cores.__doc__, {"satellite": row})


if __name__ == "__main__":
    main(__doc__, compiling, calibrations, single_fits, two_cores)
