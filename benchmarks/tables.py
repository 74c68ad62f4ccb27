"""How long reading a table takes, beside `pandas.read_csv`, and how time and memory grow.

python -m benchmarks.tables [--only scoring growth memory]
"""

import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.timing import main, median, once, report
from pocs.app import Model, fit_table, save_model, score_table

# On Linux, a child's `ru_maxrss` starts from its parent's, so the child reads its own status.
MEASURED = """
import sys, pathlib, pocs.app.cli
pocs.app.cli.main(sys.argv[1:])
print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


def _readings(rows: int, columns: int, seed: int = 1) -> pd.DataFrame:
    values = np.random.default_rng(seed).normal(50, 10, (rows, columns))
    return pd.DataFrame(values).add_prefix("sensor ")


def _model(columns: int) -> Model:
    return fit_table(_readings(100, columns, seed=0))


def _timed(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.set_axis(pd.date_range("2026-01-01", periods=len(frame), freq="s", name="time"))


def _by_pandas(model: Model, path: Path, **options: Any) -> None:
    X = pd.read_csv(path, **options)[list(model.features)].to_numpy()
    model.detector.score_samples(X[~np.isnan(X).any(axis=1)])


def scoring() -> None:
    """`score_table` on 200,000 × 10 rows with a model of 100, beside read_csv and score_samples."""
    model, full, rows = _model(10), _readings(200_000, 10), {}
    short, european = full.round(3), {"sep": ";", "decimal": ","}
    gaps = short.mask(np.random.default_rng(2).random(full.shape) < 0.001)
    spellings: dict[str, tuple[pd.DataFrame, dict[str, Any]]] = {
        "every digit": (full, {}),
        "three decimals": (full, {"float_format": "%.3f"}),
        "whole numbers": (full.astype(int), {}),
        "with times": (_timed(short).reset_index(), {}),
        "with gaps": (gaps, {}),
        "decimal commas": (short, european),
        "quoted times": (_timed(short).reset_index(), {"quoting": 2}),
    }
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, (frame, options) in spellings.items():
            frame.to_csv(path, index=False, **options)
            options = {key: options[key] for key in options.keys() & european}
            jobs = partial(score_table, model, path), partial(_by_pandas, model, path, **options)
            turns = [[once(job) for job in jobs] for _ in range(6)][1:]
            ours, peer = map(statistics.median, zip(*turns, strict=True))
            rows[name] = {"score_table": ours, "pandas": peer, "ratio": ours / peer}
    report(scoring.__doc__, rows)


def growth() -> None:
    """Seconds for `score_table`, and microseconds a cell, as the rows or the columns grow."""
    shapes = [(20_000, 10), (200_000, 10), (2000, 100), (2000, 1000), (30, 500), (30, 5000)]
    rows = {}
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for shape in shapes:
            _readings(*shape).round(3).to_csv(path, index=False)
            seconds = median(partial(score_table, _model(shape[1]), path), 3)
            rows[shape] = {"seconds": seconds, "µs a cell": 1e6 * seconds / np.prod(shape)}
    report(growth.__doc__, rows)


def memory() -> None:
    """`pocs score` in a new process, on Linux, for a time and ten sensors."""
    rows = {}
    with TemporaryDirectory() as folder:
        model, table, scores = (str(Path(folder) / name) for name in ("model", "table", "scores"))
        save_model(_model(10), model)
        for count in (100_000, 1_000_000, 3_000_000):
            _timed(_readings(count, 10).round(3)).to_csv(table)
            command = [sys.executable, "-c", MEASURED, "score", model, table, "-o", scores]
            started = time.perf_counter()
            peak = subprocess.run(command, capture_output=True, check=True).stdout
            rows[count] = {"seconds": time.perf_counter() - started, "peak MB": int(peak) / 1024}
    report(memory.__doc__, rows)


if __name__ == "__main__":
    main(__doc__, scoring, growth, memory)
