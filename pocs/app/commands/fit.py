"""`pocs fit`: calibrate a detector on a table, and save it."""

import argparse
import sys
from contextlib import ExitStack
from typing import Any

from pocs.app.commands.flags import (
    FILE_HELP,
    FITTING,
    add_column_flags,
    add_reading_flags,
    chosen,
    open_table,
    rate,
)
from pocs.app.outputs import check_outputs, replacing


def add_command(commands: Any) -> None:
    """Declare the command and its options."""
    summary = "calibrate a detector on a table of normal rows"
    parser = commands.add_parser("fit", help=summary, description=summary)
    add = parser.add_argument
    repeatable: dict[str, Any] = {"action": "append", "default": []}
    add("file", metavar="FILE", help=FILE_HELP)
    add("-o", "--output", required=True, metavar="MODEL", help="the model file to write")
    add(
        "--false-alarm-rate",
        type=rate,
        metavar="R",
        help="the fraction of normal rows that may raise an alarm; default: 0.05, "
        "or 0.01 for a monitor",
    )
    add("--monitor", action="store_true", help="for a log in time order: smooth, and allow drift")
    add("--label", metavar="COL", help="a column that says which rows are normal")
    add("--normal", metavar="VALUE", help="its normal value; others are outliers", **repeatable)
    add("--per-feature", action="store_true", help="a kernel width for each column; needs --label")
    add(
        "--contamination",
        type=rate,
        default=0.0,
        metavar="R",
        help="the fraction of the normal rows that may really be outliers; default: 0",
    )
    add_column_flags(parser)
    add("--report", metavar="HTML", help="also write a report, as one page")
    add("--r", dest="report", help=argparse.SUPPRESS)  # an abbreviation that --rows would spoil
    add_reading_flags(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Fit, write, and say what was done."""
    check_outputs([options.output, options.report], [options.file])
    table = open_table(options)  # before the slow imports, so that a refusal is quick

    from pocs.app.fitting import fit_table
    from pocs.app.model_file import model_text

    fit = fit_table(
        table,
        false_alarm_rate=options.false_alarm_rate,
        monitor=options.monitor,
        label=options.label,
        normal=options.normal,
        per_feature=options.per_feature,
        **chosen(options, FITTING),
    )
    with ExitStack() as files:  # they close in reverse, so the model is replaced last of all
        files.enter_context(replacing(options.output)).write(model_text(fit))
        if options.report is not None:
            from pocs.app.report import report_html

            files.enter_context(replacing(options.report)).write(report_html(fit))
    print(fit.summary(), file=sys.stderr)
    print(f"Wrote {' and '.join(filter(None, [options.output, options.report]))}.", file=sys.stderr)
