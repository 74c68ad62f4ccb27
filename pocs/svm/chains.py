"""Solving chains of one-class SVMs on the same rows, each started from a neighbour's solution."""

from typing import NamedTuple

import numpy as np

from pocs._checks import Bools, Floats
from pocs.svm.compiled import compiled, helper
from pocs.svm.compiled.arithmetic import index_in, with_index
from pocs.svm.dual import DUST, Iterate, choose_offset, most_violating_pair
from pocs.svm.kernel_cache import KernelCache, add_rows, forget_rows
from pocs.svm.kernels import Records
from pocs.svm.smo import Limits, descend

STEPS_PER_ROW = 200  # a candidate that needs more is left to `solve_one_class`, which can warn

helper(choose_offset)  # so that compiled code may call it

# How one candidate is to be solved.
PLAN = np.dtype(
    [
        ("kernel", np.int64),  # its place in the batch's kernels
        ("cap", np.float64),  # the upper bound on each α
        ("tolerance", np.float64),
        ("least_curvature", np.float64),
        ("start", np.int64),  # the row of `alphas` to start from
        ("start_cap", np.float64),  # the cap that those α were found under
        ("gave_up", np.bool_),  # which `solve_chains` sets if it ran out of steps
    ],
    align=True,
)


class Batch(NamedTuple):
    """Candidates to solve, and room for what is found."""

    kernels: Records  # the distinct ones
    diagonals: Floats  # of their shifted Gram matrices: one for each, or one for all
    plans: Records  # one for each candidate
    values: Floats  # for each candidate, the decision value of each query
    alphas: Floats  # the known solutions, and then one for each candidate
    gradients: Floats  # for each of those, the shifted score of each training row


@compiled
def solve_chains(
    span: tuple[int, int], batch: Batch, cache: KernelCache, query_cache: KernelCache, stop: Bools
) -> None:
    """Solve a `span` of a batch's candidates, which must not begin in the middle of a chain."""
    kernels, diagonals, plans, values, alphas, gradients = batch
    n, known, cached_kernel = alphas.shape[1], len(alphas) - len(plans), -1
    pending, lower, upper = np.empty(n), np.empty(n), np.empty(n)
    for m in range(span[0], span[1]):
        plan = plans[m]
        number, cap, start = plan["kernel"], plan["cap"], plan["start"]
        alpha, G = alphas[known + m], gradients[known + m]
        diagonal = diagonals[number if len(diagonals) > 1 else 0]
        at = Iterate(alpha, G, pending, lower, upper, diagonal)
        same_kernel = number == cached_kernel
        free_count, capped_count = start_from(
            at, alphas[start], gradients[start], plan["start_cap"], cap
        )

        if same_kernel and capped_count == 0 and not plans[m - 1]["gave_up"]:
            # No α touches either cap, so ν makes no difference: the model is the last one.
            for k in range(values.shape[1]):
                values[m, k] = values[m - 1, k]
            continue
        if same_kernel:  # G holds for the start, and lacks only the changes
            for k in range(n):
                pending[k] = alpha[k] - alphas[start, k]
        else:
            cached_kernel = number
            forget_rows(cache)
            forget_rows(query_cache)
            for k in range(n):
                pending[k], G[k] = alpha[k], 0.0

        # Pairwise steps would need about three for each free row, so Newton may spend as much.
        credit = 3 * free_count
        limits = Limits(plan["tolerance"], plan["least_curvature"], STEPS_PER_ROW * n, credit)
        steps, _ = descend(at, cache, kernels[number], limits, stop)
        plan["gave_up"] = steps == limits.max_steps

        i, j = most_violating_pair(alpha, G, lower, upper, DUST)
        rho = choose_offset(G, i, j)
        for k in range(values.shape[1]):
            values[m, k] = -rho
        add_rows(values[m], alpha, query_cache, kernels[number], stop)


@helper
def start_from(
    at: Iterate, old: Floats, old_G: Floats, old_cap: float, cap: float
) -> tuple[int, int]:
    """Make `at` a feasible copy of an old solution. Return its counts of free and of capped α.

    Each α at the old cap, or above the new one, moves to the new cap. Weight is then added where G
    is lowest, or taken from where it is highest, until the α sum to 1.
    """
    alpha, G, _, lower, upper, _ = at
    support, capped, missing, above_all = 0, 0, 1.0, 0.0
    for k in range(len(alpha)):
        moves = (old[k] == old_cap) | (old[k] >= cap)
        support, capped = support + (old[k] > 0), capped + moves
        alpha[k] = moved = cap if moves else old[k]
        missing -= moved
    for k in range(len(alpha)):
        G[k], lower[k], upper[k] = old_G[k], 0.0, cap
        above_all += abs(old_G[k])  # `with_index` needs positive values

    while abs(missing) > DUST:
        sign, wall = (1.0, cap) if missing > 0 else (-1.0, 0.0)
        best = -1
        for k in range(len(alpha)):
            best = max(best, with_index(above_all - sign * G[k] if alpha[k] != wall else -1.0, k))
        if best < 0:
            break
        k = index_in(best)
        change = wall - alpha[k] if abs(wall - alpha[k]) <= abs(missing) else missing
        alpha[k] = wall if change == wall - alpha[k] else alpha[k] + change
        missing -= change
    return support - capped, capped
