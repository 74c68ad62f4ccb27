"""What `OneClassDetector` and `Monitor` share: the way from a score to an alarm."""

import copy
from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, OutlierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from pocs._checks import Floats, Ints, as_number
from pocs.detector import doubts, inputs, thresholds
from pocs.detector.columns import Columns


class Thresholded(OutlierMixin, BaseEstimator, ABC):
    """An estimator whose threshold is set by counting among the scores of normal rows."""

    # As in LocalOutlierFactor, `predict` is for new rows: `contamination` is no quota for it.
    novelty = True

    false_alarm_rate: float
    n_features_in_: int
    feature_names_in_: np.ndarray
    columns_: Columns
    reference_scores_: Floats
    n_independent_: int
    offset_: float
    _by_position = False  # true if it was made for tables, and takes bare arrays without a warning

    @abstractmethod
    def score_samples(self, X: ArrayLike) -> Floats:
        """The score of each row. Higher is more normal."""

    def decision_function(self, X: ArrayLike) -> Floats:
        """The score less the threshold: negative for an outlier."""
        return self.score_samples(X) - self.offset_

    def predict(self, X: ArrayLike) -> Ints:
        """+1 for a normal row, and -1 for an outlier."""
        return np.where(self.decision_function(X) < 0, -1, 1)

    def p_values(self, X: ArrayLike) -> Floats:
        """For each row, about the chance that a normal row would score as low or lower."""
        scores = self.score_samples(X)
        return thresholds.p_values(self.reference_scores_, scores)

    def with_rate(self, false_alarm_rate: float) -> Self:
        """A copy whose threshold gives another rate. Nothing is fitted again."""
        check_is_fitted(self)
        other = copy.copy(self)
        other.false_alarm_rate = false_alarm_rate
        other._check_parameters()
        other.offset_ = thresholds.threshold(self.reference_scores_, false_alarm_rate)
        doubts.warn(doubts.too_few(self._rows_behind_threshold(), false_alarm_rate))
        return other

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "offset_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _rows_behind_threshold(self) -> int:
        return self.n_independent_

    def _check_parameters(self) -> None:
        if not 0 < as_number("false_alarm_rate", self.false_alarm_rate) < 1:
            raise ValueError(
                f"false_alarm_rate must be a fraction in (0, 1), got {self.false_alarm_rate}"
            )

    def _codes(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return inputs.later_rows(self, self.columns_, X, self._by_position)
