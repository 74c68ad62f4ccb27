"""`pocs recalibrate`: give a saved model a new threshold, without fitting it again."""

import argparse
import sys
from typing import Any

from pocs.app.commands.flags import FILE_HELP, add_reading_flags, open_table, rate
from pocs.app.outputs import check_outputs


def add_command(commands: Any) -> None:
    """Declare the command and its options."""
    summary = "set a model's threshold from recent normal rows, or for another false-alarm rate"
    parser = commands.add_parser("recalibrate", help=summary, description=summary)
    add = parser.add_argument
    add("model", metavar="MODEL", help="a file from `pocs fit`")
    add("file", metavar="FILE", nargs="?", help=f"recent normal rows: {FILE_HELP}")
    add("-o", "--output", required=True, metavar="NEW", help="the model file to write")
    add("--false-alarm-rate", type=rate, metavar="R", help="default: the model's own")
    add_reading_flags(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Move the threshold, write, and say what was done."""
    if options.file is None and options.false_alarm_rate is None:
        raise ValueError("give a FILE of recent normal rows, or --false-alarm-rate, or both")
    check_outputs([options.output], [options.model, options.file])

    from pocs.app.fitting import expectation
    from pocs.app.model_file import load_model, save_model
    from pocs.app.recalibration import recalibrate

    model, notes = load_model(options.model), list[str]()
    if options.file is not None:
        model, notes = recalibrate(model, open_table(options))
    if options.false_alarm_rate is not None:
        model = model.with_rate(options.false_alarm_rate)
    save_model(model, options.output)
    print(
        *notes, expectation(model.detector), f"Wrote {options.output}.", sep="\n", file=sys.stderr
    )
