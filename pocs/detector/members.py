"""One fitted SVM of a detector, with the scaling that it sees its rows through."""

from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
from scipy.special import softmax

from pocs._checks import Floats
from pocs.detector.scaling import Scaler
from pocs.detector.whitening import Whitener
from pocs.svm import RBF, solve_one_class

S = TypeVar("S", bound=Scaler | Whitener)

SAME_PLACE = 1e-9  # a squared distance, relative to the squared length, that is only rounding


@dataclass(frozen=True, eq=False)
class Bumps:
    """A one-class SVM's score, Σ αᵢ exp(-Σⱼ gammas[j] (xᵢⱼ - xⱼ)²), on rows already scaled."""

    gammas: Floats
    support_vectors: Floats
    alpha: Floats

    @classmethod
    def fit(cls, rows: Floats, gammas: Floats, nu: float) -> "Bumps":
        """Solve the SVM. A gamma for each column is a gamma of 1 on stretched columns."""
        # The tolerance stays tight, though only the ranking is used. The optimum is unique, but
        # where a solver stops short of it depends on rounding, and a search would magnify that.
        model = solve_one_class(rows * np.sqrt(gammas), nu, RBF(1.0))
        return cls(gammas, rows[model.support], model.alpha[model.support])

    def log_scores(self, rows: Floats) -> Floats:
        """The logarithm of each row's score."""
        from pocs.svm.log_scores import log_scores

        stretch = np.sqrt(self.gammas)
        return log_scores(self.support_vectors * stretch, self.alpha, rows * stretch)

    def contributions(self, rows: Floats) -> Floats:
        """Each column's part in each row's distance from the support vectors that score it.

        Weigh the support vectors by their shares pᵢ of a row's score. Then minus the log score is
        the sum of these parts, plus a term Σ pᵢ log(pᵢ / αᵢ) that belongs to no column.
        """
        centres, squares = self.surroundings(rows)
        parts = self.gammas * (rows**2 - 2 * rows * centres + squares)
        return np.nan_to_num(parts).clip(min=0)

    def surroundings(self, rows: Floats) -> tuple[Floats, Floats]:
        """For each row, the means of the support vectors and of their squares, weighed by share.

        A support vector cannot explain itself, so one that lies at the row gets no share.
        """
        vectors, step = self.support_vectors, 1 + 2**19 // len(self.alpha)
        both, means = np.hstack([vectors, vectors**2]), np.empty((len(rows), 2 * rows.shape[1]))
        for start in range(0, len(rows), step):
            piece = rows[start : start + step]
            x, gammas = np.nan_to_num(piece), self.gammas * ~np.isnan(piece)
            lengths = (gammas * x**2).sum(axis=1, keepdims=True)
            beyond = np.hstack([-2 * gammas * x, gammas]) @ both.T  # the distance, less the length
            beyond[beyond <= (SAME_PLACE - 1) * lengths] = 1e300
            means[start : start + step] = softmax(np.log(self.alpha) - beyond, axis=1) @ both
        return means[:, : rows.shape[1]], means[:, rows.shape[1] :]


@dataclass(frozen=True, eq=False)
class Member(Generic[S]):
    """An SVM, and the scaler or whitener that prepares its rows."""

    scaler: S
    bumps: Bumps

    def log_scores(self, X: Floats) -> Floats:
        """The log score of each row, in its original units."""
        return self.bumps.log_scores(self.scaler(X))

    def contributions(self, X: Floats) -> Floats:
        """`Bumps.contributions` for rows in their original units.

        Whitening mixes the columns. There, a row's distance from its surroundings is shared among
        the original columns, in proportion to how much of it mending each alone would remove.
        """
        rows = self.scaler(X)
        if isinstance(self.scaler, Scaler):
            return self.bumps.contributions(rows)
        away = rows - self.bumps.surroundings(rows)[0]
        blame = self.scaler.blame(away) * ~np.isnan(X)
        shares = blame / blame.sum(axis=1, keepdims=True).clip(min=1e-300)
        return shares * (away**2 @ self.bumps.gammas)[:, None]
