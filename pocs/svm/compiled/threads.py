"""Running compiled code so that Ctrl-C can stop it."""

import gc
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import numpy as np

from pocs._checks import Bools

T = TypeVar("T")

FEW_ROWS = 500  # compiled code then returns in a moment, and Ctrl-C can wait for it


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A first run compiles, and would spend a second having numba's objects searched for cycles."""
    if not gc.isenabled():  # the user's choice, or another thread's pause
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_collector_paused()
def run_stoppably(jobs: Sequence[Callable[[Bools], T]], rows: int) -> list[T]:
    """Run each job on a thread of its own, and return their results.

    Compiled code does not notice Ctrl-C, but this thread does while it waits. It then sets the one
    flag in the array that it gave to each job, and the jobs are to watch that flag.
    """
    stop = np.zeros(1, dtype=bool)
    if len(jobs) == 1 and rows <= FEW_ROWS:
        return [jobs[0](stop)]
    pool = ThreadPoolExecutor(len(jobs))
    try:
        futures = [pool.submit(job, stop) for job in jobs]
        return [future.result() for future in futures]
    finally:
        stop[0] = True
        pool.shutdown(wait=False)
