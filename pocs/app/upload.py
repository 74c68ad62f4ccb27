"""`upload_widget`: fit and score in a notebook, with no code to write."""

import base64
import io
import os
import shlex
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any, NoReturn

from pocs.app.commands.flags import READING, add_reading_flags, rate
from pocs.app.fitting import Fit, fit_table
from pocs.app.model_file import model_text
from pocs.app.report import report_html
from pocs.app.scoring import write_scores
from pocs.app.tables.table import Table, read_table

NOTE = (
    "**The upload form needs a running Python.** Start `pocs lab`, or `make lab` in a clone, "
    "open this chapter, and run this cell."
)
UPLOAD_BYTES = 9_000_000  # Jupyter drops the connection on a message over 10 MiB
PREVIEW_LINES = 11


def upload_widget() -> None:
    """Display a form that fits on one uploaded file and scores another.

    The rendered book has no kernel, so there it displays a note instead.
    """
    from pocs.viz.display import display, widget_view

    if os.environ.get("POCS_EXPLORERS") == "frames":
        display({"text/markdown": NOTE, "text/plain": NOTE})
    else:
        display(widget_view(UploadForm().box) | {"text/plain": "Run this cell to get the form."})


class UploadForm:
    """The form's widgets, and the fit that they last produced."""

    def __init__(self) -> None:
        import ipywidgets as w

        def wide() -> dict[str, Any]:
            layout = {"width": "34em", "max_width": "95%"}
            return {"style": {"description_width": "11em"}, "layout": layout}

        self.fit: Fit | None = None
        self.normal_file = w.FileUpload(description="Normal rows", layout={"width": "14em"})
        self.rate = w.FloatText(0.05, step=0.01, description="False-alarm rate", **wide())
        self.folds = w.Dropdown(options=["random", "consecutive"], description="Folds", **wide())
        self.options = w.Text(
            description="Other options",
            placeholder="--ignore COL --decimal , --sheet NAME",
            **wide(),
        )
        self.button = w.Button(description="Fit", button_style="primary")
        self.new_file = w.FileUpload(description="Rows to score", layout={"width": "14em"})
        self.fitted, self.scored = w.HTML(), w.HTML()

        self.button.on_click(lambda _: self._refit())
        self.normal_file.observe(lambda _: self._forget(), "value")
        for setting in (self.rate, self.folds):
            setting.observe(lambda _: self._forget(), "value")
        self.new_file.observe(lambda _: self._show(self.scored, self._score), "value")
        first = (
            f"<b>1.</b> Upload normal rows: CSV or a workbook, up to {UPLOAD_BYTES // 10**6} MB."
        )
        self.box = w.VBox([
            w.HTML(first), self.normal_file, self.rate, self.folds, self.options, self.button,
            self.fitted, w.HTML("<b>2.</b> Upload rows to score."), self.new_file, self.scored,
        ])  # fmt: skip

    def _forget(self) -> None:
        """Results must never stand beside a file or settings that did not produce them."""
        self.fit, self.scored.value = None, ""
        names = [upload["name"] for upload in self.normal_file.value]
        self.fitted.value = _text(f"Press Fit to use {names[0]}.") if names else ""

    def _refit(self) -> None:
        self._forget()
        self._show(self.fitted, self._fit)
        if self.fit is not None and self.new_file.value:
            self._show(self.scored, self._score)

    def _show(self, panel: Any, step: Callable[[], str]) -> None:
        panel.value, self.button.disabled = _text("Working…"), True
        try:
            panel.value = step()
        except Exception as error:  # JupyterLab would only log it, and the form would seem stuck
            message = str(error) if isinstance(error, ValueError) else repr(error)
            panel.value = f'<p role="alert"><b>Error:</b> {escape(message)}</p>'
        except KeyboardInterrupt:
            panel.value = _text("Interrupted.")
        finally:
            self.button.disabled = False

    def _fit(self) -> str:
        table, more = self._table(self.normal_file), _parse(self.options.value)
        choices = {name: value for name, value in vars(more).items() if name not in READING}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # the fit keeps them, and they are shown below
            fit = fit_table(
                table, false_alarm_rate=self.rate.value, folds=self.folds.value, **choices
            )
        page, stem = report_html(fit), Path(table.name).stem
        self.fit = fit
        return (
            _text("\n".join([fit.summary(), *(f"Warning: {doubt}." for doubt in fit.warnings)]))
            + _link("Download the model", f"{stem}.pocs", model_text(fit))
            + _link("Download the report", f"{stem}-report.html", page)
            + f'<iframe title="Report" sandbox srcdoc="{escape(page)}" '
            'style="width: 100%; height: 32em; border: 1px solid #ccc"></iframe>'
        )

    def _score(self) -> str:
        if self.fit is None:
            raise ValueError("press Fit first, and these rows will then be scored")
        table, file = self._table(self.new_file), io.StringIO()
        tally = write_scores(self.fit, table, file)
        preview = "\n".join(file.getvalue().split("\n", PREVIEW_LINES)[:PREVIEW_LINES])
        link = _link("Download the scores", f"{Path(table.name).stem}-scores.csv", file.getvalue())
        return _text(tally.summary()) + link + _text(preview)

    def _table(self, chooser: Any) -> Table:
        if not chooser.value:
            raise ValueError("upload a file first")
        upload, flags = chooser.value[0], _parse(self.options.value)
        if len(upload["content"]) > UPLOAD_BYTES:
            raise ValueError(f"{upload['name']} is too large to upload; use `pocs fit` or `score`")
        reading = {name: getattr(flags, name) for name in READING}
        return read_table(bytes(upload["content"]), name=upload["name"], **reading)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"other options: {message}")


def _parse(text: str) -> Namespace:
    """The command line's flags, so that the advice in any message can be followed here too."""
    parser = _Parser(add_help=False)
    add_reading_flags(parser)
    parser.add_argument("--label")
    parser.add_argument("--group")
    parser.add_argument("--fill-gaps", action="store_true")
    parser.add_argument("--contamination", type=rate, default=0.0)
    for flag in ("--normal", "--ignore", "--use"):
        parser.add_argument(flag, action="append", default=[])
    return parser.parse_args(shlex.split(text))


def _text(text: str) -> str:
    return f'<pre style="white-space: pre-wrap; line-height: 1.4">{escape(text)}</pre>'


def _link(words: str, name: str, content: str) -> str:
    address = "data:application/octet-stream;base64," + base64.b64encode(content.encode()).decode()
    style = "text-decoration: underline; color: var(--jp-content-link-color, #0072B2)"
    return f'<p><a download="{escape(name)}" href="{address}" style="{style}">{words}</a></p>'
