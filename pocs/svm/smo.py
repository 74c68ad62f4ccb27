"""Our own solver for the program in `pocs.svm.dual`: sequential minimal optimisation (SMO).

A step moves weight from a row j with a high gradient to a row i with a low one. Row i has the
lowest gradient of those that can rise. Row j is the partner that promises the largest decrease,
which is the second-order rule that libsvm uses too.
"""

from typing import NamedTuple

import numpy as np

from pocs._checks import Bools, Floats
from pocs.svm.compiled import compiled, helper
from pocs.svm.compiled.arithmetic import index_in, with_index
from pocs.svm.compiled.threads import run_stoppably
from pocs.svm.dual import Answer, Dual, Effort, Iterate, least_curvature, most_violating_pair
from pocs.svm.kernel_cache import KernelCache, add_rows, load_row, make_cache
from pocs.svm.kernels import Record, to_record
from pocs.svm.newton import (
    MAX_FREE,
    RIDGE,
    list_free,
    move_free_rows,
    newton_direction,
    newton_price,
)

PLAIN_STEPS = 20  # for each row. Most lone fits are done by then, with no need of Newton steps

helper(most_violating_pair)  # so that compiled code may call it


class Limits(NamedTuple):
    """What bounds one descent."""

    tolerance: float  # the KKT violation that is small enough
    least_curvature: float  # the floor under every curvature
    max_steps: int
    credit: int  # what it may spend on Newton steps before it has earned any


def solve(dual: Dual, effort: Effort) -> Answer:
    """Solve `dual` from a cold start."""
    n, kernel = len(dual.X), to_record(dual.kernel)
    cache = make_cache(dual.X, dual.X, effort.cache_mb)
    beta, diagonal = dual.feasible_start(), dual.diagonal
    at = Iterate(beta, dual.q.copy(), beta.copy(), dual.lower, dual.upper, diagonal)
    floor = float(least_curvature(dual.kernel_range))

    def work(stop: Bools) -> Answer:
        steps, credit, converged = 0, -PLAIN_STEPS * n, False
        while steps < effort.max_iter and not converged and not stop[0]:
            # In rounds, because the tolerance grows with the coefficients.
            allowed = min(PLAIN_STEPS * n, effort.max_iter - steps)
            limits = Limits(dual.tolerance(effort.tol, beta), floor, allowed, credit)
            taken, credit = descend(at, cache, kernel, limits, stop)
            steps, converged = steps + taken, taken < allowed
        if steps > PLAIN_STEPS * n:  # G was updated at every step, and the rounding adds up
            at.G[:], at.pending[:] = dual.q, beta  # a descent of no steps computes it afresh
            descend(at, cache, kernel, Limits(0.0, floor, 0, 0), stop)
        return Answer(beta, steps, converged, at.G)

    return run_stoppably([work], rows=n)[0]


@compiled
def descend(
    at: Iterate, cache: KernelCache, kernel: Record, limits: Limits, stop: Bools
) -> tuple[int, int]:
    """Move `at` to the optimum, in place. Return the pairwise steps taken, and the credit left.

    Nobody knows beforehand whether a Newton step will do more than the pairwise steps that would
    take the same time. So each pairwise step earns a credit of 1, and a Newton step is taken when
    there is credit enough to pay for it. Another thread may end the descent by setting `stop[0]`.
    """
    tolerance, floor, max_steps, credit = limits
    beta, G, pending, lower, upper, _ = at
    rows, slot_of, free = cache.rows, cache.slot_of, np.empty(len(G), np.int64)
    steps, newton_due = 0, 2
    i, slope = 0, 0.0  # the next row to rise, and the last step's slope, or 0 if i is not known
    is_pending, hit_a_bound = True, False
    while not stop[0]:
        if is_pending:
            add_rows(G, pending, cache, kernel, stop)
            clear(pending)
            is_pending, slope = False, 0.0
        if steps == max_steps:
            break

        if steps == newton_due:
            count = list_free(beta, lower, upper, free)
            price = newton_price(count, len(G))
            # A Newton step that hit a bound is finished at once for the other rows, even in debt.
            if count > 2 and count <= MAX_FREE and (credit >= price or hit_a_bound):
                K, L = np.empty((count, count)), np.empty((count, count))
                g, d = np.empty(count), np.empty(count)
                for a in range(count):  # the free rows' part of G and of the kernel matrix
                    k = free[a]
                    if slot_of[k] < 0:
                        load_row(cache, kernel, k, k)
                    g[a] = G[k]
                    for b in range(count):
                        K[a, b] = rows[slot_of[k], free[b]]
                newton_direction(d, K, g, L, RIDGE * floor)
                hit_a_bound = move_free_rows(at, free, d, K, g)
                is_pending, credit = True, credit - price
                newton_due += 0 if hit_a_bound else 2
                continue
            # Look again well before the credit is earned, since the price changes with the count.
            shortfall = price - credit if price > credit else 0
            hit_a_bound, newton_due = False, steps + 2 + shortfall // 4

        # Finding the violation takes a pass of its own, so wait until the slopes are that gentle.
        if slope <= tolerance:
            i, j = most_violating_pair(beta, G, lower, upper, 0.0)
            if i < 0 or j < 0 or G[j] - G[i] <= tolerance:
                break
        if slot_of[i] < 0:
            load_row(cache, kernel, i, i)
        j = best_partner(at, i, rows[slot_of[i]], floor)
        if slot_of[j] < 0:
            load_row(cache, kernel, j, i)
        slope = G[j] - G[i]
        i = take_step(at, i, j, rows[slot_of[i]], rows[slot_of[j]], floor)
        steps, credit = steps + 1, credit + 1
    return steps, credit


@helper
def best_partner(at: Iterate, i: int, row_i: Floats, floor: float) -> int:
    """The row j that can fall, and whose step with row i would lower the objective most."""
    beta, G, lower, diagonal = at.beta, at.G, at.lower, at.diagonal
    best = with_index(0.0, i)
    for k in range(len(G)):
        slope, curvature = G[k] - G[i], max(diagonal[i] + diagonal[k] - 2 * row_i[k], floor)
        gain = slope * abs(slope) / curvature
        best = max(best, with_index(gain if beta[k] > lower[k] else -1.0, k))
    return index_in(best)


@helper
def take_step(at: Iterate, i: int, j: int, row_i: Floats, row_j: Floats, floor: float) -> int:
    """Move weight from row j to row i, update G, and return the row i of the next step."""
    beta, G, _, lower, upper, diagonal = at
    # The bottom of the parabola, or as far towards it as the box allows.
    curvature = max(diagonal[i] + diagonal[j] - 2 * row_i[j], floor)
    room_i, room_j = upper[i] - beta[i], beta[j] - lower[j]
    move = min((G[j] - G[i]) / curvature, min(room_i, room_j))
    beta[i] = upper[i] if move == room_i else beta[i] + move
    beta[j] = lower[j] if move == room_j else beta[j] - move

    G_j = G[j] + move * (row_i[j] - row_j[j])  # row j can now rise, so it is the one to beat
    best = with_index(0.0, j)
    for k in range(len(G)):
        G_k = G[k] + move * (row_i[k] - row_j[k])
        G[k] = G_k
        best = max(best, with_index(G_j - G_k if beta[k] < upper[k] else -1.0, k))
    return index_in(best)


@helper
def clear(values: Floats) -> None:
    """`values[:] = 0`, which numba is slow to compile."""
    for k in range(len(values)):
        values[k] = 0.0
