"""exp(x) - 1 and argmax, in forms that the processor can run on several values at once."""

import math
from typing import Any

import numpy as np

from pocs.svm.compiled import helper

TAYLOR = tuple(1 / math.factorial(n) for n in range(9))  # the coefficients of exp
NEAR_ZERO = 0.1
LOWEST = -40.0  # exp of anything lower is lost against 1
INDEX_BITS = 2**32 - 1


@helper
def expm1_near_zero(x: float) -> float:
    """exp(x) - 1 to 13 digits, for |x| ≤ NEAR_ZERO, by its Taylor series."""
    c, x2 = TAYLOR, x * x
    low, high = c[2] + c[3] * x + x2 * (c[4] + c[5] * x), c[6] + c[7] * x + x2 * c[8]
    return x + x2 * (low + x2 * x2 * high)


@helper
def expm1_times_8(e: float) -> float:
    """exp(8x) - 1 from e = exp(x) - 1. Each doubling of x squares 1 + e."""
    e *= e + 2
    e *= e + 2
    return e * (e + 2)


@helper
def expm1(x: float) -> float:
    """exp(x) - 1 to 15 digits, for any x ≤ 0. The C library's takes values one at a time."""
    e = expm1_near_zero(max(x, LOWEST) / 8**3)
    return expm1_times_8(expm1_times_8(expm1_times_8(e)))


@helper
def with_index(value: float, index: int) -> int:
    """An integer that holds the first six digits of `value`, followed by `index`.

    The bits of positive floats, read as integers, are in the same order as the floats, and those
    of negative floats are below them all. So the largest of these integers gives an argmax, by
    `index_in`. The compiler can take a maximum of integers several at a time, but not an argmax.
    """
    bits: Any = np.float64(value).view(np.int64)
    return (bits & ~INDEX_BITS) | index


@helper
def index_in(packed: int) -> int:
    """The index that was given to `with_index`."""
    return packed & INDEX_BITS
