"""`pocs score`: apply a saved model to a table."""

import argparse
import sys
from dataclasses import replace
from typing import Any

from pocs.app.commands.flags import FILE_HELP, add_reading_flags, open_table, rate
from pocs.app.commands.results import destination


def add_command(commands: Any) -> None:
    """Declare the command and its options."""
    summary = "print a score, a p-value and a verdict for each row of a table, as CSV"
    parser = commands.add_parser("score", help=summary, description=summary)
    parser.add_argument("model", metavar="MODEL", help="a file from `pocs fit`")
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("-o", "--output", metavar="CSV", help="default: standard output")
    parser.add_argument("--fill-gaps", action="store_true", help="score rows that lack readings")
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
    results = destination(options.output, [options.model, options.file])

    from pocs.app.model_file import load_model
    from pocs.app.scoring import write_scores

    model, table = load_model(options.model), open_table(options)
    model = replace(model, fill_gaps=model.fill_gaps or options.fill_gaps)
    if options.false_alarm_rate is not None:
        model = model.with_rate(options.false_alarm_rate)
    with results as output:
        tally = write_scores(
            model, table, output, false_discovery_rate=options.false_discovery_rate
        )
        if tally.unscored == tally.rows:
            remedy = "; --fill-gaps scores rows with gaps" if tally.with_gaps else ""
            raise ValueError(
                f"no row of {table.name} could be scored; on {tally.first_fault}{remedy}"
            )
    print(tally.summary(), file=sys.stderr)
