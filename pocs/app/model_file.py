"""The model file: a line of JSON that identifies and checks it, then a line that is the model.

It holds only numbers and names, so loading one runs no code. book/reference/model-format.md
describes it. Every later version of POCS must go on reading versions 1 and 2.
"""

import hashlib
import json
from pathlib import Path

import pocs
from pocs.app import limits, model_fields
from pocs.app.fitting import Fit
from pocs.app.model import Detector, Model
from pocs.app.outputs import PathLike, check_outputs, replacing
from pocs.app.tables.table import reading

FORMAT, VERSION = "pocs-model", 2
OPENING = b'{"format": "pocs-model"'
HEADER_BYTES = 4096


def save_model(model: Model | Detector, path: PathLike) -> None:
    """Write a model, or a fitted detector. If anything fails, a file at `path` stays as it was."""
    if isinstance(model, Detector):
        model = Model.of(model)
    elif not isinstance(model, Model):
        raise ValueError(
            f"only a Model, OneClassDetector or Monitor can be saved, got {type(model).__name__}"
        )
    check_outputs([path], [model.table.path] if isinstance(model, Fit) else [])
    text = model_text(model)
    with replacing(path) as file:
        file.write(text)


def model_text(model: Model) -> str:
    """The contents of a model's file. JSON's shortest decimals give back exactly each float."""
    body = json.dumps(model_fields.to_fields(model), separators=(",", ":"), allow_nan=False)
    header = {
        "format": FORMAT,
        "version": VERSION,
        "written_by": f"pocs {pocs.__version__}",
        "bytes": len(body),
        "sha256": hashlib.sha256(body.encode("ascii")).hexdigest(),
    }
    return f"{json.dumps(header)}\n{body}\n"


def load_model(path: PathLike) -> Model:
    """Read a model, which scores exactly as it did when it was saved."""
    path = Path(path).expanduser()
    with reading(str(path)):
        if not path.exists():
            raise ValueError("there is no such file")
        if not path.is_file():
            raise ValueError("it is not a file")
        limits.check("bytes for a model", path.stat().st_size, limits.MODEL_BYTES)
        with path.open("rb") as file:
            version, size, digest = _read_header(file.readline(HEADER_BYTES))
            body = file.read().rstrip(b"\r\n")
        if len(body) < size:
            raise ValueError(f"the model is truncated, at {len(body):,} of {size:,} bytes")
        if hashlib.sha256(body).hexdigest() != digest:
            raise ValueError("the model is corrupted: its checksum does not match")
        try:
            return model_fields.from_fields(json.loads(body), version)
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
            raise ValueError(f"the model is corrupted: {error!r}") from None


def _read_header(line: bytes) -> tuple[int, int, str]:
    """The version, which is judged first as all else may differ; the body's length and checksum."""
    if not line:
        raise ValueError("it is empty, not a POCS model")
    if not (line.startswith(OPENING) or OPENING.startswith(line)):
        raise ValueError("it is not a POCS model; make one with `pocs fit`")
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        state = "corrupted" if line.endswith(b"\n") else "truncated"
        raise ValueError(f"the model is {state} in its first line") from None
    version, size, digest = (header.get(name) for name in ("version", "bytes", "sha256"))
    if isinstance(version, int) and version > VERSION:
        raise ValueError(
            f"the model has format version {version}, which is newer than this POCS can read "
            f"({VERSION}); upgrade POCS, or fit the model again"
        )
    if version not in (1, 2) or not isinstance(size, int) or not isinstance(digest, str):
        raise ValueError("the model is corrupted in its first line")
    return version, size, digest
