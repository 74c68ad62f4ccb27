"""Squared distances, three times as fast as `kernels.squared_distances` once they are compiled."""

import numpy as np

from pocs._checks import Floats
from pocs.svm.compiled import compiled


def padded(X: Floats) -> Floats:
    """A copy of `X` with columns of zeros added, until their number is a multiple of four."""
    copy = np.zeros((len(X), 4 * ((X.shape[1] + 3) // 4)))
    copy[:, : X.shape[1]] = X
    return copy


@compiled
def write_distances(out: Floats, X: Floats, columns: Floats) -> None:
    """Write the squared distance from each row of `X` to each of `columns` into `out`.

    `X` must be `padded`, and `columns` the transpose of padded rows.
    """
    width, count = columns.shape
    for i in range(len(X)):
        for k in range(count):
            out[i, k] = 0.0
        for j in range(0, width, 4):  # four features in a pass, so `out` is rewritten less often
            xa, xb, xc, xd = X[i, j], X[i, j + 1], X[i, j + 2], X[i, j + 3]
            for k in range(count):
                a, b = columns[j, k] - xa, columns[j + 1, k] - xb
                c, d = columns[j + 2, k] - xc, columns[j + 3, k] - xd
                out[i, k] += a * a + b * b + c * c + d * d


def distance_table(X: Floats, Y: Floats) -> Floats:
    """The squared distance from each row of `X` to each row of `Y`."""
    table, rows, columns = np.empty((len(X), len(Y))), padded(X), padded(Y).T.copy()
    for start in range(0, len(X), 200):  # in pieces, so that Ctrl-C is noticed
        write_distances(table[start : start + 200], rows[start : start + 200], columns)
    return table
