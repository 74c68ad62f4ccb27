"""Reading one field of a model file, and refusing it if it is not of the right kind."""

from typing import Any

import numpy as np

from pocs._checks import Floats
from pocs.detector.repeats import Keys

Fields = dict[str, Any]


def names(fields: Fields, name: str) -> tuple[str, ...]:
    """A field as strings."""
    if not isinstance(fields[name], list) or not all(isinstance(x, str) for x in fields[name]):
        raise ValueError(f"{name} must be a list of strings")
    return tuple(fields[name])


def keys_text(keys: Keys) -> str:
    """Hashes of rows, as 16 hexadecimal digits each."""
    return keys.astype(">u8").tobytes().hex()


def keys_from(text: str) -> Keys:
    """The inverse of `keys_text`."""
    return np.frombuffer(bytes.fromhex(text), ">u8").astype(np.uint64)


def array(fields: Fields, name: str, *shape: int | None, positive: bool = False) -> Floats:
    """A field as finite numbers of a given shape, in which None stands for any length."""
    values = np.array(fields[name], dtype=float)
    sizes = zip(shape, values.shape, strict=False)
    if values.ndim != len(shape) or not values.size or any(a not in (None, b) for a, b in sizes):
        raise ValueError(f"{name} has the wrong shape")
    if not np.isfinite(values).all() or (positive and (values <= 0).any()):
        raise ValueError(f"{name} is out of range")
    return values
