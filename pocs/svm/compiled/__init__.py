"""How the inner loops are compiled by numba, and cached on disk.

Compiled code may reorder sums, and must never meet NaN or infinity. Its busiest loops are short,
and have no branch beyond a choice between two numbers, so that the processor can run them on
several rows at once. Set NUMBA_DISABLE_JIT=1 to step through the code as plain Python.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])

OPTIONS = {"fastmath": True, "error_model": "numpy"}


def _fingerprint() -> str:
    """A hash of everything that a compiled function can call or read: the source of `pocs.svm`."""
    files = sorted(Path(__file__).parents[1].rglob("[!.]*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


FINGERPRINT = _fingerprint()


def compiled(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, so threads can run it at once."""
    # numba finds cached code by the function's name, and checks only the function's own file for
    # changes. With the fingerprint in the name, a change to any other file is noticed too.
    function.__qualname__ += f"_{FINGERPRINT}"
    try:
        return cast(F, numba.njit(cache=True, nogil=True, **OPTIONS)(function))
    except RuntimeError:  # there is no folder that numba may write to
        return cast(F, numba.njit(nogil=True, **OPTIONS)(function))


def helper(function: F) -> F:
    """Mark a function that only compiled code calls. It is compiled as a part of its caller."""
    return cast(F, register_jitable(**OPTIONS)(function))


def inlined(function: F) -> F:
    """A `helper` that is pasted into its callers, which saves compiling what it calls once more."""
    return cast(F, numba.njit(inline="always", **OPTIONS)(function))
