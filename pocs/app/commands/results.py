"""Where a command's table of results goes: a file, or standard output."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import Any

from pocs.app.outputs import check_outputs, replacing


def destination(output: str | None, inputs: list[str]) -> AbstractContextManager[Any]:
    """Check now that no input would be harmed, and give something to write to later."""
    check_outputs([output], inputs)
    if output is not None:
        return replacing(output)
    _check_redirection(inputs)
    return _held_back()


@contextmanager
def _held_back() -> Iterator[Any]:
    """Standard output, which gets nothing unless the block ends without an error."""
    with SpooledTemporaryFile(2**24, "w+", encoding="utf-8", newline="") as draft:
        yield draft
        draft.seek(0)
        shutil.copyfileobj(draft, sys.stdout)
    sys.stdout.flush()


def _check_redirection(inputs: list[str]) -> None:
    """After `>> FILE`, the scores would be added to an input, and spoil it."""
    if sys.stdout is None:
        raise ValueError("standard output is closed; give a file with -o")
    for path in ("/dev/stdin" if path == "-" else path for path in inputs):
        with suppress(OSError):  # standard output need not be a real file
            if os.path.isfile(path) and os.path.samestat(
                os.stat(path), os.fstat(sys.stdout.fileno())
            ):
                raise ValueError(f"standard output goes to the input {path}; send it elsewhere")
