"""The `pocs` command. Results go to standard output, and all else to standard error."""

import argparse
import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import Any, NoReturn

import pocs
from pocs.app.commands import fit, lab, odd, recalibrate, reproduce, score

COMMANDS = (fit, score, odd, recalibrate, reproduce, lab)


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

    try:
        with _checked_output(), _orderly_termination(), warnings.catch_warnings():
            warnings.showwarning = _show_warning
            options.run(options)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        pass
    except (ValueError, OSError) as error:
        print(f"pocs {options.command}: error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(f"pocs {options.command}: interrupted", file=sys.stderr)
        return 130
    return 0


@contextmanager
def _checked_output() -> Iterator[None]:
    """Standard output in UTF-8, and buffered: unbuffered, Python lets a short write pass."""
    if (stdout := sys.__stdout__) is None or sys.stdout is not stdout:  # closed, or not ours
        yield
        return
    stdout.flush()
    with open(stdout.fileno(), "w", 1, "utf-8", closefd=False) as file, redirect_stdout(file):
        yield


@contextmanager
def _orderly_termination() -> Iterator[None]:
    """Make SIGTERM raise, as Ctrl-C does, so that unfinished files are removed."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _show_warning(message: Warning | str, *details: Any, **more: Any) -> None:
    from pocs.app.diagnostics import reworded

    print(f"warning: {reworded(str(message))}", file=sys.stderr)
