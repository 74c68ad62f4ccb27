"""A review's report: the score over time, the events, and the readings behind each."""

from collections.abc import Sequence
from html import escape
from itertools import groupby
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pandas as pd

import pocs
from pocs._checks import Floats
from pocs.app import page
from pocs.app.batches import read_batches
from pocs.app.model import Model
from pocs.app.remarks import reading, remarks
from pocs.app.review_figure import stretch_figure
from pocs.app.reviewing import Review
from pocs.app.stretches import Stretch
from pocs.app.wording import counted, percent
from pocs.detector import Monitor
from pocs.detector.time_order.signals import unsmoothed
from pocs.viz.style import use_style

MOST_FIGURES, MOST_EVENTS, MOST_ALARMS = 24, 50, 20  # the last two are for each table
BENEATH = " Beneath are the columns most to blame for the events. Dotted lines mark a usual range."
MOST_SENSORS, MOST_READINGS = 3, 8  # that a figure draws, and that a row of the table shows


def review_html(review: Review) -> str:
    """The whole page."""
    stretches, detector = review.stretches, review.model.detector
    name = counted(len(stretches), "file") if stretches[1:] else Path(stretches[0].table.name).name
    notes = review.tally.notes
    sections = [_headline(review), *review_sections(review)]
    sections.append(f"<h2>Notes</h2>{page.bullets(notes)}" if notes else "")
    kind = "monitor" if isinstance(detector, Monitor) else "detector"
    footer = f"POCS {pocs.__version__}, a {kind} of {counted(detector.n_features_in_, 'column')}."
    return page.document(f"Alarms in {name}", sections, footer)


def _headline(review: Review) -> str:
    tally, several = review.tally, len(review.stretches) > 1
    lines = [*review.findings(), by_chance(review)]
    if tally.unscored:
        lines.append(f"Could not score {counted(tally.unscored, 'row')}; see {tally.first_fault}.")
    title = f"{counted(tally.alarms, 'alarm')} in {counted(tally.rows - tally.unscored, 'row')}"
    body = page.bullets(filter(None, lines)) + _cautions(tally.cautions)
    style = "verdict care" if tally.cautions else "verdict"
    box = f'<section class="{style}"><h2>{title}</h2>{body}</section>'
    return box + (_files(review) if several else "")


def _cautions(cautions: Sequence[str]) -> str:
    """The warnings as paragraphs, with their indented lines as lists."""
    body, lines = "", "\n".join(cautions).splitlines()
    for indented, run in groupby(lines, lambda line: line.startswith(" ")):
        said = list(run)
        body += page.bullets(said) if indented else f"<p>{page.prose(' '.join(said))}</p>"
    return body


def by_chance(review: Review) -> str:
    """A sentence on how many alarms mean nothing, if the model's own threshold was used."""
    detector, tally = review.model.detector, review.tally
    if review.threshold != detector.offset_:
        return ""
    rate = detector.rate_interval()[1]
    return (
        f"The model expects false alarms on {percent(rate)} of normal rows: about "
        f"{round(rate * (tally.rows - tally.unscored)):,} of these, if all were normal."
    )


def _files(review: Review) -> str:
    heads, rows = ["File", "Rows", "Alarms", "Events"], []
    for each in review.stretches:
        row = [each.table.name, f"{len(each.lines):,}", f"{each.alarms.sum():,}", len(each.events)]
        if review.appraisal is not None:
            how = each.appraisal
            row += [f"{len(how.delays)} of {how.faults}", how.false_events]
        rows.append(row)
    return _table(heads + ["Faults found", "False events"] * bool(review.appraisal), rows)


def review_sections(review: Review) -> list[str]:
    """For each table, its figure and its events or worst alarms. The worst tables get figures."""
    stretches, sections = review.stretches, []
    worst = sorted(stretches, key=lambda each: -each.alarms.mean())[:MOST_FIGURES]
    with mpl.rc_context():  # so that the caller's own figures keep their style
        use_style()
        for stretch in stretches:
            title = f"<h2>{escape(stretch.table.name)}</h2>" if stretches[1:] else ""
            sections.append(title + _stretch(review, stretch, drawn=stretch in worst))
    return sections


