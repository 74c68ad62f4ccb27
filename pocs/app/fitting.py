"""`fit_table`: from a table to a calibrated detector, with an account of how."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from pocs.app import diagnostics
from pocs.app.model import Model
from pocs.app.tables.table import Source, Table, read_table
from pocs.app.usable_data import UsableData, gather
from pocs.app.wording import counted, listed, quoted
from pocs.detector import CalibrationWarning, OneClassDetector, thresholds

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
        Reasons to doubt the false-alarm rate.
    """

    table: Table = field(repr=False)
    training: UsableData = field(repr=False)
    warnings: tuple[str, ...] = field(repr=False)

    @property
    def rate_interval(self) -> tuple[float, float, float]:
        """The false-alarm rate to expect, within its 95% interval: (low, expected, high)."""
        return thresholds.rate_interval(len(self.training.normal), self.detector.false_alarm_rate)

    def summary(self, most: int = 20) -> str:
        """What was used and left out, and why. It names at most `most` features and rows."""
        data, place = self.training, self.table.records.place
        known = f" and {counted(len(data.outliers), 'known outlier')}" if len(data.outliers) else ""
        lines = [
            f"Fitted on {counted(len(data.normal), 'normal row')}{known}.",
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
        low, expected, high = self.rate_interval
        lines += [
            f"Chose gamma = {self.detector.gamma_:.3g} and nu = {self.detector.nu_:.3g}.",
            f"Expect false alarms on {percent(expected)} of normal rows "
            f"(95% interval: {percent(low)} to {percent(high)}).",
        ]
        if self.detector.folds == "consecutive":
            lines.append("Rows in time order can drift past that: check it on a later stretch.")
        return "\n".join(lines)


def percent(rate: float) -> str:
    """A rate to two figures, however small."""
    return f"{float(f'{100 * rate:.2g}'):g}%"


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
        Columns of numbers that must be, though they look like ids or times.
    folds : str, default="random"
        "random", or "consecutive" for rows in time order.
    per_feature : bool, default=False
        Learn a kernel width for each column. It needs known outliers.
    seed : int, default=0
        The same seed and table give the same model.
    """
    _check_options(false_alarm_rate, label, normal, seed)
    table = read_table(source)
    data = gather(table, label, _several(normal), _several(ignore), _several(use))
    _check_rows(table, data)
    detector = OneClassDetector(false_alarm_rate, per_feature, seed, folds=folds)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", CalibrationWarning)
        detector.fit(data.normal, outliers=data.outliers)
    doubts = [str(warning.message) for warning in caught] + diagnostics.of_data(data, folds)
    for doubt in doubts:
        warnings.warn(doubt, CalibrationWarning, stacklevel=2)
    named = any(table.layout.names)
    return Fit(detector, data.features, data.units, table.columns, named, table, data, (*doubts,))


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
