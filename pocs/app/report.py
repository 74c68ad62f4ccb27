"""A fit's report: one HTML page, with no script and nothing to fetch."""

from pathlib import Path

import matplotlib as mpl
import numpy as np

import pocs
from pocs._checks import Floats
from pocs.app import diagnostics, page, report_figures
from pocs.app.fitting import Fit
from pocs.app.outputs import PathLike, check_outputs, replacing
from pocs.app.wording import counted, percent
from pocs.detector.bandwidth_search import MAX_JUDGE_ROWS
from pocs.metrics import auc
from pocs.viz.style import use_style

MOST_ROWS = 1000


def write_report(fit: Fit, path: PathLike) -> None:
    """Write the report on a result of `fit_table`."""
    html = report_html(fit)
    check_outputs([path], [fit.table.path])
    with replacing(path) as file:
        file.write(html)


def report_html(fit: Fit) -> str:
    """The report as a string."""
    if not isinstance(fit, Fit):
        raise ValueError("a report needs the result of fit_table; a saved model keeps no table")
    known, detector = fit.training.outliers, fit.detector
    outliers = detector.score_samples(fit.training.frame(known)) if len(known) else np.empty(0)
    with mpl.rc_context():  # so that the caller's own figures keep their style
        use_style()
        sections = [_rate(fit), _warnings(fit), _scores(fit, outliers), _roc(fit, outliers)]
        sections += [_search(fit), _data(fit)]
    footer = f"POCS {pocs.__version__}, seed {detector.random_state}, {detector.folds} folds."
    return page.document(f"A detector for {Path(fit.table.name).name}", sections, footer)


def _rate(fit: Fit) -> str:
    low, expected, high = map(percent, fit.rate_interval)
    return (
        f"<p>Expect false alarms on about <strong>{expected}</strong> of normal rows, with an "
        f"approximate 95% interval of {low} to {high}. "
        f"You asked for {percent(fit.detector.false_alarm_rate)}. The interval reflects having "
        f"{counted(fit.detector.n_independent_, 'independent row')} to learn from. It assumes that "
        "new rows are drawn like these.</p>"
    )


def _warnings(fit: Fit) -> str:
    doubts = [*fit.warnings, *diagnostics.of_search(fit.detector)]
    items = page.bullets(f"{doubt[0].upper()}{doubt[1:]}." for doubt in doubts)
    return f'<section class="warnings"><h2>Warnings</h2>{items}</section>' if doubts else ""


def _scores(fit: Fit, outliers: Floats) -> str:
    return "<h2>Scores and threshold</h2>" + page.figure(
        report_figures.scores_figure(fit.detector, outliers),
        "A histogram of scores, with the threshold as a dashed line.",
        f"A row raises an alarm if it scores below {fit.detector.offset_:.4g}. "
        "Each normal row here was scored by a model that never saw it.",
    )


def _roc(fit: Fit, outliers: Floats) -> str:
    if not len(outliers):
        return (
            "<h2>Detection</h2><p>No row was labelled as an outlier, so there is no ROC curve, "
            "and nothing here says how many real faults would be caught.</p>"
        )
    caught = int((outliers < fit.detector.offset_).sum())
    which = "These same" if len(outliers) <= MAX_JUDGE_ROWS else f"{MAX_JUDGE_ROWS} of these same"
    return "<h2>Detection (ROC)</h2>" + page.figure(
        report_figures.roc_figure(fit.detector, outliers),
        "The ROC curve: outliers detected against false alarms.",
        f"The threshold catches {caught:,} of {counted(len(outliers), 'known outlier')}, and the "
        f"area under the curve is {auc(fit.detector.reference_scores_, outliers):.3f}. {which} "
        "outliers steered the search, so both figures are optimistic. For a fair estimate, score "
        "labelled rows that were kept out of the fit.",
    )


def _search(fit: Fit) -> str:
    detector = fit.detector
    if len(detector.history_) == 1:
        return (
            "<h2>The kernel</h2><p>With no known outliers to search by, the distances between "
            f"neighbouring rows set λ = {detector.gamma_:.3g}, and ν is {detector.nu_:.3g}.</p>"
        )
    return "<h2>The search</h2>" + page.figure(
        report_figures.search_figure(detector),
        "The candidates in the plane of gamma and nu, with a star on the chosen one.",
        f"A swarm tried {len(detector.history_):,} candidates within the dotted bounds, and chose "
        f"λ = {detector.gamma_:.3g} and ν = {detector.nu_:.3g}. A low cost means that held-out "
        "normal rows score above the known outliers.",
    )


def _data(fit: Fit) -> str:
    data, weights = fit.training, fit.detector.feature_weights_
    uses = {name: f"Not used: {why}" for name, why in data.unused.items()}
    for name, weight in zip(fit.features, weights, strict=True):
        uses[name] = "Used" if np.allclose(weights, 1) else f"Used, with weight {weight:.2g}"
    parts = [
        "<h2>Columns and rows</h2>",
        page.table(("Column", "Use"), ((name, uses[name]) for name in fit.columns)),
        f"<p>Used {counted(len(data.normal), 'normal row')} and "
        f"{counted(len(data.outliers), 'known outlier')}, and left out "
        f"{counted(len(data.left_out), 'row')}.</p>",
    ]
    if data.left_out:
        heads = fit.table.records.place.capitalize(), "Why it was left out"
        parts.append(page.table(heads, list(data.left_out.items())[:MOST_ROWS]))
    notes = list(data.notes)
    if len(data.left_out) > MOST_ROWS:
        notes.insert(0, f"Only the first {MOST_ROWS:,} are listed.")
    return "\n".join([*parts, page.bullets(notes)])
