"""One fitted model of a detector. A detector keeps one for each fold, and averages their scores."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from pocs._checks import Floats
from pocs.detector.scaling import Scaler
from pocs.svm import RBF, solve_one_class
from pocs.svm.kernels import squared_distances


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
        centres, rows = self.support_vectors * np.sqrt(self.gammas), rows * np.sqrt(self.gammas)
        parts = np.empty_like(rows)
        for start in range(0, len(rows), 1000):
            x = rows[start : start + 1000]
            shares = softmax(np.log(self.alpha) - squared_distances(x, centres), axis=1)
            parts[start : start + 1000] = x**2 - 2 * x * (shares @ centres) + shares @ centres**2
        return parts.clip(min=0)


@dataclass(frozen=True, eq=False)
class Member:
    """A scaler and an SVM, both fitted without the rows of one fold."""

    scaler: Scaler
    bumps: Bumps

    def log_scores(self, X: Floats) -> Floats:
        """The log score of each row, in its original units."""
        return self.bumps.log_scores(self.scaler(X))

    def contributions(self, X: Floats) -> Floats:
        """`Bumps.contributions` for rows in their original units."""
        return self.bumps.contributions(self.scaler(X))
