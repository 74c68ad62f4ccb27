"""Matrix products in which a row's result does not depend, even by rounding, on the other rows.

NumPy's are as fast, but choose their order of summing by the shape of the whole product.
"""

import numpy as np
from numba.extending import register_jitable

from pocs._checks import Floats
from pocs.svm.compiled import compiled
from pocs.svm.compiled.distances import padded

TILE = 512  # columns of the second matrix that are used while they are in the processor's cache


def tiled(matrix: Floats) -> Floats:
    """`matrix`, padded with zeros and cut into equal tiles of columns."""
    wide, tiles = padded(matrix.T), -(-matrix.shape[1] // TILE)
    size = 16 * -(-len(wide) // (16 * tiles))
    wide = np.vstack([wide, np.zeros((tiles * size - len(wide), wide.shape[1]))])
    return wide.reshape(tiles, size, -1).transpose(0, 2, 1).copy()


def in_fours(X: Floats) -> Floats:
    """`X`, padded with zeros to a multiple of four rows and of four columns."""
    return padded(padded(X.T).T)


def product(X: Floats, matrix: Floats) -> Floats:
    """`X @ matrix`."""
    tiles, rows = tiled(matrix), in_fours(X)
    out = np.empty((len(rows), len(tiles) * tiles.shape[2]))
    write_product(out, rows, tiles)
    return out[: len(X), : matrix.shape[1]]


@compiled
def write_product(out: Floats, X: Floats, tiles: Floats) -> None:
    """Write the product of rows `in_fours` and a `tiled` matrix into the top of `out`."""
    size = tiles.shape[2]
    sums = np.empty((4, size))
    for t in range(len(tiles)):
        for top in range(0, len(X), 4):
            sums.fill(0.0)
            _add_products(sums, X[top : top + 4], tiles[t])
            for i in range(4):
                row = out[top + i, t * size : (t + 1) * size]
                for k in range(size):
                    row[k] = sums[i, k]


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
