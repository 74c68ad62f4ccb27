"""The figure of one table's scores, above the columns behind its events."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from pocs._checks import Bools, Floats, Ints
from pocs.app.reviewing import Review
from pocs.app.stretches import Stretch
from pocs.detector import Monitor
from pocs.detector.time_order.appraisal import runs
from pocs.viz.style import INK, MUTED, OUTLIER, TARGET, subplots

POINTS = 2000  # a longer line is drawn through the extremes of so many pieces
DEPTH = 12  # times the threshold, below which a score makes the axis logarithmic


def stretch_figure(review: Review, stretch: Stretch, sensors: dict[int, Floats]) -> Figure:
    """`sensors` holds the values of some features, by their positions."""
    model, ratios = review.model, [2.2] + [1] * len(sensors)
    size = 6.4, 1 + sum(ratios)
    figure, grid = subplots(
        len(ratios), size=size, sharex=True, squeeze=False, height_ratios=ratios
    )
    top, *below = grid[:, 0]
    _scores(top, review, stretch)
    for axes, (j, values) in zip(below, sensors.items(), strict=True):
        axes.plot(*_thinned(values.clip(-1e100, 1e100)), color=INK, linewidth=0.7)
        if model.ranges is not None and j not in model.limits:
            for usual in model.ranges[1:3, j]:
                axes.axhline(usual, color=TARGET, linestyle=":", linewidth=1)
        axes.set_title(model.features[j][:60], loc="left", size="small", parse_math=False)
        axes.yaxis.set_major_locator(MaxNLocator(3))
        axes.ticklabel_format(axis="y", useOffset=False)

    in_event = np.zeros(len(stretch.lines), bool)
    for event in stretch.events:
        in_event[event.start : event.end + 1] = True
    for axes in grid[:, 0]:
        _band(
            axes,
            in_event,
            (0, 1),
            facecolor=(OUTLIER, 0.15),
            edgecolor=(OUTLIER, 0.6),
            label="event" * (axes is top),
        )
    _band(top, stretch.faulty, (0.96, 0.04), color=MUTED, label="labelled fault")
    _time_axis(grid[-1, 0], stretch)
    figure.legend(loc="outside upper center", ncols=5, fontsize="small")
    return figure


def _scores(axes: Axes, review: Review, stretch: Stretch) -> None:
    detector = review.model.detector
    rows, scores = _thinned(stretch.scores.clip(min=-1e100))
    if isinstance(detector, Monitor):
        axes.plot(rows, scores, color=TARGET, linewidth=0.9, label="score")
    else:
        alarms = scores < review.threshold
        axes.plot(rows[~alarms], scores[~alarms], ".", color=TARGET, markersize=3, label="normal")
        axes.plot(rows[alarms], scores[alarms], ".", color=OUTLIER, markersize=6, label="alarm")
    if np.isfinite(review.threshold):
        axes.axhline(review.threshold, color=INK, linestyle="--", linewidth=1, label="threshold")
    reach = max(1, abs(detector.offset_))
    if (scores < -DEPTH * reach).any():  # one wild row would squeeze the rest into a line
        axes.set_yscale("symlog", linthresh=reach)
        axes.yaxis.set_major_formatter("{x:g}")
    axes.set_ylabel("score")
    axes.margins(y=0.1)


def _thinned(values: Floats) -> tuple[Ints, Floats]:
    """Enough rows to draw every peak and trough."""
    size = -(-len(values) // POINTS)
    pieces = np.pad(values, (0, -len(values) % size), "edge").reshape(-1, size)
    ends = np.nan_to_num(pieces, nan=np.inf).argmin(1), np.nan_to_num(pieces, nan=-np.inf).argmax(1)
    rows = np.unique(np.add(ends, size * np.arange(len(pieces))))
    return rows, values[rows]


def _band(axes: Axes, marks: Bools, height: tuple[float, float], **style: Any) -> None:
    if spans := [(first - 0.5, last - first + 1) for first, last in runs(marks).tolist()]:
        axes.broken_barh(spans, height, transform=axes.get_xaxis_transform(), lw=0.5, **style)


def _time_axis(axes: Axes, stretch: Stretch) -> None:
    count = len(stretch.lines)
    ticks = np.unique(np.linspace(0, count - 1, 4 if stretch.clock else 6).round().astype(int))
    labels = [stretch.when(row)[:25].replace(" ", "\n", 1) for row in ticks]
    axes.set_xticks(ticks, labels, size="small", parse_math=False)
    axes.set_xlim(-0.5 - count / 100, count - 0.5 + count / 100)
    axes.set_xlabel((stretch.clock or stretch.table.records.place)[:60], parse_math=False)