def _stretch(review: Review, stretch: Stretch, drawn: bool) -> str:
    model, is_monitor = review.model, isinstance(review.model.detector, Monitor)
    events = sorted(stretch.events, key=lambda event: event.score)[:MOST_EVENTS]
    order = np.argsort(stretch.scores, kind="stable")[: min(MOST_ALARMS, stretch.alarms.sum())]
    alarms = [] if is_monitor else order.tolist()
    blame = np.zeros(len(model.features))
    own = stretch.scores
    if isinstance(model.detector, Monitor):
        filled = np.asarray(pd.Series(own).ffill().fillna(0), float)
        own = unsmoothed(filled, model.detector.smoothing)
        own[np.isnan(stretch.scores)] = np.inf
    oddest = [e.start + int(np.nanargmin(own[e.start : e.end + 1])) for e in events]
    shares = {row: np.zeros(len(blame)) for row in oddest}
    for event, row in zip(events, oddest, strict=True):
        shares[row][list(map(model.features.index, event.columns))] = event.shares
        blame += shares[row] * (event.end - event.start + 1)
    sensors = [int(j) for j in np.argsort(-blame, kind="stable")[:MOST_SENSORS] if blame[j]]
    rows, series = _read_again(model, stretch, [*shares, *alarms], sensors)

    parts = []
    if drawn:
        parts.append(page.figure(
            stretch_figure(review, stretch, dict(zip(sensors, series.T, strict=True))),
            "The score of each row in order, with the threshold as a dashed line.",
            "A row is an alarm if it scores below the threshold."
            + BENEATH * bool(sensors),
        ))  # fmt: skip
    if events:
        parts.append(_heading("Events", len(events), len(stretch.events)))
        heads = "When", "Score", "Readings of its oddest row, with shares of the blame"
        body = [
            (_period(review, stretch, event.start, event.end), _score(event.score),
             remarks(model, rows[row], shares[row]))
            for event, row in zip(events, oddest, strict=True)
        ]  # fmt: skip
        parts.append(_table(heads, body))
    elif is_monitor:
        parts.append("<p>No run of alarms lasted long enough to be an event.</p>")
    if alarms:
        parts.append(_heading("Alarms", len(alarms), int(stretch.alarms.sum())))
        parts.append(_alarms(model, stretch, {i: rows[i] for i in alarms}))
    return "\n".join(parts)


def _read_again(
    model: Model, stretch: Stretch, wanted: list[int], sensors: list[int]
) -> tuple[dict[int, Floats], Floats]:
    """Some whole rows, and some whole columns. Keeping every cell would take too much memory."""
    rows, series, passed = dict[int, Floats](), [np.empty((0, len(sensors)))], 0
    for batch in read_batches(model, stretch.table)[1] if wanted else []:
        rows |= {i: batch.X[i - passed].copy() for i in wanted if 0 <= i - passed < len(batch.X)}
        series.append(np.where(batch.usable[:, None], batch.X[:, sensors], np.nan))
        passed += len(batch.X)
    return rows, np.vstack(series)[: len(stretch.lines)]  # a live log may have grown


def _heading(what: str, shown: int, count: int) -> str:
    return f"<h3>{what}, worst first{f' ({shown} of {count:,})' if shown < count else ''}</h3>"


def _period(review: Review, stretch: Stretch, start: int, end: int) -> list[str]:
    place = stretch.table.records.place
    lines = [stretch.when(start), f"to {stretch.when(end)}"] if stretch.clock else []
    lines.append(f"{place}s {stretch.lines[start]} to {stretch.lines[end]}")
    if review.appraisal is not None:
        lines.append("a labelled fault" if stretch.faulty[start : end + 1].any() else "no fault")
    return lines


def _alarms(model: Model, stretch: Stretch, rows: dict[int, Floats]) -> str:
    parts = model.detector.contributions(model.rows(np.array([*rows.values()])))
    shares, body = parts / parts.sum(axis=1, keepdims=True).clip(min=1e-300), []
    for (i, row), share in zip(rows.items(), shares, strict=True):
        shown = sorted(np.argsort(-share, kind="stable")[:MOST_READINGS])
        readings = ", ".join(f"{model.features[j]} {reading(model, row, j)}" for j in shown)
        readings += ", …" * (len(shown) < len(row))
        readings = f"{stretch.when(i)}: {readings}" if stretch.clock else readings
        score = _score(stretch.scores[i])
        body.append([stretch.lines[i], score, readings, remarks(model, row, share)])
    heads = stretch.table.records.place.capitalize(), "Score", "Readings", "Reason"
    return _table(heads, body)


def _table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """A table whose first two columns do not wrap, and which scrolls on a narrow screen."""
    return f'<div class="alarms" tabindex="0">{page.table(heads, rows)}</div>'


def _score(score: float) -> str:
    return f"{float(f'{score:.3g}'):g}"
