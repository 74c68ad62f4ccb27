"""The report's three figures."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, PercentFormatter
from sklearn.metrics import roc_curve

from pocs._checks import Floats
from pocs.app.model import Detector
from pocs.detector import OneClassDetector
from pocs.viz.style import GBEST, INK, MUTED, OUTLIER, TARGET, subplots

SIZE = (4.6, 3.4)  # small enough that its text can be read on a phone


def scores_figure(detector: Detector, outliers: Floats) -> Figure:
    """Histograms of the held-out scores and the known outliers', with the threshold."""
    normal, threshold = detector.reference_scores_, detector.offset_
    high = max(normal.max(), outliers.max(initial=-np.inf))
    # One wild row would squeeze all the rest into a single bar.
    lowest = min(normal.min(), outliers.min(initial=np.inf))
    low = max(lowest, threshold - 3 * (high - threshold))
    bins = np.linspace(min(low, high - 1e-6), high, 36)
    figure, axes = subplots(size=SIZE)
    for scores, colour, name in ((normal, TARGET, "normal"), (outliers, OUTLIER, "outliers")):
        if len(scores):
            weights = np.full(len(scores), 1 / len(scores))
            axes.hist(
                scores.clip(min=low), bins, weights=weights, color=colour, alpha=0.7, label=name
            )
    axes.axvline(threshold, color=INK, linestyle="--", label="threshold")
    clipped = " (lower ones join the first bar)" if low > lowest else ""
    axes.set(xlabel=f"score{clipped}", ylabel="share of rows")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.legend(loc="outside upper center", ncols=3)
    return figure


def search_figure(detector: OneClassDetector) -> Figure:
    """Every candidate's λ and ν, shaded by cost, within the bounds of the search."""
    history, ((left, right), (bottom, top)) = detector.history_, detector.bounds_[:2]
    figure, axes = subplots(size=SIZE)
    axes.fill(
        [left, right, right, left], [bottom, bottom, top, top], fill=False, color=MUTED, ls=":"
    )
    gamma, nu = history.positions[:, :2].T
    dots = axes.scatter(gamma, nu, c=history.costs, cmap="Greys", edgecolors=INK, linewidths=0.6)
    axes.plot(detector.gamma_, detector.nu_, "*", color=GBEST, markersize=16, label="chosen")
    axes.set(xscale="log", xlabel="λ (gamma)", ylabel="ν")
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter(NullFormatter())
    figure.colorbar(dots, label="cost (lower is better)")
    figure.legend(loc="outside upper center")
    return figure


def roc_figure(detector: Detector, outliers: Floats) -> Figure:
    """Detections against false alarms, for every threshold."""
    normal, threshold = detector.reference_scores_, detector.offset_
    is_outlier = np.repeat([0, 1], [len(normal), len(outliers)])
    false_alarms, detections, _ = roc_curve(is_outlier, -np.concatenate([normal, outliers]))
    figure, axes = subplots(size=SIZE)
    axes.plot([0, 1], [0, 1], ":", color=MUTED, label="chance")
    axes.plot(false_alarms, detections, color=OUTLIER)
    chosen = np.mean(normal < threshold), np.mean(outliers < threshold)
    axes.plot(*chosen, "o", color=INK, label="threshold")
    axes.set(xlabel="normal rows that raise an alarm", ylabel="outliers detected")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="lower right")
    return figure
