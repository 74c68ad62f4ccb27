"""The logarithm of an RBF score, which stays informative where the score itself underflows."""

import math

import numpy as np

from pocs._checks import Floats
from pocs.svm.compiled import compiled
from pocs.svm.compiled.arithmetic import expm1
from pocs.svm.compiled.distances import padded, write_distances


def log_scores(centres: Floats, alpha: Floats, X: Floats) -> Floats:
    """log Σ αᵢ exp(-‖centresᵢ - x‖²) for each row x of `X`.

    A row's result does not depend, even by rounding, on which other rows are scored with it.
    """
    return _log_scores(padded(centres).T.copy(), np.log(alpha), padded(X))


@compiled
def _log_scores(columns: Floats, log_alpha: Floats, X: Floats) -> Floats:
    scores, distances = np.empty(len(X)), np.empty((1, len(log_alpha)))
    for row in range(len(X)):
        write_distances(distances, X[row : row + 1], columns)
        largest = log_alpha[0] - distances[0, 0]
        for i in range(len(log_alpha)):
            largest = max(largest, log_alpha[i] - distances[0, i])
        total = 0.0  # with the largest term taken out, this is at least 1
        for i in range(len(log_alpha)):
            total += 1.0 + expm1(log_alpha[i] - distances[0, i] - largest)
        scores[row] = largest + math.log(total)
    return scores
