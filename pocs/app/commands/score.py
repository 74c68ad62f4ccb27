"""`pocs score`: apply a saved model to some tables."""

import argparse
import sys
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pocs.app.commands.flags import FILE_HELP, add_reading_flags, open_table, rate
from pocs.app.commands.results import destination
from pocs.app.outputs import check_outputs, replacing

if TYPE_CHECKING:
    from pocs.app.tally import Tally


def add_command(commands: Any) -> None:
    """Declare the command and its options."""
    summary = "print a score, a p-value and a verdict for each row, or list the events, as CSV"
    parser = commands.add_parser("score", help=summary, description=summary)
    add: Any = parser.add_argument
    add("model", metavar="MODEL", help="a file from `pocs fit`")
    add("files", metavar="FILE", nargs="+", help=FILE_HELP)
    add("-o", "--output", metavar="CSV", help="default: standard output")
    add("--events", action="store_true", help="list the runs of alarms, in place of the rows")
    add("--label", metavar="COL", help="say how the model did, by this column of labels")
    add("--normal", metavar="VALUE", action="append", help="its normal value; others are faults")
    add("--report", metavar="HTML", help="also write a report, as one page")
    add("--fill-gaps", action="store_true", help="score rows that lack readings")
    # Abbreviations of --encoding and --no-header, which --events and --normal would spoil.
    add("--e", dest="encoding", help=argparse.SUPPRESS)
    add("--n", "--no", dest="header", action="store_const", const=False, help=argparse.SUPPRESS)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--false-alarm-rate", type=rate, metavar="R", help="in place of the model's own")
    add(
        "--false-discovery-rate",
        type=rate,
        metavar="Q",
        help="choose the alarms so that about this fraction of them, or less, is false",
    )
    add_reading_flags(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Score, write, and say what was done."""
    inputs = [options.model, *options.files]
    check_outputs([options.output, options.report], inputs)
    results = destination(options.output, inputs)

    from pocs.app.model_file import load_model
    from pocs.app.reviewing import review
    from pocs.app.scoring import write_scores
    from pocs.app.spreadsheets import as_csv

    model = load_model(options.model)
    tables: list[Any] = [open_table(options, file) for file in options.files]
    model = replace(model, fill_gaps=model.fill_gaps or options.fill_gaps)
    if options.false_alarm_rate is not None:
        model = model.with_rate(options.false_alarm_rate)
    settings = {"false_discovery_rate": options.false_discovery_rate}
    with ExitStack() as files:
        output = files.enter_context(results)
        if not (options.events or options.report or options.label or options.normal):
            tally = write_scores(model, tables, output, **settings)  # which keeps nothing
            summary = tally.summary()
        else:
            settings |= {"label": options.label, "normal": options.normal}
            found = review(model, tables, rows_to=None if options.events else output, **settings)
            tally, summary = found.tally, found.summary(options.events)
        _check_scored(tally, tables[0].name)
        if options.events:
            output.write(as_csv(found.events, header=True))
        if options.report is not None:
            from pocs.app.report import report_html

            files.enter_context(replacing(options.report)).write(report_html(found))
            summary += f"\nWrote {options.report}."
    print(summary, file=sys.stderr)


def _check_scored(tally: "Tally", name: str) -> None:
    if tally.unscored == tally.rows:
        remedy = "; --fill-gaps scores rows with gaps" if tally.with_gaps else ""
        raise ValueError(f"no row of {name} could be scored; on {tally.first_fault}{remedy}")
