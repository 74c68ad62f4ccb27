"""A fit's report: one HTML page, with no script and nothing to fetch."""

from html import escape
from pathlib import Path

import matplotlib as mpl
import numpy as np

import pocs
from pocs.app import diagnostics, oddest, page, report_figures
from pocs.app.fitting import Fit, drift_account, percentages
from pocs.app.outputs import PathLike, check_outputs, replacing
from pocs.app.review_report import review_html
from pocs.app.reviewing import Review
from pocs.app.verdict import Finding, judge
from pocs.app.wording import counted, percent
from pocs.detector import Monitor, OneClassDetector
from pocs.detector.bandwidth_search import MAX_JUDGE_ROWS
from pocs.metrics import auc
from pocs.viz.style import use_style

MOST_ROWS, ODDEST = 1000, 10
MOST_FINDINGS, MOST_COLUMNS = 6, 20  # more are folded away
FLAT = 0.01  # a range of costs that is within their noise


def write_report(fit: Fit | Review, path: PathLike) -> None:
    """Write the report on a result of `fit_table` or of `review`."""
    html = report_html(fit)
    tables = [fit.table] if isinstance(fit, Fit) else [each.table for each in fit.stretches]
    check_outputs([path], [table.path for table in tables])
    with replacing(path) as file:
        file.write(html)


def report_html(fit: Fit | Review) -> str:
    """The report as a string."""
    if isinstance(fit, Review):
        return review_html(fit)
    if not isinstance(fit, Fit):
        raise ValueError("a report needs the result of fit_table; a saved model keeps no table")
    detector = fit.detector
    with mpl.rc_context():  # so that the caller's own figures keep their style
        use_style()
        sections = [_verdict(fit), _rate(fit), _scores(fit), _roc(fit), _oddest(fit)]
        sections.append(_drift(fit) if isinstance(detector, Monitor) else _search(detector))
        sections.append(_data(fit))
    kind = "monitor" if isinstance(detector, Monitor) else "detector"
    footer = f"POCS {pocs.__version__}, seed {detector.random_state}, {fit.folds} folds."
    return page.document(f"A {kind} for {Path(fit.table.name).name}", sections, footer)


def _verdict(fit: Fit) -> str:
    verdict = judge(fit)
    items = list(map(_finding, verdict.findings))
    more = items[MOST_FINDINGS - 1 : -1]  # the last may say that detection is untested
    del items[MOST_FINDINGS - 1 : -1]
    body = f"<ul>{''.join(items)}</ul>"
    if more:
        body += page.folded(counted(len(more), "more reason"), f"<ul>{''.join(more)}</ul>")
    style = f"verdict {verdict.level.name.lower()}"
    return f'<section class="{style}"><h2>{escape(verdict.headline)}</h2>{body}</section>'


def _finding(finding: Finding) -> str:
    reason = escape(finding.reason[:1].upper() + finding.reason[1:])
    return f"<li>{reason}.<br><strong>What to do:</strong> {page.prose(finding.remedy)}.</li>"


def _rate(fit: Fit) -> str:
    low, expected, high = percentages(fit.detector)
    caution = ""
    if any(doubt.startswith(diagnostics.DEPENDENT) for doubt in fit.warnings):
        caution = (
            " <strong>These rows are not independent, so the real rate may be far higher.</strong>"
        )
    elif fit.folds == "consecutive":
        caution = " Rows in time order can drift past it: check it on a later stretch."
    return (
        "<h2>False alarms</h2>"
        f"<p>Expect false alarms on about <strong>{expected}</strong> of normal rows, with an "
        f"approximate 95% interval of {low} to {high}. "
        f"You asked for {percent(fit.detector.false_alarm_rate)}. The interval reflects having "
        f"{counted(fit.detector.n_independent_, 'independent row')} to learn from. It assumes that "
        f"new rows are drawn like these.{caution}</p>"
    )


