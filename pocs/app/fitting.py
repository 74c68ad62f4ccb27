"""`fit_table`: from a table to a calibrated detector, with an account of how."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from pocs._checks import Floats
from pocs.app import diagnostics
from pocs.app.model import RANGES, Detector, Model, name_columns
from pocs.app.tables.table import Source, Table, read_table
from pocs.app.usable_data import UsableData, gather
from pocs.app.wording import counted, listed, percent, quoted, span
from pocs.detector import CalibrationWarning, Monitor, OneClassDetector
from pocs.detector.far_values import FarValues
from pocs.detector.time_order import monitor as monitors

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
        data = self.training
        if not len(data.outliers):
            return np.empty(0)
        if isinstance(self.detector, Monitor):
            return self.detector.score_samples(self.rows(data.log(True)))[data.is_outlier]
        return self.detector.score_samples(self.rows(data.outliers))

    @property
    def folds(self) -> str:
        """How the rows were divided: "random" or "consecutive"."""
        return "consecutive" if isinstance(self.detector, Monitor) else self.detector.folds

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
        if isinstance(detector, Monitor):
            lines += drift_account(self, most)
        else:
            lines.append(f"Chose gamma = {detector.gamma_:.3g} and nu = {detector.nu_:.3g}.")
        lines.append(expectation(detector))
        if self.folds == "consecutive":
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
        detector = self.detector
        if not isinstance(detector, Monitor) and len(
            idle := data.lines[detector.held_out_scores_ > 0]
        ):
            lines.append(
                f"Accepted {counted(len(idle), 'row')}, because they repeat exactly, as when "
                f"idling: {place}s {listed(idle.tolist(), 5)}. Delete any that are a stuck logger."
            )
        return lines


def drift_account(model: Model, most: int = 20) -> list[str]:
    """The lines that say which columns of a monitor drift, and how far they may."""
    if not (limits := model.limits):
        return ["No column drifts."]
    lines = [
        f"{quoted(model.features[j])} drifts, so it is judged by its changes"
        + (f", within limits of {span(*ends)}." if np.isfinite(ends).all() else ".")
        for j, ends in list(limits.items())[:most]
    ]
    if rest := list(limits)[most:]:
        lines.append(f"So do {listed((quoted(model.features[j]) for j in rest), 5 * most)}.")
    return lines


def percentages(detector: Detector) -> tuple[str, str, str]:
    """Its `rate_interval` as text. A low end that is next to nothing is 0%."""
    low, expected, high = detector.rate_interval()
    return percent(low if low > expected / 100 else 0), percent(expected), percent(high)


def expectation(detector: Detector) -> str:
    """A sentence on the false alarms to expect."""
    low, expected, high = percentages(detector)
    return (
        f"Expect false alarms on about {expected} of normal rows "
        f"(approximate 95% interval: {low} to {high})."
    )


def fit_table(
    source: Source,
    *,
    false_alarm_rate: float | None = None,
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
    monitor: bool = False,
) -> Fit:
    """Calibrate a detector on a table, as `pocs fit` does. Print the result's `summary()`.

    Parameters
    ----------
    source : path, bytes, DataFrame or Table
        A path, a DataFrame, or the result of `read_table`.
    false_alarm_rate : float, optional
        The fraction of normal rows that may raise an alarm: 0.05, or 0.01 for a monitor.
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
    monitor : bool, default=False
        Fit a `Monitor`, for rows in time order. Known outliers only test it.
    """
    rate = (0.01 if monitor else 0.05) if false_alarm_rate is None else false_alarm_rate
    _check_options(rate, label, normal, seed)
    unsuited = {"--per-feature": per_feature, "--contamination": contamination, "--group": group}
    if monitor and (flag := next((flag for flag, given in unsuited.items() if given), None)):
        raise ValueError(f"{flag} does not apply to a monitor; drop it, or drop --monitor")
    table = read_table(source)
    data = gather(table, label, several(normal), several(ignore), several(use), group, fill_gaps)
    _check_rows(table, data, monitors.MIN_ROWS if monitor else MIN_ROWS)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", CalibrationWarning)
        detector: Detector
        if monitor:
            detector = Monitor(rate, random_state=seed).fit(data.frame(data.log(False)))
        else:
            detector = OneClassDetector(
                rate, per_feature, seed, folds=folds, contamination=contamination
            ).fit(data.frame(data.normal), outliers=data.frame(data.outliers), groups=data.groups)
    named = any(table.layout.names)
    name_columns(detector, data.features, named)
    names = data.features, data.units, table.columns, named
    fit = Fit(detector, *names, table, data, (), fill_gaps=fill_gaps, ranges=_ranges(data))
    doubts = diagnostics.of_detection(fit.caught, len(data.outliers), fit.rate_interval[2])
    said = [str(warning.message) for warning in caught]
    doubts += diagnostics.of_fit(said, data, fit.folds, monitor, table.records.place)
    for doubt in doubts:
        warnings.warn(doubt, CalibrationWarning, stacklevel=2)
    return replace(fit, warnings=tuple(doubts))


def _ranges(data: UsableData) -> Floats:
    codes = FarValues.find(data.normal, data.kinds.is_category).filler  # such as -9999
    return np.nanquantile(np.where(codes, np.nan, data.normal), RANGES, axis=0, method="nearest")


def several(values: Any) -> list[Any]:
    """An option that may be one value, many or none, as a list."""
    if values is None:
        return []
    return [values] if isinstance(values, str) or not isinstance(values, Iterable) else [*values]


def check_label(label: str | None, normal: Any) -> None:
    """Refuse either option without the other."""
    if (label is None) != (not several(normal)):
        raise ValueError("--label and --normal go together: a column, and its normal value")


def _check_options(rate: float, label: str | None, normal: Any, seed: int) -> None:
    if not 0 < rate < 1:
        raise ValueError(f"the false-alarm rate must be a fraction such as 0.05, got {rate:g}")
    check_label(label, normal)
    if not 0 <= seed < 2**32:
        raise ValueError(f"the seed must be from 0 to {2**32 - 1}, got {seed}")


def _check_rows(table: Table, data: UsableData, least: int) -> None:
    if len(data.normal) >= least:
        return
    message = f"{table.name} has {counted(len(data.normal), 'usable normal row')}"
    message += f", and fitting needs at least {least}"
    if data.left_out:
        line, why = next(iter(data.left_out.items()))
        message += f"; {len(data.left_out):,} were left out, such as {table.records.place} {line}: "
        message += why
    raise ValueError(message)
