"""Clocks and data that the speed benchmarks share."""

import argparse
import os
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from pocs import datasets
from pocs._checks import Floats
from pocs.datasets.splits import TREMOR_VARIABLE, standardiser


def once(work: Callable[[], Any]) -> float:
    """The wall time of one call, in seconds."""
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def median(work: Callable[[], Any], repeats: int = 5) -> float:
    """The median wall time, after one call that compiles whatever is needed."""
    work()
    return statistics.median(once(work) for _ in range(repeats))


def paper_sets() -> dict[str, tuple[Floats, Floats]]:
    """Train and tune of the paper's data sets, standardised."""
    names = ["diabetes", "vehicle"]
    if os.environ.get(TREMOR_VARIABLE):
        names.append("tremor")
    splits = [datasets.split(name, "standard") for name in names]
    return {split.name: (split.train, split.tune) for split in splits}


def normal_rows(name: str, train: int, tune: int = 1000) -> tuple[Floats, Floats]:
    """Shuffled normal rows of a shipped set, standardised on the training ones."""
    rows = np.random.default_rng(0).permutation(datasets.outlier_set(name).normal)
    scale = standardiser(rows[:train])
    return scale(rows[:train]), scale(rows[train : train + tune])


def report(title: str | None, rows: dict[Any, dict[str, float]]) -> None:
    """Print a table of results."""
    table = pd.DataFrame(rows).T.to_string(float_format="{:.4g}".format, na_rep="")
    print(title, table, sep="\n", end="\n\n", flush=True)


def main(description: str | None, *experiments: Callable[[], None]) -> None:
    """Run the experiments that the command line names, or all, with one thread for BLAS."""
    named = {experiment.__name__: experiment for experiment in experiments}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--only", nargs="+", choices=named, default=list(named))
    with threadpool_limits(1):
        for name in parser.parse_args().only:
            named[name]()
