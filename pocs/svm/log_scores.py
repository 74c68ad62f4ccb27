"""The logarithm of an RBF score, which stays informative where the score itself underflows."""

import math

import numpy as np
from numba.extending import register_jitable

from pocs._checks import Bools, Floats
from pocs.svm.compiled import compiled, helper
from pocs.svm.compiled.arithmetic import expm1
from pocs.svm.compiled.distances import padded

ROWS, TILE = 16, 512  # so many rows meet so many centres while both are in the processor's cache
PIECE = 4096  # rows between chances to notice Ctrl-C


def log_scores(centres: Floats, alpha: Floats, X: Floats) -> Floats:
    """log Σ αᵢ exp(-‖centresᵢ - x‖²) for each row x of `X`. A NaN in x adds nothing to a distance.

    It works from ‖c‖² - 2c·x + ‖x‖², so the centres should lie round the origin. A row's result
    does not depend, even by rounding, on which other rows are scored with it.
    """
    wide, tiles = padded(centres), -(-len(centres) // TILE)
    size = 16 * -(-len(centres) // (16 * tiles))
    wide = np.vstack([wide, np.zeros((tiles * size - len(wide), wide.shape[1]))])
    tiled = wide.reshape(tiles, size, -1).transpose(0, 2, 1).copy()
    scores, heights = np.empty(len(X)), np.log(alpha) - (centres**2).sum(axis=1)
    for start in range(0, len(X), PIECE):
        piece = X[start : start + PIECE]
        rows = padded(padded(piece.T).T)  # the rows go four at a time, too
        gaps = np.isnan(rows)
        rows[gaps] = 0.0
        scores[start : start + PIECE] = _log_scores(tiled, heights, rows, gaps)[: len(piece)]
    return scores


@compiled
def _log_scores(tiles: Floats, heights: Floats, X: Floats, gaps: Bools) -> Floats:
    """The exponent of a centre c is its height, log α - ‖c‖², plus 2c·x - ‖x‖²."""
    count, width, size = tiles.shape
    scores, exponents = np.empty(len(X)), np.empty((ROWS, count * size))
    products = np.empty((4, size))
    for first in range(0, len(X), ROWS):
        rows = min(ROWS, len(X) - first)
        for t in range(count):
            for top in range(0, rows, 4):
                products.fill(0.0)
                _add_products(products, X[first + top : first + top + 4], tiles[t])
                for i in range(4):
                    out = exponents[top + i, t * size : (t + 1) * size]
                    for k in range(size):
                        out[k] = products[i, k]
        for i in range(rows):
            out, length = exponents[i], 0.0
            for j in range(width):
                length += X[first + i, j] ** 2
                if gaps[first + i, j]:  # take this column out of ‖c‖²
                    for t in range(count):
                        for k in range(size):
                            out[t * size + k] += tiles[t, j, k] ** 2 / 2
            scores[first + i] = _log_sum(heights, out) - length
    return scores


@register_jitable(fastmath={"contract"})  # no sum is reordered, so all rows are treated alike
def _add_products(out: Floats, X: Floats, columns: Floats) -> None:
    """Four rows and four features in a pass, so that each value fetched is used four times."""
    o0, o1, o2, o3 = out[0], out[1], out[2], out[3]
    for j in range(0, len(columns), 4):
        a0, b0, c0, d0 = X[0, j], X[0, j + 1], X[0, j + 2], X[0, j + 3]
        a1, b1, c1, d1 = X[1, j], X[1, j + 1], X[1, j + 2], X[1, j + 3]
        a2, b2, c2, d2 = X[2, j], X[2, j + 1], X[2, j + 2], X[2, j + 3]
        a3, b3, c3, d3 = X[3, j], X[3, j + 1], X[3, j + 2], X[3, j + 3]
        for k in range(len(o0)):
            a, b, c, d = columns[j, k], columns[j + 1, k], columns[j + 2, k], columns[j + 3, k]
            o0[k] = o0[k] + a * a0 + b * b0 + c * c0 + d * d0
            o1[k] = o1[k] + a * a1 + b * b1 + c * c1 + d * d1
            o2[k] = o2[k] + a * a2 + b * b2 + c * c2 + d * d2
            o3[k] = o3[k] + a * a3 + b * b3 + c * c3 + d * d3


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
