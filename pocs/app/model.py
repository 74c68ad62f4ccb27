"""A detector together with the columns that it expects."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_is_fitted

from pocs._checks import Floats
from pocs.app.tables.cells import key
from pocs.detector import Monitor, OneClassDetector

Detector = OneClassDetector | Monitor
RANGES = (0.0, 0.025, 0.975, 1.0)  # the quantiles in `Model.ranges`


@dataclass(frozen=True, eq=False)
class Model:
    """All that scoring a table needs, and all that a model file holds.

    Attributes
    ----------
    detector : OneClassDetector or Monitor
        Fitted on rows whose columns are `features`.
    features : tuple of str
        The names of those columns.
    units : tuple of str
        The unit that stood in each feature's cells, or "".
    columns : tuple of str
        Every column of the training table, to match a table with no header by position.
    named : bool
        Whether the training table had a header.
    fill_gaps : bool
        Whether a row with gaps is scored, from the readings that it has.
    ranges : ndarray or None
        For each feature, a column: the least training value, the ends of the middle 95%, and the
        greatest. A detector that was fitted in Python has none.
    """

    detector: Detector
    features: tuple[str, ...]
    units: tuple[str, ...] = field(repr=False)
    columns: tuple[str, ...] = field(repr=False)
    named: bool = field(repr=False)
    fill_gaps: bool = field(default=False, repr=False, kw_only=True)
    ranges: Floats | None = field(default=None, repr=False, kw_only=True)

    @classmethod
    def of(cls, detector: Detector) -> "Model":
        """A model for a detector that was fitted in Python. Like the detector, it takes gaps."""
        check_is_fitted(detector)
        named, width = hasattr(detector, "feature_names_in_"), detector.n_features_in_
        names = tuple(
            detector.feature_names_in_ if named else (f"column {j + 1}" for j in range(width))
        )
        if len(set(map(key, names))) < width:
            raise ValueError(
                "two columns have names that differ only in case or spacing; rename one"
            )
        return cls(detector, names, ("",) * width, names, named, fill_gaps=True)

    @property
    def limits(self) -> dict[int, tuple[float, float]]:
        """The limits of each feature that a monitor found to drift, by its position."""
        if not isinstance(monitor := self.detector, Monitor):
            return {}
        places = monitor.columns_.owners[monitor.scorer_.drift.columns].tolist()
        return dict(zip(places, monitor.drifting_.values(), strict=True))

    def rows(self, codes: Floats) -> Floats | pd.DataFrame:
        """What `read_matrix` gave, as the detector takes it."""
        columns = self.detector.columns_
        return columns.frame(codes) if any(columns.levels) else codes

    def with_rate(self, false_alarm_rate: float) -> "Model":
        """The same model, with its threshold moved to give another rate."""
        return self.with_detector(self.detector.with_rate(false_alarm_rate))

    def with_detector(self, detector: Detector) -> "Model":
        """Another detector for the same columns."""
        names = self.features, self.units, self.columns, self.named
        return Model(detector, *names, fill_gaps=self.fill_gaps, ranges=self.ranges)


def name_columns(detector: Detector, features: tuple[str, ...], named: bool) -> None:
    """Let a detector check a DataFrame's columns by name, and still take an array by position."""
    detector.__dict__.pop("feature_names_in_", None)
    if named:
        detector.feature_names_in_ = np.array(features, object)
    detector._by_position = True
