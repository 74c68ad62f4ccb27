"""`OneClassDetector`: a one-class SVM that calibrates itself."""

import warnings
from dataclasses import replace
from typing import Any, Self

import numpy as np
from joblib import Parallel
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, OutlierMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from pocs._checks import Floats, Ints, as_jobs, as_number, check_choice
from pocs.detector import bandwidth_search, thresholds
from pocs.detector.bandwidth_search import WeightedFold
from pocs.detector.folds import make_folds
from pocs.detector.members import Member
from pocs.search import Result, SearchInterrupted

MIN_PER_FEATURE_ROWS, MIN_PER_FEATURE_OUTLIERS = 15, 5


class CalibrationWarning(UserWarning):
    """The data cannot support what was asked of the detector."""


class OneClassDetector(OutlierMixin, BaseEstimator):
    """An outlier detector that is fitted on normal rows, and needs only a false-alarm rate.

    The rows are divided into five folds, each with a scaler and an RBF one-class SVM that never
    see it. A swarm picks the gamma and ν that best rank held-out rows above outliers: artificial
    ones, and yours if you have any. The held-out scores set the threshold, and a new row's score
    is the mean of the five models' log scores. Each model is fitted on at most 2,000 rows.

    The rate holds for new rows that are drawn like the training rows. The training rows themselves
    score higher, because the models have seen them: use `held_out_scores_` for those.

    Parameters
    ----------
    false_alarm_rate : float, default=0.05
        The fraction of normal rows that may be called outliers.
    per_feature : bool, default=False
        Learn a kernel width for each column. It needs at least 5 known outliers.
    random_state : int or RandomState, default=0
        The same seed gives the same detector, whatever `n_jobs` is.
    n_jobs : int, default=1
        How many candidates to try at once; -1 uses every core.
    folds : str, default="random"
        "random", or "consecutive" for rows in time order, where neighbours are alike.

    Attributes
    ----------
    gamma_, nu_ : float
        The chosen parameters. Gamma applies to the scaled columns.
    feature_weights_ : ndarray
        Each column's gamma relative to the others'. Their mean is 1.
    history_ : History
        Every evaluation of the search. Positions are (gamma, nu), followed under `per_feature` by
        the trust placed in a first guess at the widths and in its refinement.
    bounds_ : ndarray
        A (low, high) pair for each axis of that search.
    held_out_scores_ : ndarray
        Each training row's score from the model that did not see it.
    offset_ : float
        The threshold on `score_samples`.
    members_ : list of Member
        The folds' models.
    """

    def __init__(
        self,
        false_alarm_rate: float = 0.05,
        per_feature: bool = False,
        random_state: Any = 0,
        n_jobs: int | None = 1,
        *,
        folds: str = "random",
    ) -> None:
        self.false_alarm_rate = false_alarm_rate
        self.per_feature = per_feature
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.folds = folds

    def fit(self, X: ArrayLike, y: Any = None, *, outliers: ArrayLike | None = None) -> Self:
        """Calibrate on the normal rows `X`, and on known `outliers` if any. `y` is ignored.

        Ctrl-C during the search fits the best candidate so far, and then raises
        `SearchInterrupted`, whose `result` is this detector.
        """
        check_choice("folds", self.folds, ("random", "consecutive"))
        if not 0 < as_number("false_alarm_rate", self.false_alarm_rate) < 1:
            raise ValueError(
                f"false_alarm_rate must be a fraction in (0, 1), got {self.false_alarm_rate}"
            )
        rows: Floats = validate_data(self, X, dtype=np.float64, ensure_min_samples=2)
        known = rows[:0] if outliers is None or not np.size(outliers) else self._known(outliers)
        per_feature = self._check_enough(rows, known)

        seed = int(check_random_state(self.random_state).randint(2**30))
        folds = make_folds(rows, known, self.folds == "consecutive", np.random.default_rng(seed))
        with Parallel(as_jobs(self.n_jobs), prefer="threads") as pool:
            if per_feature:
                try:
                    weighted = bandwidth_search.learn_weights(folds, seed, pool)
                except SearchInterrupted:  # there is no candidate yet, and so nothing to keep
                    raise KeyboardInterrupt from None
            else:
                weighted = bandwidth_search.weigh_equally(folds)
            try:
                found = bandwidth_search.search(weighted, seed, pool)
            except SearchInterrupted as interrupt:
                self._fit_members(rows, weighted, interrupt.result)
                raise SearchInterrupted(self, "the best candidate so far was fitted") from None
        self._fit_members(rows, weighted, found)
        return self

    def score_samples(self, X: ArrayLike) -> Floats:
        """The log score of each row. Higher is more normal."""
        rows = self._rows(X)
        total = np.zeros(len(rows))
        for member in self.members_:
            total += member.log_scores(rows)
        return total / len(self.members_)

    def decision_function(self, X: ArrayLike) -> Floats:
        """The score less the threshold: negative for an outlier."""
        return self.score_samples(X) - self.offset_

    def predict(self, X: ArrayLike) -> Ints:
        """+1 for a normal row, and -1 for an outlier."""
        return np.where(self.decision_function(X) < 0, -1, 1)

    def p_values(self, X: ArrayLike) -> Floats:
        """For each row, the chance that a normal row would score as low or lower."""
        scores = self.score_samples(X)
        return thresholds.p_values(self.held_out_scores_, scores)

    def contributions(self, X: ArrayLike) -> Floats:
        """How much each column lowers each row's score. The result has the shape of `X`."""
        rows = self._rows(X)
        return np.mean([member.contributions(rows) for member in self.members_], axis=0)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "offset_")

    def _rows(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return validate_data(self, X, dtype=np.float64, reset=False)

    def _known(self, outliers: ArrayLike) -> Floats:
        try:
            return validate_data(self, outliers, dtype=np.float64, reset=False)
        except ValueError as error:
            raise ValueError(f"outliers must be rows like those of X: {error}") from None

    def _check_enough(self, X: Floats, outliers: Floats) -> bool:
        """Warn of whatever the data cannot support, and say whether to learn a width per column."""
        distinct, needed = len(np.unique(X, axis=0)), thresholds.rows_needed(self.false_alarm_rate)
        if distinct < needed:
            message = (
                f"too few rows for a false-alarm rate of {self.false_alarm_rate:g}: it needs "
                f"{needed:,} distinct rows, and X has {distinct:,}. New rows may raise alarms at "
                f"a rate of about {1 / (distinct + 1):.2g}"
            )
            warnings.warn(message, CalibrationWarning, stacklevel=3)
        enough = distinct >= MIN_PER_FEATURE_ROWS and len(outliers) >= MIN_PER_FEATURE_OUTLIERS
        if self.per_feature and not enough:
            message = (
                f"per_feature=True needs {MIN_PER_FEATURE_OUTLIERS} known outliers and "
                f"{MIN_PER_FEATURE_ROWS} distinct normal rows, but got {len(outliers)} and "
                f"{distinct}; using one width for all columns"
            )
            warnings.warn(message, CalibrationWarning, stacklevel=3)
        return bool(self.per_feature) and enough

    def _fit_members(self, X: Floats, weighted: list[WeightedFold], found: Result) -> None:
        """Fit the folds' models at the best position, and set the threshold from their scores."""
        members, scores = [], np.empty(len(X))
        for each in weighted:
            members.append(Member(each.fold.scaler, each.fit(found.x)))
            scores[each.fold.own] = members[-1].log_scores(X[each.fold.own])
        units = np.ones(len(found.x))  # of the search's axes
        units[0] = np.mean([each.fold.scale for each in weighted])
        weights = np.exp(np.mean([np.log(member.bumps.gammas) for member in members], axis=0))

        self.members_, self.held_out_scores_ = members, scores
        self.gamma_, self.nu_ = float(found.x[0] * units[0]), float(found.x[1])
        self.feature_weights_ = weights / weights.mean()
        self.history_ = replace(found.history, positions=found.history.positions * units)
        self.bounds_ = np.array(bandwidth_search.bounds(weighted)) * units[:, None]
        self.offset_ = thresholds.threshold(scores, self.false_alarm_rate)
