"""A Newton step: all the free coefficients moved at once, to the bottom of their valley.

Pairwise steps zigzag when the Gram matrix is nearly singular: with a wide kernel, with few
columns, or with a linear kernel and a large C. Few coefficients are free in just those cases, so
a linear system for them is cheap.
"""

import math

from pocs._checks import Floats, Ints
from pocs.svm.compiled import helper
from pocs.svm.dual import Iterate

MAX_FREE = 400  # with more free rows than this, a Newton step takes too long
RIDGE = 100  # times the least curvature, since a Cholesky factor gathers more rounding than a pair
LONGEST = 1e100  # a move along a level direction is cut to this, so that it cannot overflow


@helper
def newton_price(count: int, n: int) -> int:
    """About how many pairwise steps on `n` rows take as long as a Newton step on `count` of them.

    The factor takes about count³ operations, a pairwise step about n, and updating G about
    count × n. The constants are rough timings, and affect nothing but speed.
    """
    factorising = count * count * (count + 108) // 36 + 200
    return factorising // (n + 60) + count // 6 + 1


@helper
def list_free(beta: Floats, lower: Floats, upper: Floats, free: Ints) -> int:
    """Write into `free` the rows that lie strictly between their bounds, and return how many."""
    count = 0
    for k in range(len(beta)):
        if lower[k] < beta[k] and beta[k] < upper[k]:
            free[count] = k
            count += 1
    return count


@helper
def newton_direction(d: Floats, K: Floats, g: Floats, L: Floats, ridge: float) -> None:
    """Write into `d` the move, with sum 0, that minimises ½ dᵀKd + gᵀd. `L` is working space.

    The last row takes up whatever the others do. That leaves a system H d = -g with no constraint,
    which is solved through its Cholesky factor. The `ridge` turns a level direction into a long
    move.
    """
    last = len(K) - 1
    for a in range(last):
        for b in range(a + 1):
            h = K[a, b] - K[a, last] - K[last, b] + K[last, last]
            for c in range(b):
                h -= L[a, c] * L[b, c]
            # The diagonal holds reciprocals, since multiplying is quicker than dividing.
            L[a, b] = h * L[b, b] if b < a else 1 / math.sqrt(max(h, 0.0) + ridge)
        value = g[last] - g[a]
        for c in range(a):
            value -= L[a, c] * d[c]
        d[a] = min(max(value * L[a, a], -LONGEST), LONGEST)
    d[last] = 0.0
    for a in range(last - 1, -1, -1):
        d[a] = value = min(max(d[a] * L[a, a], -LONGEST), LONGEST)
        for c in range(a):
            d[c] -= L[a, c] * value
        d[last] -= value


@helper
def move_free_rows(at: Iterate, free: Ints, d: Floats, K: Floats, g: Floats) -> bool:
    """Move the `free` rows along `d` to the lowest point in the box. True if that is on a bound.

    This is an exact line search, so a poorly solved system can do no harm.
    """
    beta, _, pending, lower, upper, _ = at
    slope, curvature, length, blocked = 0.0, 0.0, LONGEST, -1
    for a in range(len(K)):
        slope += d[a] * (g[a] - g[0])
        for b in range(len(K)):
            curvature += d[a] * K[a, b] * d[b]
        k = free[a]
        room = (upper[k] if d[a] > 0 else lower[k]) - beta[k]
        if abs(room) < length * abs(d[a]):
            length, blocked = room / d[a], a
    if slope >= 0:
        return False
    bottom = -slope / curvature if curvature > 0 else 1.0
    if bottom < length:
        length, blocked = bottom, -1

    for a in range(len(K)):
        k = free[a]
        moved = min(max(beta[k] + length * d[a], lower[k]), upper[k])
        if a == blocked:
            moved = upper[k] if d[a] > 0 else lower[k]
        pending[k], beta[k] = moved - beta[k], moved
    return blocked >= 0
