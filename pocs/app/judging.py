"""Deciding which rows of a table are alarms, for a detector or a monitor alike."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pocs._checks import Bools, Floats
from pocs.app.batches import Batch, read_batches
from pocs.app.model import Model
from pocs.app.tables.table import Table
from pocs.app.wording import counted, percent
from pocs.detector import Monitor, thresholds


@dataclass(frozen=True, eq=False)
class Judged:
    """A batch, its scores (NaN where there is none), and each column's part in its alarms."""

    batch: Batch
    scores: Floats
    alarms: Bools
    parts: Floats


def judge_batches(model: Model, batches: Iterable[Batch], threshold: float) -> Iterator[Judged]:
    """One table's batches, in order. To a monitor they are one stretch."""
    detector = model.detector
    stream = detector.stream() if isinstance(detector, Monitor) else None
    for batch in batches:
        X, usable = batch.X, batch.usable
        scores, parts = np.full(len(X), np.nan), np.zeros(X.shape)
        if stream is not None:  # time passes during a row that cannot be scored
            update = stream.update(model.rows(np.where(usable[:, None], X, np.nan)))
            scores[usable], parts = update.scores[usable], update.contributions
        elif usable.any():
            scores[usable] = detector.score_samples(model.rows(X[usable]))
        alarms = scores < threshold
        if stream is None and alarms.any():
            parts[alarms] = detector.contributions(model.rows(X[alarms]))
        yield Judged(batch, scores, alarms, parts)


def choose_threshold(
    model: Model, tables: Sequence[Table], rate: float | None
) -> tuple[float, list[str]]:
    """The model's own threshold, or one for a false discovery `rate`, with notes on it.

    The second follows Benjamini and Hochberg's rule, and takes a pass over the tables.
    """
    if rate is None:
        return model.detector.offset_, []
    if isinstance(model.detector, Monitor):
        raise ValueError(
            "a false discovery rate depends on later rows, and a monitor never looks ahead; "
            "use --false-alarm-rate"
        )
    if not 0 < rate < 1:
        raise ValueError(f"the false discovery rate must be a fraction such as 0.1, got {rate:g}")
    reference = model.detector.reference_scores_
    counts = np.zeros(len(reference) + 1, np.int64)  # of rows, by how many it has at or below it
    for table in tables:
        for judged in judge_batches(model, read_batches(model, table)[1], -np.inf):
            places = reference.searchsorted(judged.scores[judged.batch.usable], "right")
            counts += np.bincount(places, minlength=len(counts))
    limit = thresholds.discovery_limit(np.arange(1, len(counts) + 1) / len(counts), counts, rate)
    notes = [f"Alarms are chosen at a false discovery rate of {percent(rate)}."]
    if not limit and (fewest := math.ceil(counts.sum() / len(counts) / rate)) > 1:
        notes.append(
            f"With {counted(len(reference), 'normal row')} to go by, fewer than {fewest:,} "
            "outliers cannot be discovered among so many rows."
        )
    return float(np.r_[-np.inf, reference, np.inf][round(limit * len(counts))]), notes
