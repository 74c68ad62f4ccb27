"""`review`: the events in some tables, and how a model did against their labels."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, TextIO

import numpy as np
import pandas as pd

from pocs.app.fitting import check_label, several
from pocs.app.model import Model
from pocs.app.scoring import FILE, Scoring, Sources
from pocs.app.spreadsheets import as_csv
from pocs.app.stretches import Recorder, Stretch, rule_of
from pocs.app.tables.cells import key, label_key
from pocs.app.tally import Tally
from pocs.app.wording import counted, listed, percent, quoted
from pocs.detector import Monitor
from pocs.detector.time_order.appraisal import Appraisal

MOMENTS = ("start", "end", "peak", "raised")
HEADS = ("event", *MOMENTS, "rows", "score", "top_columns", "start_line", "end_line")


@dataclass(frozen=True, eq=False)
class Review:
    """What a model made of some tables.

    Attributes
    ----------
    model : Model
        What scored them.
    threshold : float
        The score below which a row is an alarm.
    stretches : list
        For each table, its `scores`, `alarms`, `lines` and `events`.
    tally : Tally
        The counts of rows and alarms, and what was skipped or assumed in reading.
    appraisal : Appraisal or None
        If there were labels, the counts of false alarms, detections and delays.
    """

    model: Model
    threshold: float
    stretches: list[Stretch]
    tally: Tally
    appraisal: Appraisal | None

    @property
    def events(self) -> pd.DataFrame:
        """One row for each event, as `pocs score --events` lists them.

        `start`, `end`, `peak` and `raised` are times if the table has them, and otherwise lines.
        """
        rows: list[dict[str, Any]] = []
        for stretch in self.stretches:
            for event in stretch.events:
                blamed = zip(event.columns, event.shares, strict=True)
                rows.append({
                    "event": len(rows) + 1,
                    **{name: _moment(stretch, getattr(event, name)) for name in MOMENTS},
                    "rows": event.end - event.start + 1,
                    "score": event.score,
                    "top_columns": "; ".join(f"{name} ({share:.0%})" for name, share in blamed),
                    "start_line": stretch.lines[event.start],
                    "end_line": stretch.lines[event.end],
                    "fault": int(stretch.faulty[event.start : event.end + 1].any()),
                    FILE: stretch.table.name,
                })  # fmt: skip
        extra = {"fault": self.appraisal is not None, FILE: len(self.stretches) > 1}
        return pd.DataFrame(rows, columns=[*HEADS, *filter(extra.get, extra)])

    @property
    def in_time_order(self) -> bool:
        """Whether events mean something: for a monitor, or if alarms or labels come in runs."""
        lasting = (how := self.appraisal) and 0 < rule_of(
            self.model
        ).needed * how.faults <= how.faulty
        found = any(stretch.events for stretch in self.stretches)
        return bool(isinstance(self.model.detector, Monitor) or found or lasting)

    def findings(self, events: bool = False) -> list[str]:
        """Sentences on the labels, and on the events if they mean something or are asked for."""
        lines, how, events = [], self.appraisal, events or self.in_time_order
        if events:
            rule, count = rule_of(self.model), sum(len(each.events) for each in self.stretches)
            lines.append(
                f"Found {counted(count, 'event')}. One is raised when {rule.needed} of the last "
                f"{rule.window} rows are alarms."
            )
        if how and how.normal:
            rate = percent(how.false_alarms / how.normal)
            lines.append(
                f"False alarms: {how.false_alarms:,} of {counted(how.normal, 'normal row')} "
                f"({rate})."
            )
        if how and how.faulty:
            lines.append(
                f"Detected: {how.detected:,} of {counted(how.faulty, 'faulty row')} "
                f"({percent(how.detected / how.faulty)}), for an F1 of {how.f1:.2f}."
            )
        if how and events:
            lines.append(
                f"Events found {len(how.delays):,} of {counted(how.faults, 'fault')}, and "
                f"{counted(how.false_events, 'event')} touched none."
            )
        if how and events and how.delays:
            middle, longest = round(float(np.median(how.delays))), max(how.delays)
            delay = counted(middle, "row")
            delay += f" at the median, and {longest:,} at most" if how.delays[1:] else ""
            lines.append(f"Delay from a fault's start until its event was raised: {delay}.")
        return lines

    def summary(self, events: bool = False) -> str:
        """The tally and the findings. Pass `events` if those are listed in place of the rows."""
        tally = self.tally
        counts = tally.summary(f"see {tally.first_fault}") if events else tally.summary()
        return "\n".join([counts, *self.findings(events)])


def _moment(stretch: Stretch, row: int) -> Any:
    """The cell itself, so that a DataFrame's times stay times."""
    cell = stretch.times.iloc[row]
    return stretch.when(row) if pd.isna(cell) or isinstance(cell, str) else cell


def review(
    model: Model,
    source: Sources,
    *,
    label: str | None = None,
    normal: Any = None,
    false_discovery_rate: float | None = None,
    rows_to: TextIO | None = None,
) -> Review:
    """Score one table or a list of them, and keep what `write_report` and the events need.

    Each table is a fresh stretch. Print the result's `summary()`, or look at its `events`.

    Parameters
    ----------
    label : str, optional
        A column that says which rows are normal. It has no effect on the scores.
    normal : object or list, optional
        Its value or values on normal rows. A fault is an unbroken run of other values.
    false_discovery_rate : float, optional
        As for `score_table`.
    rows_to : open file, optional
        Gets what `write_scores` would write.
    """
    check_label(label, normal)
    if label is not None and key(label) in map(key, model.features):
        raise ValueError(
            f"the model uses {quoted(label)} as a feature, so it cannot be judged by it; "
            f"fit again with --ignore {quoted(label)}"
        )
    scoring, wanted = Scoring(model, source, false_discovery_rate), several(normal)
    keys = set(map(label_key, wanted))
    recorders = [Recorder(model, table, label, keys) for table in scoring.tables]
    for i, judged in enumerate(scoring):
        recorders[len(scoring.counts) - 1].add(judged, scoring.counts[-1].clock)
        if rows_to is not None:
            rows_to.write(as_csv(scoring.rows(judged), header=i == 0))
    stretches = [recorder.finish() for recorder in recorders]
    if label is None:
        return Review(model, scoring.threshold, stretches, scoring.tally, None)

    labels = sum((recorder.labels for recorder in recorders), Counter[str]())
    seen, found = set(map(label_key, labels)), listed(quoted(x) for x, _ in labels.most_common())
    if len(seen) > 1 and not seen & keys:  # with one label, it may be a file of nothing but faults
        raise ValueError(f"no row is labelled {listed(map(quoted, wanted))}; found {found}")
    scoring.notes += [
        f"No row is labelled {quoted(value)}; found {found}. Check --normal."
        for value in wanted
        if label_key(value) not in seen
    ]
    if unlabelled := sum(int((~stretch.labelled).sum()) for stretch in stretches):
        scoring.notes.append(f"Left {counted(unlabelled, 'row')} with no label out of the rates.")
    appraisal = sum((stretch.appraisal for stretch in stretches), Appraisal())
    return Review(model, scoring.threshold, stretches, scoring.tally, appraisal)
