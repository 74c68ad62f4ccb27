"""`pocs score`: apply a saved model to a table."""

import argparse
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import Any

from pocs.app.commands.flags import FILE_HELP, add_reading_flags, open_table
from pocs.app.outputs import check_outputs, replacing


def add_command(commands: Any) -> None:
    """Declare the command and its options."""
    summary = "print a score, a p-value and a verdict for each row of a table, as CSV"
    parser = commands.add_parser("score", help=summary, description=summary)
    parser.add_argument("model", metavar="MODEL", help="a file from `pocs fit`")
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("-o", "--output", metavar="CSV", help="default: standard output")
    add_reading_flags(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Score, write, and say what was done."""
    inputs = [options.model, options.file]
    check_outputs([options.output], inputs)
    if options.output is None:
        _check_redirection(inputs)

    from pocs.app.model_file import load_model
    from pocs.app.scoring import write_scores

    model, table = load_model(options.model), open_table(options)
    with _held_back() if options.output is None else replacing(options.output) as output:
        tally = write_scores(model, table, output)
        if tally.unscored == tally.rows:
            raise ValueError(f"no row of {table.name} could be scored; on {tally.first_fault}")
    print(tally.summary(), file=sys.stderr)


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
