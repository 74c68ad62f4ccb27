"""Time and peak memory as the rows grow. Each job runs in a new process, on Linux or macOS.

python -m benchmarks.scale [--only growth shuttle small interrupt]
"""

import multiprocessing
import os
import resource
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
from sklearn.svm import OneClassSVM

import pocs
from benchmarks.timing import main, median, normal_rows, once, report

Row = dict[str, float]


def _measured(job: Callable[[], Row]) -> Row:
    X = pocs.datasets.banana()  # loads the compiled code, which is no part of the job's time
    pocs.calibrate(X, X + 0.1, progress=False)
    pocs.OneClassDetector().fit(X)
    row, peak = job(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return row | {"peak MB": peak / (2**20 if sys.platform == "darwin" else 2**10)}


def _alone(job: Callable[[], Row]) -> Row:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measured, job).result()


def _seconds(work: Callable[[], object]) -> float:
    """One timing of a long job, or the median of five of a short one."""
    first = once(work)
    return first if first > 5 else median(work)


def _grow(work: str, rows: int) -> Row:
    train, tune = normal_rows("shuttle", rows)
    gamma, swarm = 8 / train.shape[1], partial(pocs.calibrate, train, tune, log_gamma=True)
    jobs: dict[str, Callable[[], object]] = {
        "one fit": lambda: pocs.solve_one_class(train, 0.1, pocs.RBF(gamma)),
        "one fit, 16 MB cache": lambda: pocs.solve_one_class(
            train, 0.1, pocs.RBF(gamma), cache_mb=16
        ),
        "one libsvm fit": lambda: OneClassSVM(gamma=gamma, nu=0.1).fit(train),
        "swarm": lambda: swarm(progress=False),
        "detector": lambda: pocs.OneClassDetector().fit(train),
    }
    return {"seconds": _seconds(jobs[work])}


def growth() -> None:
    """Shuttle's normal rows, one thread. Peak memory is the whole process's."""
    works = ("one fit", "one fit, 16 MB cache", "one libsvm fit", "swarm", "detector")
    rows = {(w, n): _alone(partial(_grow, w, n)) for w in works for n in (200, 2000, 20_000)}
    report(growth.__doc__, rows)


def _fit_shuttle(held_back: int) -> Row:
    rows = np.random.default_rng(0).permutation(pocs.datasets.outlier_set("shuttle").normal)
    detector = pocs.OneClassDetector(n_jobs=2)
    row = {"rows": len(rows) - held_back, "seconds": once(lambda: detector.fit(rows[held_back:]))}
    if held_back:
        p = detector.p_values(rows[:held_back])
        row |= {f"alarms at {rate:.0%}": float(np.mean(p <= rate)) for rate in (0.01, 0.05)}
    return row


def shuttle() -> None:
    """The detector on all of Shuttle's normal rows, and on all but 10,000 that then test it."""
    report(shuttle.__doc__, {n: _alone(partial(_fit_shuttle, n)) for n in (0, 10_000)})


def _fit_400() -> Row:
    X = np.random.default_rng(0).normal(size=(400, 20))
    return {"seconds": _seconds(lambda: pocs.OneClassDetector().fit(X))}


def small() -> None:
    """The detector on 400 Gaussian rows of 20 columns."""
    report(small.__doc__, {"400 × 20": _alone(_fit_400)})


def _interrupt(work: str, after: float) -> Row:
    train, tune = normal_rows("shuttle", 20_000)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(after, os.kill, (os.getpid(), signal.SIGINT)).start()
    started = time.perf_counter()
    try:
        while True:
            if work == "swarm":
                pocs.calibrate(train, tune, log_gamma=True, progress=False)
            elif work == "detector":
                pocs.OneClassDetector().fit(train)
            else:
                pocs.solve_one_class(train, 0.1, pocs.RBF(50))
    except KeyboardInterrupt:
        return {"seconds to stop": time.perf_counter() - started - after}


def interrupt() -> None:
    """How long Ctrl-C takes on 20,000 rows, when it is pressed after 1 or 3 seconds."""
    cases = [(work, after) for work in ("one fit", "swarm", "detector") for after in (1, 3)]
    report(interrupt.__doc__, {case: _alone(partial(_interrupt, *case)) for case in cases})


if __name__ == "__main__":
    main(__doc__, growth, shuttle, small, interrupt)
