"""`fit_table`: from a table to a calibrated detector, with an account of how."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from pocs._checks import Floats
from pocs.app import diagnostics
from pocs.app.model import Model, name_columns
from pocs.app.tables.table import Source, Table, read_table
from pocs.app.usable_data import UsableData, gather
from pocs.app.wording import counted, listed, percent, quoted
from pocs.detector import CalibrationWarning, OneClassDetector

MIN_ROWS = 3


@dataclass(frozen=True, eq=False)
class Fit(Model):
    """A `Model` that still knows where it came from, which a report needs.

    Attributes
    ----------
    table : Table
        What it was fitted on.
    training : UsableData
        The rows and columns that were used, and why the others were not.
    warnings : tuple of str
        Reasons to doubt the model. Each ends with what to do.
    """

    table: Table = field(repr=False)
    training: UsableData = field(repr=False)
    warnings: tuple[str, ...] = field(repr=False)

    @property
    def rate_interval(self) -> tuple[float, float, float]:
        """The false-alarm rate to expect, in an approximate interval: (low, expected, high)."""
        return self.detector.rate_interval()

    @cached_property
    def outlier_scores(self) -> Floats:
        """The score of each known outlier."""
        known = self.training.outliers
        return self.detector.score_samples(self.rows(known)) if len(known) else np.empty(0)

    @property
    def caught(self) -> int:
        """How many of the known outliers raise an alarm."""
        return int((self.outlier_scores < self.detector.offset_).sum())

    def summary(self, most: int = 20) -> str:
        """What was used and left out, and why. It names at most `most` features and rows."""
        data, detector = self.training, self.detector
        known = f" and {counted(len(data.outliers), 'known outlier')}" if len(data.outliers) else ""
        lines = [
            f"Fitted on {counted(len(data.normal), 'normal row')}{known}.",
            *self.account(most),
        ]
        lines += [
            f"Chose gamma = {detector.gamma_:.3g} and nu = {detector.nu_:.3g}.",
            expectation(detector),
        ]
        if detector.folds == "consecutive":
            lines.append("Rows in time order can drift past that: check it on a later stretch.")
        if known:
            lines.append(
                f"Caught {self.caught:,} of {counted(len(data.outliers), 'known outlier')}."
            )
        return "\n".join(lines)

    def account(self, most: int = 20) -> list[str]:
        """The lines of the summary that say what was read from the table."""
        data, place = self.training, self.table.records.place
        lines = [
            f"Used {counted(len(self.features), 'column')}: "
            f"{listed(map(quoted, self.features), most)}.",
            *(f"Did not use {quoted(name)}: {why}." for name, why in data.unused.items()),
            *data.notes,
        ]
        if data.left_out:
            lines.append(f"Left out {counted(len(data.left_out), 'row')}:")
            lines += [f"  {place} {n}: {why}" for n, why in list(data.left_out.items())[:most]]
        if len(data.left_out) > most:
            lines.append(f"  and {place}s {listed(list(data.left_out)[most:], 5 * most)}")
        if data.with_gaps:
            lines.append(f"--fill-gaps would keep {counted(data.with_gaps, 'row')} of those.")
        if len(idle := data.lines[self.detector.held_out_scores_ > 0]):
            lines.append(
                f"Accepted {counted(len(idle), 'row')}, because they repeat exactly, as when "
                f"idling: {place}s {listed(idle.tolist(), 5)}. Delete any that are a stuck logger."
            )
        return lines


def expectation(detector: OneClassDetector) -> str:
    """A sentence on the false alarms to expect."""
    low, expected, high = map(percent, detector.rate_interval())
    return (
        f"Expect false alarms on about {expected} of normal rows "
        f"(approximate 95% interval: {low} to {high})."
    )


def fit_table(
    source: Source,
    *,
    false_alarm_rate: float = 0.05,
    label: str | None = None,
    normal: Any = None,
    ignore: str | Iterable[str] = (),
    use: str | Iterable[str] = (),
    folds: str = "random",
    per_feature: bool = False,
    seed: int = 0,
    contamination: float = 0.0,
    group: str | None = None,
    fill_gaps: bool = False,
) -> Fit:
    """Calibrate a detector on a table, as `pocs fit` does. Print the result's `summary()`.

    Parameters
    ----------
    source : path, bytes, DataFrame or Table
        A path, a DataFrame, or the result of `read_table`.
    false_alarm_rate : float, default=0.05
        The fraction of normal rows that may raise an alarm.
    label : str, optional
        A column that says which rows are normal. Without one, every row is taken to be.
    normal : object or list, optional
        Its value or values on normal rows. The other labelled rows become known outliers.
    ignore : str or list of str, optional
        Columns that must not be features.
    use : str or list of str, optional
        Columns that must be: categories, booleans, and numbers that look like ids or times.
    folds : str, default="random"
        "random", or "consecutive" for rows in time order.
    per_feature : bool, default=False
        Learn a kernel width for each column. It needs known outliers.
    seed : int, default=0
        The same seed and table give the same model.
    contamination : float, default=0.0
        The fraction of the supposedly normal rows that may be outliers.
    group : str, optional
        A column whose value is shared by rows that are not independent, such as a sample's name.
    fill_gaps : bool, default=False
        Use rows that have gaps, now and whenever the model scores a table.
    """
    _check_options(false_alarm_rate, label, normal, seed)
    table = read_table(source)
    data = gather(table, label, _several(normal), _several(ignore), _several(use), group, fill_gaps)
    _check_rows(table, data)
    detector = OneClassDetector(
        false_alarm_rate, per_feature, seed, folds=folds, contamination=contamination
    )
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", CalibrationWarning)
        detector.fit(
            data.frame(data.normal), outliers=data.frame(data.outliers), groups=data.groups
        )
    named = any(table.layout.names)
    name_columns(detector, data.features, named)
    names = data.features, data.units, table.columns, named
    fit = Fit(detector, *names, table, data, (), fill_gaps=fill_gaps)
    doubts = diagnostics.of_detection(fit.caught, len(data.outliers), fit.rate_interval[2])
    doubts += diagnostics.of_fit([str(warning.message) for warning in caught], data, folds)
    for doubt in doubts:
        warnings.warn(doubt, CalibrationWarning, stacklevel=2)
    return replace(fit, warnings=tuple(doubts))


def _several(values: Any) -> list[Any]:
    if values is None:
        return []
    return [values] if isinstance(values, str) or not isinstance(values, Iterable) else [*values]


def _check_options(rate: float, label: str | None, normal: Any, seed: int) -> None:
    if not 0 < rate < 1:
        raise ValueError(f"the false-alarm rate must be a fraction such as 0.05, got {rate:g}")
    if (label is None) != (not _several(normal)):
        raise ValueError("--label and --normal go together: a column, and its normal value")
    if not 0 <= seed < 2**32:
        raise ValueError(f"the seed must be from 0 to {2**32 - 1}, got {seed}")


def _check_rows(table: Table, data: UsableData) -> None:
    if len(data.normal) >= MIN_ROWS:
        return
    message = f"{table.name} has {counted(len(data.normal), 'usable normal row')}"
    message += f", and fitting needs at least {MIN_ROWS}"
    if data.left_out:
        line, why = next(iter(data.left_out.items()))
        message += f"; {len(data.left_out):,} were left out, such as {table.records.place} {line}: "
        message += why
    raise ValueError(message)
