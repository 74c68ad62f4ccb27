"""`Monitor`: a one-class SVM for rows in time order."""

import copy
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import beta
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from pocs._checks import Bools, Floats, Ints, as_count, as_positive
from pocs.detector import doubts, inputs, thresholds
from pocs.detector.base import Thresholded
from pocs.detector.repeats import keys_of
from pocs.detector.time_order.events import NEEDED, PAUSE, WINDOW, Event, Persistence
from pocs.detector.time_order.learning import learn
from pocs.detector.time_order.stream import Stream, advance

MIN_ROWS = 20


class Monitor(Thresholded):
    """An alarm for a log: it is fitted on a normal stretch of evenly spaced rows, oldest first.

    A column whose level drifts is judged by its changes, and by wide limits. The columns are
    smoothed, a one-class SVM scores them, and the score is smoothed in turn, so that a small fault
    which lasts can be told from noise. A row's score depends on the rows before it, and never on
    those after. Each call of a method is a fresh stretch; `stream` carries one on.

    The rows may be an array, or a DataFrame with categories and booleans. Either may have gaps.

    The threshold comes from held-out scores, for which the SVM is fitted again without each of five
    consecutive folds. The rate holds only while the process runs as it did in those rows.

    Parameters
    ----------
    false_alarm_rate : float, default=0.01
        The fraction of normal rows that may be alarms. They come in runs, so events are far fewer.
    smoothing : float, default=0.2
        The weight of the newest row in the moving average of the score. A lower one finds smaller
        faults, and takes longer.
    drift_limit : float, default=3.0
        How far a drifting column may go beyond its training range, in widths of that range; and
        how many times faster than in training it may move.
    persistence : (int, int), default=(10, 20)
        An event is raised when so many of the last so many rows are alarms.
    pause : int, default=60
        It ends when that has not been so for this many rows.
    random_state : int or RandomState, default=0
        Chooses the 1,000 rows that the SVM learns from, if there are more.

    Attributes
    ----------
    drifting_ : dict
        The (low, high) limits of each drifting column, by its name or else its position. A meter,
        which only ever runs one way, has infinite limits.
    held_out_scores_ : ndarray
        Each training row's score from an SVM that did not see it.
    reference_scores_ : ndarray
        The normal scores that the threshold and the p-values go by, in ascending order.
    n_independent_ : int
        About how many independent rows they are worth.
    offset_ : float
        The threshold on `score_samples`.
    scorer_ : Scorer
        Everything that was learned.
    columns_ : Columns
        The levels of each category, and which columns are booleans.
    """

    def __init__(
        self,
        false_alarm_rate: float = 0.01,
        *,
        smoothing: float = 0.2,
        drift_limit: float = 3.0,
        persistence: tuple[int, int] = (NEEDED, WINDOW),
        pause: int = PAUSE,
        random_state: Any = 0,
    ) -> None:
        self.false_alarm_rate = false_alarm_rate
        self.smoothing = smoothing
        self.drift_limit = drift_limit
        self.persistence = persistence
        self.pause = pause
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Learn from the normal stretch `X`. `y` is ignored.

        To leave out some rows in the middle, make them all NaN, so that time still passes.
        """
        self._check_parameters()
        self.__dict__.pop("offset_", None)  # so that a fit which fails leaves no mixture of two
        self.columns_, codes = inputs.first_rows(self, X)
        if (count := int((~np.isnan(codes).all(axis=1)).sum())) < MIN_ROWS:
            raise ValueError(f"a monitor needs at least {MIN_ROWS} normal rows, got {count}")
        rng = np.random.default_rng(check_random_state(self.random_state).randint(2**30))
        learned = learn(self.columns_, codes, float(self.smoothing), float(self.drift_limit), rng)
        self.scorer_, self.held_out_scores_ = learned.scorer, learned.held_out
        self.reference_scores_, self.n_independent_ = learned.reference, learned.independent
        self.offset_ = thresholds.threshold(self.reference_scores_, self.false_alarm_rate)
        self._keys = np.unique(keys_of(codes[~np.isnan(codes).all(axis=1)]))
        doubts.warn(doubts.disorder(getattr(X, "index", None)))
        once = np.ones(len(codes), np.int64)
        doubts.warn(doubts.filler(learned.filler, codes, once, inputs.column_names(self)))
        doubts.warn(doubts.unlike(learned.unlike, thresholds.rank(count, self.false_alarm_rate)))
        doubts.warn(doubts.too_few(count, self.false_alarm_rate))
        return self

    def fit_predict(self, X: ArrayLike, y: Any = None, **kwargs: Any) -> Ints:
        """Fit, and label the rows of `X` by their held-out scores: -1 for an alarm, else +1."""
        return np.where(self.fit(X, **kwargs).held_out_scores_ < self.offset_, -1, 1)

    def score_samples(self, X: ArrayLike) -> Floats:
        """The smoothed score of each row. Higher is more normal, and a typical row gets 0."""
        return self._stretch(X, explain=False)[0]

    def contributions(self, X: ArrayLike) -> Floats:
        """How much each column lowers each row's score. The result has the shape of `X`."""
        return self._stretch(X, explain=True)[1]

    def events(self, X: ArrayLike) -> list[Event]:
        """The runs of alarms that persisted, in order. The last may not be over."""
        stream = self.stream()
        ended = stream._take(self._codes(X)).ended
        return ended + ([stream.event] if stream.event else [])

    def stream(self) -> Stream:
        """A fresh stretch, to be given its rows as they arrive. It gives the same results."""
        check_is_fitted(self)
        self._check_parameters()
        rule = Persistence(*self.persistence, self.pause, self._names())
        return Stream(copy.copy(self)._codes, self.columns_, self.scorer_, self.offset_, rule)

    def recognises(self, X: ArrayLike) -> Bools:
        """Which rows equal a training row."""
        return np.isin(keys_of(self._codes(X)), self._keys)

    def rate_interval(self, level: float = 0.95) -> tuple[float, float, float]:
        """The false-alarm rate to expect, in a rough interval: (low, expected, high)."""
        check_is_fitted(self)
        count = len(self.reference_scores_)
        expected = thresholds.rank(count, self.false_alarm_rate) / (count + 1)
        worth = self.n_independent_ + 1
        low, high = beta.interval(level, expected * worth, (1 - expected) * worth)
        return float(low), expected, float(high)

    @property
    def drifting_(self) -> dict[str | int, tuple[float, float]]:
        """The drifting columns, and their limits."""
        drift, names = self.scorer_.drift, self._names()
        limits = zip(drift.low.tolist(), drift.high.tolist(), strict=True)
        return {
            names[j]: (low, high) if low < high else (-np.inf, np.inf)
            for j, (low, high) in zip(self.columns_.owners[drift.columns], limits, strict=True)
        }

    def _rows_behind_threshold(self) -> int:
        return len(self.reference_scores_)

    def _check_parameters(self) -> None:
        super()._check_parameters()
        as_positive("smoothing", self.smoothing, at_most=1)
        as_positive("drift_limit", self.drift_limit)
        as_count("pause", self.pause)
        counts = [as_count("persistence", each) for each in np.ravel(self.persistence).tolist()]
        if len(counts) != 2 or counts[0] > counts[1]:
            raise ValueError(
                "persistence must be a pair such as (10, 20), for 10 alarms in the last 20 rows; "
                f"got {self.persistence}"
            )

    def _names(self) -> list[str | int]:
        return list(getattr(self, "feature_names_in_", range(self.n_features_in_)))

    def _stretch(self, X: ArrayLike, explain: bool) -> tuple[Floats, Floats]:
        codes = self._codes(X)
        return advance(self.scorer_, self.columns_, codes, self.scorer_.start(), explain)[:2]
