"""The `pocs` command. Results go to standard output, and all else to standard error."""

import argparse
import os
import sys
import warnings
from collections.abc import Sequence
from typing import Any, NoReturn

import pocs
from pocs.app.commands import fit, lab, reproduce, score

COMMANDS = (fit, score, reproduce, lab)


class Parser(argparse.ArgumentParser):
    """A parser whose errors are one line, like the rest of ours."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message} (see {self.prog} --help)\n")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status: 0, or 2 for bad input, or 130 for Ctrl-C."""
    parser = Parser(prog="pocs", description="One-class SVMs, calibrated by particle swarms.")
    parser.add_argument("--version", action="version", version=f"pocs {pocs.__version__}")
    commands = parser.add_subparsers(title="commands", dest="command", required=True)
    for module in COMMANDS:
        module.add_command(commands)
    options = parser.parse_args(arguments)

    if hasattr(sys.stdout, "reconfigure"):  # a Windows pipe has no λ otherwise
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ValueError, OSError) as error:
        print(f"pocs {options.command}: error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(f"pocs {options.command}: interrupted", file=sys.stderr)
        return 130
    return 0


def _show_warning(message: Warning | str, *details: Any, **more: Any) -> None:
    print(f"warning: {message}", file=sys.stderr)
