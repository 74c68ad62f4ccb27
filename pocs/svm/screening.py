"""Proving that a narrow RBF kernel rejects a row, without fitting the model.

A support vector's score Σⱼ αⱼ k(xⱼ, xᵢ) is at most ρ, and one of its terms is αᵢ itself. So every
α is at most ρ, and any row x scores at most ρ Σᵢ k(xᵢ, x). Once that sum of kernels is below 1,
x is outside, whatever ν is. The sum only falls as gamma grows.
"""

import math

import numpy as np

from pocs._checks import Floats
from pocs.svm.compiled.distances import distance_table

BLOCK = 2**17  # distances held at once


def gamma_that_rejects_all(train: Floats, queries: Floats, tol: float) -> float:
    """A gamma from which on every query is outside every model. It may be infinite.

    `tol` is the widest that a model's boundary can be.
    """
    level = 1 - 2 * tol * len(train)  # ρ ≥ 1/n, so this leaves room for the boundary's width
    gamma, size = 1e-12, max(1, BLOCK // len(train))
    for start in range(0, len(queries), size):
        distances = distance_table(queries[start : start + size], train)
        nearest = distances.min(axis=1)
        if nearest.min() == 0:  # no kernel is narrow enough to rule out a training row
            return math.inf
        for query in nearest.argsort():
            if len(train) * math.exp(-gamma * nearest[query]) < level:
                break  # this query is too far from every row to matter, and so are the rest
            while (total := np.exp(-gamma * distances[query]).sum()) >= level:
                gamma *= max(1.1, math.log(total))
    return gamma
