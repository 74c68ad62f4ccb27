"""Two one-class SVMs that see the same rows differently, and the one score that they give.

The *local* view has a narrow kernel on softened columns. It follows clusters and curves, as nearest
neighbours do. The *whitened* view notices a broken relation between columns, or a spike in one of
many, as Mahalanobis distance does. A row's score is the lower of the two.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.neighbors import NearestNeighbors

from pocs._checks import Floats, Ints
from pocs.detector.members import Bumps, Member
from pocs.detector.scaling import Scaler
from pocs.detector.whitening import Whitener

NU = 0.5
NEIGHBOUR, DECAY = 10, 6.0  # a typical row's kernel falls to exp(-6) at its tenth neighbour
# For each unit of contamination. A few outliers that escape the trimming can shelter their kind
# only if the kernel is narrow, and a low ν lets them have large weights.
WIDENING, NU_RISE, HIGHEST_NU = 25.0, 4.0, 0.9
BLOCK_ROWS = 2000  # the local SVM is solved for so many rows at a time, and the solutions averaged
WHITENED_ROWS, WHITENED_MULTIPLE = 400, 8.0  # the multiple is of 1 / total variance
LEVEL, STEEPNESS = 0.01, 2.0  # see `Views.aligned`
LEAST_SPREAD = 1e-6


def nearest(rows: Floats, count: int) -> tuple[Floats, Ints]:
    """Each row's distances to its `count` nearest others, or to all there are, and their places."""
    if len(rows) < 2:
        return np.zeros((len(rows), 1)), np.zeros((len(rows), 1), np.int64)
    method = "kd_tree" if rows.shape[1] <= 5 else "brute"
    search = NearestNeighbors(n_neighbors=min(count, len(rows) - 1), algorithm=method)
    return search.fit(rows).kneighbors()


def gamma_by_rule(rows: Floats, contamination: float = 0.0) -> float:
    """The local view's gamma. Under a hundred rows it goes by a nearer neighbour than the tenth."""
    reach = np.median(nearest(rows, np.clip(len(rows) // 10, 1, NEIGHBOUR))[0][:, -1])
    return DECAY / float(reach**2 if reach > 1e-6 else 1.0) / (1 + WIDENING * contamination)


def nu_by_rule(contamination: float) -> float:
    """The local view's ν."""
    return min(HIGHEST_NU, NU + NU_RISE * contamination)


def whitened_svm(scaler: Scaler, Z: Floats, most: int) -> Member[Whitener]:
    """Whiten by all the rows that `scaler` has standardised, and fit an SVM to the first `most`."""
    whitener = Whitener.fit(scaler, Z)
    rows = whitener.whiten(Z[:most])
    gamma = WHITENED_MULTIPLE / max(float(rows.var(axis=0).sum()), LEAST_SPREAD)
    return Member(whitener, Bumps.fit(rows, np.full(Z.shape[1], gamma), NU))


@dataclass(frozen=True, eq=False)
class Views:
    """The two SVMs. Their methods take rows in their original units, which may have gaps.

    Attributes
    ----------
    scaler : Scaler
        The local view's.
    blocks : list of Bumps
        The local SVM's solution for each block of rows.
    whitened : Member
        The whitened SVM.
    slope, shift : float
        Its log score is multiplied by the first, and the second is added.
    """

    scaler: Scaler
    blocks: list[Bumps]
    whitened: Member[Whitener]
    slope: float = 1.0
    shift: float = 0.0

    @classmethod
    def fit(
        cls, scaler: Scaler, local: Floats, gammas: Floats, nu: float, tamer: Scaler, Z: Floats
    ) -> "Views":
        """Fit to rows in random order: `local` from `scaler`, and `Z` standardised by `tamer`."""
        blocks = np.array_split(local, -(-len(local) // BLOCK_ROWS))
        whitened = whitened_svm(tamer, Z, WHITENED_ROWS)
        return cls(scaler, [Bumps.fit(block, gammas, nu) for block in blocks], whitened)

    @property
    def local(self) -> Member[Scaler]:
        """The mean of the blocks' SVMs, which is one sum of bumps again."""
        vectors = np.vstack([block.support_vectors for block in self.blocks])
        alpha = np.concatenate([block.alpha for block in self.blocks]) / len(self.blocks)
        return Member(self.scaler, Bumps(self.blocks[0].gammas, vectors, alpha))

    @property
    def members(self) -> list[Member[Any]]:
        """Every SVM that was solved: the blocks, and then the whitened one."""
        return [*(Member(self.scaler, block) for block in self.blocks), self.whitened]

    def log_scores(self, X: Floats) -> Floats:
        """The two SVMs' own log scores, side by side."""
        return np.column_stack([self.local.log_scores(X), self.whitened.log_scores(X)])

    def aligned(self, held_out: Floats) -> "Views":
        """Put the whitened view in the local one's units, given `log_scores` of normal rows.

        The two are made to agree on where the lowest 1% begin, and the whitened score is made to
        fall twice as steeply. So it seldom speaks of an ordinary row, where it is the poorer judge,
        and it is heard when it finds a row extraordinary.
        """
        low, middle = np.quantile(held_out, [LEVEL, 0.5], axis=0)
        local, whitened = (middle - low).clip(min=LEAST_SPREAD)
        slope = float(STEEPNESS * local / whitened)
        return replace(self, slope=slope, shift=float(low[0] - slope * low[1]))

    def combine(self, log_scores: Floats) -> tuple[Floats, Ints]:
        """Each row's score, and the view that gave it: 0 for the local, 1 for the whitened."""
        both = log_scores * [1, self.slope] + [0, self.shift]
        return both.min(axis=1).clip(max=0), both.argmin(axis=1)

    def scores(self, X: Floats) -> tuple[Floats, Ints]:
        """`combine` for the rows of `X`."""
        return self.combine(self.log_scores(X))

    def contributions(self, X: Floats, views: Ints) -> Floats:
        """Each column's part in each row's score, according to the view that gave it."""
        parts = np.empty_like(X)
        parts[views == 0] = self.local.contributions(X[views == 0])
        parts[views == 1] = self.slope * self.whitened.contributions(X[views == 1])
        return parts


@dataclass(frozen=True, eq=False)
class Averaged:
    """What stands for `Views` in a model of format 1: the mean of its members' log scores."""

    members: list[Member[Scaler]]

    def scores(self, X: Floats) -> tuple[Floats, Ints]:
        """Each row's score, and 0 for the view that gave it."""
        total = np.sum([member.log_scores(X) for member in self.members], axis=0)
        return total / len(self.members), np.zeros(len(X), np.int64)

    def contributions(self, X: Floats, views: Ints) -> Floats:
        """The mean of the members' contributions."""
        return np.mean([member.contributions(X) for member in self.members], axis=0)
