"""Rows of the shifted kernel matrix, computed on demand and kept in a cache of bounded size."""

from typing import NamedTuple

import numpy as np

from pocs._checks import Bools, Floats, Ints
from pocs.svm.compiled import helper, inlined
from pocs.svm.compiled.arithmetic import LOWEST, NEAR_ZERO, expm1_near_zero, expm1_times_8
from pocs.svm.compiled.distances import padded, write_distances
from pocs.svm.kernels import Record


class KernelCache(NamedTuple):
    """The latest rows of a matrix of kernel values, in which row i belongs to training row i."""

    train: Floats
    columns: Floats  # the rows that the kernel compares them with, transposed
    has_distances: bool
    distances: Floats  # squared, between the two sets, if it has them; else room for one row
    farthest: float  # the largest of them
    rows: Floats  # a row of the matrix in each slot
    slot_of: Ints  # each row's slot, or -1
    row_in: Ints  # each slot's row, or -1
    oldest: Ints  # one number: the slot to fill next


def make_cache(
    train: Floats, others: Floats, megabytes: float, distances: Floats | None = None
) -> KernelCache:
    """An empty cache. It has room for two rows at least, since a step of SMO needs a pair.

    Giving it the squared `distances` pays when it will serve many RBF kernels.
    """
    slots = max(2, min(len(train), int(megabytes * 2**20) // (8 * len(others))))
    return KernelCache(
        train=padded(train),
        columns=padded(others).T.copy(),
        has_distances=distances is not None,
        distances=np.empty((1, len(others))) if distances is None else distances,
        farthest=0.0 if distances is None else float(distances.max()),
        rows=np.empty((slots, len(others))),
        slot_of=np.full(len(train), -1, np.int64),
        row_in=np.full(slots, -1, np.int64),
        oldest=np.zeros(1, np.int64),
    )


@helper
def forget_rows(cache: KernelCache) -> None:
    """Empty a cache, as a change of kernel demands."""
    slot_of, row_in = cache.slot_of, cache.row_in
    for slot in range(len(row_in)):
        if row_in[slot] < 0:  # slots are filled in order
            break
        slot_of[row_in[slot]], row_in[slot] = -1, -1
    cache.oldest[0] = 0


@helper
def load_row(cache: KernelCache, kernel: Record, i: int, keep: int) -> None:
    """Compute row `i` into the oldest slot that does not hold row `keep`, which is in use.

    If no other row is in use, give `i` for that too.
    """
    train, columns, has_distances, distances, farthest, rows, slot_of, row_in, oldest = cache
    slot = oldest[0]
    if row_in[slot] == keep:
        slot = slot + 1 if slot + 1 < len(rows) else 0
    oldest[0] = slot + 1 if slot + 1 < len(rows) else 0
    if row_in[slot] >= 0:
        slot_of[row_in[slot]] = -1
    row_in[slot], slot_of[i] = i, slot

    gamma, degree, length = kernel["gamma"], kernel["degree"], rows.shape[1]
    if degree > 0:
        for k in range(length):
            rows[slot, k] = kernel["c"]
        for j in range(len(columns)):
            x = train[i, j]
            for k in range(length):
                rows[slot, k] += columns[j, k] * x
        for k in range(length):
            base = rows[slot, k]
            for _ in range(degree - 1):
                rows[slot, k] *= base
        return

    source, lowest = i, max(-gamma * farthest, LOWEST)  # no exponent will be lower
    if not has_distances:
        write_distances(distances, train[i : i + 1], columns)
        source, lowest = 0, LOWEST
    # This is `arithmetic.expm1` in short passes, of which a wide kernel needs fewer.
    passes, factor = 0, -gamma
    while lowest < -NEAR_ZERO:
        passes, factor, lowest = passes + 1, factor / 8, lowest / 8
    for k in range(length):
        rows[slot, k] = expm1_near_zero(max(factor * distances[source, k], lowest))
    for _ in range(passes):
        for k in range(length):
            rows[slot, k] = expm1_times_8(rows[slot, k])


@inlined
def add_rows(out: Floats, weights: Floats, cache: KernelCache, kernel: Record, stop: Bools) -> None:
    """Add Σ weights[i] × row i to `out`, computing no row whose weight is zero."""
    rows, slot_of = cache.rows, cache.slot_of
    for i in range(len(weights)):
        weight = weights[i]
        if weight != 0 and not stop[0]:
            if slot_of[i] < 0:
                load_row(cache, kernel, i, i)
            slot = slot_of[i]
            for k in range(len(out)):
                out[k] += weight * rows[slot, k]
