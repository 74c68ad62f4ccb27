"""The steps of a fit, from a table's codes to a model and the held-out scores of its rows."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from pocs._checks import Bools, Floats, Ints
from pocs.detector import bandwidth_search, trimming
from pocs.detector.columns import Columns
from pocs.detector.far_values import FarValues, all_filler
from pocs.detector.folds import assign_folds, families
from pocs.detector.repeats import Memory, Repeats
from pocs.detector.scaling import Scaler, Tails
from pocs.detector.standardised import Standardised
from pocs.detector.views import Views

# To learn from. The time to score a row grows with the cells, as does the model's size.
MAX_ROWS, MAX_CELLS, ALWAYS_ROWS = 20_000, 2_000_000, 2000
KNEE = 2.0


@dataclass(frozen=True, eq=False)
class Training:
    """A table made ready to learn from. Its *working rows* are its distinct rows, bar any states.

    Attributes
    ----------
    repeats : Repeats
        The table's distinct rows.
    states, working : ndarray of bool
        Which of those need no model, and which the model is to judge. Where rows repeat by chance
        a row can be both.
    far : FarValues
        Among the working rows.
    rows, mended : ndarray
        The working rows with their categories expanded; and the same with gaps in place of filler.
    family, folds : ndarray of int
        Which working rows depend on one another, and each one's fold.
    sample : ndarray of int
        The working rows to learn from, in random order.
    plain, tamed : Standardised
        Those rows for the local view; and for the whitened view, with heavy tails drawn in. Far
        values play no part in the scaling. Gaps, filler and strays are replaced by predictions.
    trusted, local : ndarray of bool
        Which of them the whitened view learns from, and which the local view does.
    """

    repeats: Repeats
    states: Bools
    working: Bools
    far: FarValues
    rows: Floats
    mended: Floats
    family: Ints
    folds: Ints
    sample: Ints
    plain: Standardised
    tamed: Standardised
    trusted: Bools
    local: Bools

    @classmethod
    def prepare(
        cls,
        columns: Columns,
        codes: Floats,
        groups: Ints | None,
        contamination: float,
        consecutive: bool,
        rng: np.random.Generator,
    ) -> "Training":
        """Do everything that comes before the choice of γ."""
        repeats = Repeats.find(codes, columns.is_category, grouped=groups is not None)
        states = repeats.states(dirty=contamination > 0) & ~all_filler(codes[repeats.first])
        working = ~states | repeats.by_chance
        of_work = working[repeats.copy_of]  # for each row of the table
        family = families(repeats.copy_of[of_work], None if groups is None else groups[of_work])
        family = family[np.unique(repeats.copy_of[of_work], return_index=True)[1]]
        codes = codes[repeats.first[working]]
        far = FarValues.find(codes, columns.is_category)

        def without(cells: Bools) -> Floats:
            return columns.expand(np.where(cells, np.nan, codes))

        near = without(far.far)
        near[:, np.isnan(near).all(axis=0)] = 0.0  # a column that only a state has a value in
        most = np.clip(MAX_CELLS // near.shape[1], ALWAYS_ROWS, MAX_ROWS)
        sample = rng.permutation(len(codes))[:most]
        sound, measured = without(far.filler | far.strays)[sample], ~np.isnan(near[sample])
        plain = Standardised.of(replace(Scaler.fit(near), knee=KNEE), sound, measured)
        tamed = Standardised.of(Scaler.fit(near, Tails.fit(near)), sound, measured)
        if contamination:
            kinds = codes[sample][:, columns.is_category | (pd.DataFrame(codes).nunique() == 2)]
            local = trusted = trimming.not_suspect(plain.softened, contamination, kinds)
        else:
            trusted, local = np.ones(len(sample), bool), trimming.not_isolated(plain.softened)
        rows, mended = columns.expand(codes), without(far.filler)
        folds = assign_folds(family, rows.shape[1], consecutive, rng)
        return cls(
            repeats, states, working, far, rows, mended, family, folds,
            sample, plain, tamed, trusted, local,
        )  # fmt: skip

    @property
    def local_rows(self) -> Floats:
        """What the local view learns from, as it sees them."""
        return self.plain.softened[self.local]

    def filler(self, codes: Floats) -> tuple[Bools, Floats, Ints]:
        """The working rows' filler, their codes among all the table's, and their counts."""
        repeats = self.repeats
        return self.far.filler, codes[repeats.first[self.working]], repeats.counts[self.working]

    def trials(self, outliers: Floats, contamination: float) -> list[bandwidth_search.Trial]:
        """The folds as a search needs them, or none if they cannot support one."""
        folds = self.folds[self.sample[self.local]]
        if not len(outliers) or len(np.unique(folds % bandwidth_search.TRIALS)) < 2:
            return []
        return bandwidth_search.make_trials(
            self.local_rows, folds, self.plain.scaler(outliers), contamination
        )

    def fit_views(self, gammas: Floats, nu: float, without_fold: int | None = None) -> Views:
        """The two SVMs, from all the folds or all but one."""
        seen, plain, tamed = self.folds[self.sample] != without_fold, self.plain, self.tamed
        if not (seen & self.local).any():  # there is nothing else to learn from
            seen = ~np.zeros_like(seen)
        if not seen.all():
            plain, tamed = plain.seeing_only(seen), tamed.seeing_only(seen)
        local, Z = plain.softened[seen & self.local], tamed.Z[seen & self.trusted]
        return Views.fit(plain.scaler, local, gammas, nu, tamed.scaler, Z)

    def held_out_log_scores(
        self, gammas: Floats, nu: float, pool: Parallel
    ) -> tuple[Floats, Floats]:
        """Both views' log scores of `rows`, and of `mended`, from models that never saw them."""
        folds = range(self.folds.max() + 1)
        parts = pool(delayed(self._hold_out)(gammas, nu, fold) for fold in folds)
        both = np.empty((2, len(self.rows), 2))
        both[:, np.argsort(self.folds, kind="stable")] = np.concatenate(parts, axis=1)
        return both[0], both[1]

    def _hold_out(self, gammas: Floats, nu: float, fold: int) -> Floats:
        views, own = self.fit_views(gammas, nu, fold), self.folds == fold
        both = np.array([views.log_scores(self.rows[own])] * 2)
        spoilt = self.far.filler[own].any(axis=1)
        both[1, spoilt] = views.log_scores(self.mended[own][spoilt])
        return both

    def finish(self, gammas: Floats, nu: float, contamination: float, pool: Parallel) -> "Fitted":
        """Fit the model, and score every row as if it were new."""
        repeats, working, states = self.repeats, self.working, self.states
        log_scores, mended = self.held_out_log_scores(gammas, nu, pool)
        ordinary = np.sort(mended, axis=0)[share_of(len(mended), contamination) :]
        views = self.fit_views(gammas, nu).aligned(ordinary)

        scores, by = np.zeros(len(working)), np.zeros(len(working), np.int64)
        scores[working], by[working] = views.combine(log_scores)
        scores[states] = np.log(repeats.counts[states])  # with the row itself left out
        held_out = scores[repeats.copy_of]
        reference = held_out if repeats.by_chance else views.combine(mended)[0]
        reference = np.sort(reference)[share_of(len(reference), contamination) :]
        independent = len(reference) if repeats.by_chance else int(self.family.max()) + 1

        scores[states] = np.log(repeats.counts[states] + 1)
        memory = Memory.of(repeats.keys, scores, by, replays=not repeats.recur(states))
        return Fitted(views, memory, held_out, reference, min(independent, len(reference)))


@dataclass(frozen=True, eq=False)
class Fitted:
    """The outcome of a fit. `OneClassDetector` describes the last three, as its attributes."""

    views: Views
    memory: Memory
    held_out: Floats
    reference: Floats
    independent: int


def share_of(rows: int, contamination: float) -> int:
    """How many of so many rows are taken for outliers. One at least is not."""
    return min(rows - 1, round(contamination * rows))
