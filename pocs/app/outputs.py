"""Writing a file all at once or not at all, and never over an input."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

PathLike = str | os.PathLike[str]


def check_outputs(outputs: Iterable[PathLike | None], inputs: Iterable[PathLike | None]) -> None:
    """Refuse, before any work is done, outputs that cannot be written or would destroy a file."""
    sources = ("/dev/stdin" if path == "-" else path for path in inputs if path is not None)
    taken = [(Path(path).expanduser(), "input") for path in sources]
    for path in (Path(path).expanduser() for path in outputs if path is not None):
        real = _real(path)
        if real.is_dir():
            raise ValueError(f"{path} is a folder; give a file name")
        if _is_stream(path):
            continue
        for other, role in taken:
            if real == _real(other) or (real.exists() and other.exists() and real.samefile(other)):
                raise ValueError(f"{path} would overwrite the {role} {other}; give another name")
        if not real.parent.is_dir():
            raise ValueError(f"cannot write {path}: there is no folder {real.parent}")
        if not os.access(real.parent, os.W_OK) or (real.exists() and not os.access(real, os.W_OK)):
            raise ValueError(f"cannot write {path}: permission denied")
        taken.append((path, "output"))


@contextmanager
def replacing(path: PathLike) -> Iterator[TextIO]:
    """A text file that takes the place of `path` only when the block ends without an error."""
    path = Path(path).expanduser()
    if _is_stream(path):
        with path.open("w", encoding="utf-8", newline="") as file:
            yield file
        return
    target = _real(path)  # so that a symbolic link stays one
    draft = target.with_name(f".pocs-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _is_stream(path: Path) -> bool:
    """Whether it is a pipe or a device such as /dev/null, which must not be replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()
