"""`pocs reproduce`: the paper's Tables 2 and 3, ours beside the published."""

import argparse
import json
import os
import sys
from dataclasses import asdict
from typing import Any

from pocs.datasets.splits import SCALINGS, TREMOR_VARIABLE
from pocs.svm.solve import SOLVERS

KEY = """\
Rates are percentages: + of targets accepted, and − of outliers rejected.
Tune is the paper's "calibration" result, and holdout is its "validation" result.
The paper does not say how it scaled the data."""


def add_command(commands: Any) -> None:
    """Declare the command and its options."""
    summary = "run the paper's experiment, and print our Tables 2 and 3 beside the published"
    parser = commands.add_parser("reproduce", help=summary, description=summary)
    parser.add_argument(
        "--dataset",
        choices=["diabetes", "vehicle", "tremor"],
        help=f"default: all, but tremor only if {TREMOR_VARIABLE} gives the path of tremor.mat",
    )
    parser.add_argument("--scaling", choices=SCALINGS, help="default: all three")
    parser.add_argument("--search", choices=["pso", "grid"], help="default: both")
    parser.add_argument("--solver", choices=list(SOLVERS), default="smo", help="default: smo")
    parser.add_argument(
        "--runs", type=int, metavar="N", help="seeds 0 to N-1; default: 10 for pso, 1 for grid"
    )
    parser.add_argument("--json", action="store_true", help="print one object for each run")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    """Run the experiment and print it. After Ctrl-C, print the runs that had finished."""
    from pocs import SearchInterrupted, paper

    available = ["diabetes", "vehicle"]
    if os.environ.get(TREMOR_VARIABLE):
        available.append("tremor")
    try:
        runs = paper.reproduce(
            dataset=options.dataset or available,
            scaling=options.scaling or SCALINGS,
            search=options.search or ["pso", "grid"],
            solver=options.solver,
            runs=options.runs,
        )
    except SearchInterrupted as interrupt:
        _print(interrupt.result, options.json)
        raise
    _print(runs, options.json)
    if not options.dataset and "tremor" not in available:
        print(f"Tremor was left out, because {TREMOR_VARIABLE} is not set.", file=sys.stderr)


def _print(runs: list[Any], as_json: bool) -> None:
    from pocs import paper

    if as_json:
        print(json.dumps([asdict(run) for run in runs], indent=2))
        return
    tables = {
        "Table 2: the swarm, 60 particles × 30 generations": paper.table_2(runs),
        "Table 3: the grid, 15 × 1,000 points": paper.table_3(runs),
    }
    for title, table in tables.items():
        if len(table):
            print(title, paper.formatted(table).to_string(), "", sep="\n")
    print(KEY)
