"""The logarithm of an RBF score, which stays informative where the score itself underflows."""

import math
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np

from pocs._checks import Bools, Floats
from pocs.svm.compiled import compiled, helper
from pocs.svm.compiled.arithmetic import expm1
from pocs.svm.compiled.products import in_fours, tiled, write_product

ROWS = 16  # that meet the centres together
PIECE = 1024  # rows between chances to notice Ctrl-C
WORTH_THREADS = 10**8  # multiplications


def log_scores(centres: Floats, alpha: Floats, X: Floats) -> Floats:
    """log Σ αᵢ exp(-‖centresᵢ - x‖²) for each row x of `X`. A NaN in x adds nothing to a distance.

    It works from ‖c‖² - 2c·x + ‖x‖², so the centres should lie round the origin. A row's result
    does not depend, even by rounding, on which other rows are scored with it. Large jobs
    use every core, unless NUMBA_NUM_THREADS says otherwise.
    """
    tiles, heights = tiled(centres.T), np.log(alpha) - (centres**2).sum(axis=1)

    def score(piece: Floats) -> Floats:
        rows = in_fours(piece)
        gaps = np.isnan(rows)
        rows[gaps] = 0.0
        return _log_scores(tiles, heights, rows, gaps)[: len(piece)]

    pieces = np.array_split(X, 1 + len(X) // PIECE)
    if len(pieces) == 1 or X.size * len(alpha) < WORTH_THREADS:
        return np.concatenate([score(piece) for piece in pieces])
    with ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS) as pool:
        return np.concatenate(list(pool.map(score, pieces)))


@compiled
def _log_scores(tiles: Floats, heights: Floats, X: Floats, gaps: Bools) -> Floats:
    """The exponent of a centre c is its height, log α - ‖c‖², plus 2c·x - ‖x‖²."""
    count, width, size = tiles.shape
    scores, exponents = np.empty(len(X)), np.empty((ROWS, count * size))
    for first in range(0, len(X), ROWS):
        write_product(exponents, X[first : first + ROWS], tiles)
        for i in range(min(ROWS, len(X) - first)):
            out, length = exponents[i], 0.0
            for j in range(width):
                length += X[first + i, j] ** 2
                if gaps[first + i, j]:  # take this column out of ‖c‖²
                    for t in range(count):
                        for k in range(size):
                            out[t * size + k] += tiles[t, j, k] ** 2 / 2
            scores[first + i] = _log_sum(heights, out) - length
    return scores


@helper
def _log_sum(heights: Floats, products: Floats) -> float:
    """log Σ exp(heights + 2 products). It overwrites `products`."""
    for i in range(len(heights)):
        products[i] = heights[i] + 2 * products[i]
    a = b = c = d = products[0]  # four running maxima, so that none waits for the last
    for i in range(len(heights), len(products)):
        products[i] = a
    for i in range(0, len(products), 4):
        a, b = max(a, products[i]), max(b, products[i + 1])
        c, d = max(c, products[i + 2]), max(d, products[i + 3])
    largest, total = max(a, b, c, d), 0.0  # with the largest term taken out, the total is ≥ 1
    for i in range(len(heights)):
        total += 1.0 + expm1(products[i] - largest)
    return largest + math.log(total)
