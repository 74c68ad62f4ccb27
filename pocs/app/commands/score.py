"""`pocs score`: apply a saved model to a table."""

import argparse
import os
import sys
from contextlib import suppress
from typing import Any

from pocs.app.commands.flags import add_reading_flags, open_table
from pocs.app.outputs import check_outputs


def add_command(commands: Any) -> None:
    """Declare the command and its options."""
    summary = "print a score, a p-value and a verdict for each row of a table, as CSV"
    parser = commands.add_parser("score", help=summary, description=summary)
    parser.add_argument("model", metavar="MODEL", help="a file from `pocs fit`")
    parser.add_argument("file", metavar="FILE", help="CSV, other separated text, or .xlsx")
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

    output = sys.stdout if options.output is None else options.output
    tally = write_scores(load_model(options.model), open_table(options), output)
    print(tally.summary(), file=sys.stderr)


def _check_redirection(inputs: list[str]) -> None:
    """After `>> FILE`, the scores would be read back as rows, without end."""
    for path in inputs:
        with suppress(OSError):  # standard output need not be a real file
            if os.path.isfile(path) and os.path.samestat(
                os.stat(path), os.fstat(sys.stdout.fileno())
            ):
                raise ValueError(f"standard output goes to the input {path}; send it elsewhere")