def _scores(fit: Fit) -> str:
    return "<h2>Scores and threshold</h2>" + page.figure(
        report_figures.scores_figure(fit.detector, fit.outlier_scores),
        "A histogram of scores, with the threshold as a dashed line.",
        f"A row raises an alarm if it scores below {fit.detector.offset_:.4g}. "
        "Each normal row here was scored by a model that never saw it.",
    )


def _roc(fit: Fit) -> str:
    if not len(outliers := fit.outlier_scores):
        return (
            "<h2>Detection</h2><p>No row was labelled as an outlier, so there is no ROC curve, "
            "and nothing here says how many real faults would be caught.</p>"
        )
    which = "These same" if len(outliers) <= MAX_JUDGE_ROWS else f"{MAX_JUDGE_ROWS} of these same"
    remark = f"{which} outliers steered the search, so both figures are optimistic."
    if isinstance(fit.detector, Monitor):
        remark = "They were scored in their places in the log, and had no part in the fit."
    return "<h2>Detection (ROC)</h2>" + page.figure(
        report_figures.roc_figure(fit.detector, outliers),
        "The ROC curve: outliers detected against false alarms.",
        f"The threshold catches {fit.caught:,} of {counted(len(outliers), 'known outlier')}, and "
        f"the area under the curve is {auc(fit.detector.reference_scores_, outliers):.3f}. "
        + remark,
    )


def _oddest(fit: Fit) -> str:
    heads = fit.table.records.place.capitalize(), "Readings, and their shares of the oddness"
    many = "fit with --contamination, and list more with the command “pocs odd”"
    if isinstance(fit.detector, Monitor):
        many = "choose a quieter stretch with --rows"
    advice = page.prose(
        "look them up in your records. If one is a fault or a slip, mend, delete or label it and "
        f"fit again, since it teaches the model to accept its like. If there may be many, {many}. "
        "Keep those that are normal."
    )
    return (
        "<h2>The oddest training rows</h2><p>These were taken to be normal, but least resemble "
        "the rest. The oddest is first, and even a faultless table has its oddest. A usual range "
        f"holds 95% of a column.</p><p><strong>What to do:</strong> {advice}</p>"
        + page.table(heads, oddest.explained(fit, ODDEST))
    )


def _drift(fit: Fit) -> str:
    return "<h2>Drift</h2>" + page.bullets(drift_account(fit))


def _search(detector: OneClassDetector) -> str:
    if len(detector.history_) == 1:
        return (
            "<h2>The kernel</h2><p>With no known outliers to search by, the distances between "
            f"neighbouring rows set λ = {detector.gamma_:.3g}, and ν is {detector.nu_:.3g}.</p>"
        )
    costs = detector.history_.costs
    flat = np.ptp(costs[np.isfinite(costs)]) < FLAT
    remark = " All did about equally well, so the choice matters little." if flat else ""
    return "<h2>The search</h2>" + page.figure(
        report_figures.search_figure(detector),
        "The candidates in the plane of gamma and nu, with a star on the chosen one.",
        f"A swarm tried {len(detector.history_):,} candidates within the dotted bounds, and chose "
        f"λ = {detector.gamma_:.3g} and ν = {detector.nu_:.3g}. A low cost means that held-out "
        f"normal rows score above the known outliers.{remark}",
    )


def _data(fit: Fit) -> str:
    data, weights = fit.training, getattr(fit.detector, "feature_weights_", np.ones(1))
    used = list(fit.features)
    if not np.allclose(weights, 1):
        used = [f"{used[j]} (weight {weights[j]:.2g})" for j in np.argsort(-weights, kind="stable")]
    count, names = f"Used {counted(len(used), 'column')}", escape(", ".join(used))
    parts = [
        "<h2>Columns and rows</h2>",
        page.folded(count, f"<p>{names}.</p>")
        if len(used) > MOST_COLUMNS
        else f"<p>{count}: {names}.</p>",
        page.table(("Column", "Why it was not used"), data.unused.items()) if data.unused else "",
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
