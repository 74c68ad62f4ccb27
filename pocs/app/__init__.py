"""From a table to a detector and its scores: the command line, and its steps as functions.

>>> fit = fit_table("normal.csv", false_alarm_rate=0.01)
>>> print(fit.summary())
>>> write_report(fit, "report.html")
>>> save_model(fit, "pump.pocs")
>>> score_table(load_model("pump.pocs"), "today.csv")
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pocs.app.fitting import Fit, fit_table
    from pocs.app.model import Model
    from pocs.app.model_file import load_model, save_model
    from pocs.app.oddest import odd_rows
    from pocs.app.recalibration import recalibrate
    from pocs.app.report import report_html, write_report
    from pocs.app.reviewing import Review, review
    from pocs.app.scoring import score_table, write_scores
    from pocs.app.tables.table import Table, read_table
    from pocs.app.upload import upload_widget

__all__ = [
    "Fit", "Model", "Review", "Table", "fit_table", "load_model", "odd_rows", "read_table",
    "recalibrate", "report_html", "review", "save_model", "score_table", "upload_widget",
    "write_report", "write_scores",
]  # fmt: skip

_HOMES = {
    "Fit": "fitting",
    "Model": "model",
    "Review": "reviewing",
    "Table": "tables.table",
    "fit_table": "fitting",
    "load_model": "model_file",
    "odd_rows": "oddest",
    "read_table": "tables.table",
    "recalibrate": "recalibration",
    "report_html": "report",
    "review": "reviewing",
    "save_model": "model_file",
    "score_table": "scoring",
    "upload_widget": "upload",
    "write_report": "report",
    "write_scores": "scoring",
}


def __getattr__(name: str) -> Any:
    """Each name is imported on first use, so that `pocs --help` need not wait for pandas."""
    if name not in _HOMES:
        raise AttributeError(f"module 'pocs.app' has no attribute {name!r}")
    return getattr(import_module(f"pocs.app.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
