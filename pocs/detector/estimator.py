"""`OneClassDetector`: a one-class SVM that calibrates itself."""

import copy
import sys
from dataclasses import replace
from typing import Any, NoReturn, Self

import numpy as np
from joblib import Parallel
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from pocs._checks import Bools, Floats, Ints, as_jobs, as_number, check_choice
from pocs.detector import bandwidth_search, doubts, inputs, recalibration, thresholds
from pocs.detector.bandwidth_search import Trial
from pocs.detector.base import Thresholded
from pocs.detector.columns import Columns
from pocs.detector.folds import group_codes
from pocs.detector.members import Member
from pocs.detector.repeats import Memory
from pocs.detector.training import Training, share_of
from pocs.detector.views import Averaged, Views
from pocs.search import Result, SearchInterrupted

MIN_PER_FEATURE_ROWS, MIN_PER_FEATURE_OUTLIERS = 15, 5
PIECE = 2**20  # cells that are scored at once


class OneClassDetector(Thresholded):
    """An outlier detector that is fitted on normal rows, and needs only a false-alarm rate.

    It holds two RBF one-class SVMs, and a row's score is the lower of theirs. One has a narrow
    kernel, which follows clusters and curves. The other sees the rows whitened, and so notices a
    broken relation between columns. A rule sets gamma, and a swarm improves on it if you have known
    outliers. The SVMs learn from at most 20,000 rows.

    The rows may be an array, or a DataFrame with categories and booleans. Either may have gaps.

    The threshold comes from held-out scores, for which the SVMs are fitted again without each fold.
    So the rate is approximate, and is for new rows that are drawn like the training rows. A
    training row that is scored again gets its held-out score, unless rows like it often recur.

    Parameters
    ----------
    false_alarm_rate : float, default=0.05
        The fraction of normal rows that may be called outliers.
    per_feature : bool, default=False
        Learn a kernel width for each column. It needs at least 5 known outliers.
    random_state : int or RandomState, default=0
        The same seed gives the same detector, whatever `n_jobs` is.
    n_jobs : int, default=1
        How many models to fit at once; -1 uses every core. Scoring many rows always does.
    folds : str, default="random"
        "random", or "consecutive" for rows in time order, where neighbours are alike.
    contamination : float, default=0.0
        The fraction of the training rows, up to 0.5, that may be outliers. The most suspect rows
        then shape neither the model nor the threshold. False alarms can rise by as much as this.

    Attributes
    ----------
    gamma_, nu_ : float
        The narrow SVM's parameters. Gamma applies to the scaled columns.
    feature_weights_ : ndarray
        Each column's gamma relative to the others'. Their mean is 1.
    history_ : History
        Every position that was considered: (gamma, nu), followed under `per_feature` by the trust
        placed in a first guess at the widths and in its refinement. With no known outliers there
        is just one, the rule's.
    bounds_ : ndarray
        A (low, high) pair for each axis of a search.
    held_out_scores_ : ndarray
        Each training row's score from a model that did not see it. The lowest are the oddest.
    reference_scores_ : ndarray
        The normal scores that the threshold and the p-values go by, in ascending order.
    n_independent_ : int
        How many independent rows or groups gave them.
    offset_ : float
        The threshold on `score_samples`.
    views_ : Views
        The two SVMs, as `local` and `whitened`.
    members_ : list of Member
        The same as they were solved: a narrow one for every 2,000 rows, then the whitened one.
    columns_ : Columns
        The levels of each category, and which columns are booleans.
    """

    def __init__(
        self,
        false_alarm_rate: float = 0.05,
        per_feature: bool = False,
        random_state: Any = 0,
        n_jobs: int | None = 1,
        *,
        folds: str = "random",
        contamination: float = 0.0,
    ) -> None:
        self.false_alarm_rate = false_alarm_rate
        self.per_feature = per_feature
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.folds = folds
        self.contamination = contamination

    def fit(
        self,
        X: ArrayLike,
        y: Any = None,
        *,
        outliers: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Calibrate on the normal rows `X`, and on known `outliers` if any. `y` is ignored.

        `groups` gives each row a label, which rows share if they are not independent: several
        measurements of one sample, say. The rate is then for rows of new groups.

        Ctrl-C during a search fits the best candidate so far, and then raises `SearchInterrupted`,
        whose `result` is this detector.
        """
        self._check_parameters()
        self.__dict__.pop("offset_", None)  # so that a fit which fails leaves no mixture of two
        self.columns_, codes = inputs.first_rows(self, X)
        known = codes[:0] if outliers is None or not np.size(outliers) else self._known(outliers)
        labels, consecutive = group_codes(groups, len(codes)), self.folds == "consecutive"
        seed = int(check_random_state(self.random_state).randint(2**30))
        rng = np.random.default_rng(seed)
        training = Training.prepare(
            self.columns_, codes, labels, self.contamination, consecutive, rng
        )
        trials = training.trials(self.columns_.expand(rng.permutation(known)), self.contamination)
        doubts.warn(doubts.filler(*training.filler(codes), inputs.column_names(self)))
        doubts.warn(doubts.dependence(training, consecutive) if groups is None else [])

        with Parallel(as_jobs(self.n_jobs), prefer="threads") as pool:
            if self._can_weigh(len(training.rows), len(known)) and trials:
                try:
                    trials = bandwidth_search.learn_weights(trials, seed, pool)
                except SearchInterrupted:  # there is no candidate yet, and so nothing to keep
                    raise KeyboardInterrupt from None
            try:
                rule = bandwidth_search.follow_rule(self.contamination)
                found = bandwidth_search.search(trials, seed, pool) if trials else rule
            except SearchInterrupted as interrupt:
                self._finish(training, trials, interrupt.result, Parallel(1))
                raise SearchInterrupted(self, "the best candidate so far was fitted") from None
            self._finish(training, trials, found, pool)
        doubts.warn(doubts.too_few(self.n_independent_, self.false_alarm_rate, groups is not None))
        return self

    def fit_predict(self, X: ArrayLike, y: Any = None, **kwargs: Any) -> Ints:
        """Fit, and label the rows of `X` by their held-out scores: -1 for the odd ones, else +1.

        With `contamination`, that fraction of them is odd. Without, those below the threshold are.
        """
        scores = self.fit(X, **kwargs).held_out_scores_
        limit = np.sort(scores)[share_of(len(scores), self.contamination)]
        return np.where(scores < (limit if self.contamination else self.offset_), -1, 1)

    def score_samples(self, X: ArrayLike) -> Floats:
        """The log score of each row. Higher is more normal."""
        return self._scores(self._codes(X))[0]

    def discoveries(self, X: ArrayLike, false_discovery_rate: float = 0.1) -> Bools:
        """Which rows to call outliers, so that about this share of the alarms, or less, is false.

        The rows are judged together. No p-value is below 1/(n + 1), for n reference scores, so one
        outlier among a great many rows cannot be discovered.
        """
        p = self.p_values(X)
        return p <= thresholds.discovery_limit(
            *np.unique(p, return_counts=True), false_discovery_rate
        )

    def contributions(self, X: ArrayLike) -> Floats:
        """How much each column lowers each row's score. The result has the shape of `X`."""
        codes = self._codes(X)
        parts = self.views_.contributions(self.columns_.expand(codes), self._scores(codes)[1])
        return self.columns_.gather(parts)

    def recognises(self, X: ArrayLike) -> Bools:
        """Which rows equal a training row, other than a state that recurs, such as idling."""
        codes = self._codes(X)
        found, places = self._memory.find(codes)
        found[found] = self._memory.scores[places] <= 0
        return found

    def rate_interval(self, level: float = 0.95) -> tuple[float, float, float]:
        """The false-alarm rate to expect, in an approximate interval: (low, expected, high).

        With `contamination` the high end allows for every row that was set aside being normal.
        """
        check_is_fitted(self)
        low, expected, high = thresholds.rate_interval(
            self.n_independent_, self.false_alarm_rate, level
        )
        return low, expected, high + self._set_aside * (1 - high)

    def recalibrated(self, X: ArrayLike, *, groups: ArrayLike | None = None) -> Self:
        """A copy of this detector whose threshold and p-values go by the recent normal rows `X`.

        The SVMs stay as they are. If the rows are new to it, and independent, its rate is no longer
        approximate: this is split conformal prediction.
        """
        codes, is_category, other = self._codes(X), self.columns_.is_category, copy.copy(self)
        scores, warned = recalibration.scores_without_filler(
            codes, is_category, lambda rows: self._scores(rows)[0], inputs.column_names(self)
        )
        labels = group_codes(groups, len(codes))
        other._set_reference(*recalibration.reference(codes, is_category, scores, labels), 0.0)
        doubts.warn(warned)
        doubts.warn(doubts.too_few(other.n_independent_, self.false_alarm_rate, groups is not None))
        return other

    @property
    def members_(self) -> list[Member[Any]]:
        """The SVMs, as they were solved."""
        return self.views_.members

    def __getattr__(self, name: str) -> NoReturn:
        """There is no `score`, on purpose. Say why when scikit-learn falls back on one."""
        if name == "score" and sys._getframe(1).f_code.co_name == "check_scoring":
            raise TypeError(
                "OneClassDetector has no score to maximise: on normal rows alone, the best score "
                "would go to a detector that accepts everything. It chooses gamma and nu itself, "
                "and uses any known outliers given to fit(X, outliers=...). To compare settings "
                "anyway, pass scoring='roc_auc' with labels y of +1 (normal) and -1 (outlier)"
            )
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle from version 0.1.0 has no contamination, and holds members that are averaged."""
        state = {"contamination": 0.0} | state
        members = state.pop("members_", None)
        super().__setstate__(state)
        if members is not None:
            self._average(members)

    def _average(self, members: list[Member[Any]]) -> None:
        self.columns_, self._memory = Columns.of_numbers(self.n_features_in_), Memory.empty()
        self.views_: Views | Averaged = Averaged(members)
        self.reference_scores_, self._set_aside = np.sort(self.held_out_scores_), 0.0
        self.n_independent_ = len(np.unique(self.held_out_scores_))

    def _check_parameters(self) -> None:
        check_choice("folds", self.folds, ("random", "consecutive"))
        super()._check_parameters()
        if not 0 <= as_number("contamination", self.contamination) <= 0.5:
            raise ValueError(
                f"contamination must be a fraction from 0 to 0.5, got {self.contamination}"
            )

    def _known(self, outliers: ArrayLike) -> Floats:
        try:
            return inputs.later_rows(self, self.columns_, outliers, self._by_position)
        except ValueError as error:
            raise ValueError(f"outliers must be rows like those of X: {error}") from None

    def _scores(self, codes: Floats) -> tuple[Floats, Ints]:
        """Each row's score, and the view that gave it."""
        scores, views = self._memory.recall(codes)
        new = np.flatnonzero(np.isnan(scores))
        for rows in np.array_split(new, 1 + len(new) * len(self.columns_.owners) // PIECE):
            scores[rows], views[rows] = self.views_.scores(self.columns_.expand(codes[rows]))
        return scores, views

    def _can_weigh(self, rows: int, outliers: int) -> bool:
        """Whether to learn a width for each column. If that is asked in vain, say so."""
        enough = rows >= MIN_PER_FEATURE_ROWS and outliers >= MIN_PER_FEATURE_OUTLIERS
        if self.per_feature and not enough:
            message = (
                f"per_feature=True needs {MIN_PER_FEATURE_OUTLIERS} known outliers and "
                f"{MIN_PER_FEATURE_ROWS} distinct normal rows, but got {outliers} and {rows}, "
                "so all columns share one width; supply more, or leave out per_feature=True"
            )
            doubts.warn([message])
        return bool(self.per_feature) and enough

    def _finish(
        self, training: Training, trials: list[Trial], found: Result, pool: Parallel
    ) -> None:
        """Fit the SVMs at the best position, and set the threshold from their held-out scores."""
        rows = training.local_rows
        learned = [trial.log_weights for trial in trials] or [np.empty((0, rows.shape[1]))]
        gammas, rule = bandwidth_search.gammas_at(
            found.x, np.mean(learned, axis=0), rows, self.contamination
        )
        fitted = training.finish(gammas, found.x[1], self.contamination, pool)
        units = np.ones(len(found.x))  # of the search's axes
        units[0] = rule
        weights = self.columns_.gather(gammas[None])[0] / np.bincount(self.columns_.owners)

        self.views_, self._memory = fitted.views, fitted.memory
        self.held_out_scores_ = fitted.held_out
        self.gamma_, self.nu_ = float(found.x[0] * rule), float(found.x[1])
        self.feature_weights_ = weights / weights.mean()
        self.history_ = replace(found.history, positions=found.history.positions * units)
        self.bounds_ = np.array(bandwidth_search.bounds(len(found.x) > 2)) * units[:, None]
        self._set_reference(fitted.reference, fitted.independent, float(self.contamination))

    def _set_reference(self, scores: Floats, independent: int, set_aside: float) -> None:
        self.reference_scores_, self.n_independent_ = scores, independent
        self._set_aside = set_aside
        self.offset_ = thresholds.threshold(scores, self.false_alarm_rate)
