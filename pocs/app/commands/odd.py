"""`pocs odd`: list the rows of one table that least resemble the rest."""

import argparse
import sys
import warnings
from typing import Any

from pocs.app.commands import flags
from pocs.app.commands.results import destination


def add_command(commands: Any) -> None:
    """Declare the command and its options."""
    summary = "print the oddest rows of one table, worst first and with reasons, as CSV"
    parser = commands.add_parser("odd", help=summary, description=summary)
    add = parser.add_argument
    add("file", metavar="FILE", help=flags.FILE_HELP)
    add("-o", "--output", metavar="CSV", help="default: standard output")
    add("--top", type=int, default=20, metavar="N", help="how many rows to list; default: 20")
    add(
        "--contamination",
        type=flags.rate,
        default=0.1,
        metavar="R",
        help="the fraction of the rows that may be outliers; default: 0.1",
    )
    flags.add_column_flags(parser)
    flags.add_reading_flags(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Fit, list, and say what was done."""
    if options.top < 1:
        raise ValueError(f"--top must be at least 1, got {options.top}")
    results, table = destination(options.output, [options.file]), flags.open_table(options)

    from pocs.app.fitting import fit_table
    from pocs.app.oddest import odd_rows
    from pocs.app.spreadsheets import as_csv

    with warnings.catch_warnings():  # a ranking has no threshold to doubt
        warnings.filterwarnings(
            "ignore", ".*(threshold is rough|false-alarm rate|the false alarms)"
        )
        fit = fit_table(table, **flags.chosen(options, flags.FITTING))
    rows = odd_rows(fit, options.top)
    with results as output:
        output.write(as_csv(rows, header=True))
    listed = f"Listed the oddest {len(rows):,} of {len(fit.training.normal):,} rows."
    print(
        *fit.account(),
        f"{listed} Even a faultless table has its oddest.",
        sep="\n",
        file=sys.stderr,
    )
