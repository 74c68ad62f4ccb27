"""`Monitor` beside the usual monitors of a process, on a simulated plant and a real pump rig.

    python -m benchmarks.monitoring [--plant FOLDER] [--rig FOLDER]

The plant's FOLDER has Braatz's d00.dat, d00_te.dat, d01_te.dat and so on. Without it, the four
faults that ship are used. The rig's has the CSV files of one of SKAB's experiments.
"""

import argparse
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.signal import lfilter
from sklearn.covariance import EmpiricalCovariance
from sklearn.decomposition import PCA
from threadpoolctl import threadpool_limits

import pocs
from benchmarks.hard_cases import FAULT_STARTS, plant_runs
from benchmarks.timing import median, report
from pocs._checks import Bools, Floats
from pocs.datasets.splits import standardiser
from pocs.detector.thresholds import threshold
from pocs.detector.time_order.appraisal import Appraisal, appraise
from pocs.detector.time_order.events import NEEDED, PAUSE, WINDOW, Persistence
from pocs.detector.time_order.scorer import Scale

RATE, FOLDS, RIG_TRAINS = 0.01, 5, 400
DESIGN = {1, 3, 4, 5, 7, 10, 11, 13, 15, 16, 17}  # the faults that the monitor was tuned on

Alarm = Callable[[Floats], Bools]
Statistics = Callable[[Floats, Floats], Floats]  # (training rows, rows) -> a column for each


def t2_and_q(train: Floats, X: Floats) -> Floats:
    """Distances within and from the principal components that hold 90% of the variance."""
    pca = PCA(0.9, svd_solver="full").fit(train)
    inside = pca.transform(X)
    outside = X - pca.inverse_transform(inside)
    return -np.c_[(inside**2 / pca.explained_variance_).sum(axis=1), (outside**2).sum(axis=1)]


def mahalanobis(train: Floats, X: Floats) -> Floats:
    return -EmpiricalCovariance().fit(train).mahalanobis(X)[:, None]


def held_out(statistics: Statistics, train: Floats) -> Floats:
    folds = np.array_split(np.arange(len(train)), FOLDS)
    return np.vstack([statistics(np.delete(train, own, 0), train[own]) for own in folds])


def chart(statistics: Statistics, prepare: Callable[[Floats], Floats], train: Floats) -> Alarm:
    """A control chart. Its limits come from consecutive folds, and share the rate equally."""
    rows = prepare(train)
    held = held_out(statistics, rows)
    limits = [threshold(column, RATE / held.shape[1]) for column in held.T]
    return lambda X: np.asarray((statistics(rows, prepare(X)) < limits).any(axis=1))


def smoothed(X: Floats) -> Floats:
    return lfilter([0.2], [1, -0.8], X, axis=0)


def lagged(X: Floats) -> Floats:
    """Each row beside the two before it."""
    padded = np.vstack([X[:1], X[:1], X])
    return np.hstack([padded[2:], padded[1:-1], padded[:-2]])


def without_the_svm(monitor: pocs.Monitor, train: Floats) -> Alarm:
    """The monitor's own signals and smoothing, scored by Mahalanobis distance."""
    drift, signals = monitor.scorer_.drift, monitor.scorer_.signals

    def prepare(X: Floats) -> Floats:
        return signals(drift.watched(X, drift.start())[0], signals.start())[0]

    rows = prepare(train)
    scale = Scale.fit(held := held_out(mahalanobis, rows)[:, 0])
    limit = threshold(smoothed(scale(held)), RATE)
    return lambda X: smoothed(scale(mahalanobis(rows, prepare(X))[:, 0])) < limit


def methods(train: Floats) -> dict[str, Alarm]:
    """Each method, fitted."""
    scale, monitor = standardiser(train), pocs.Monitor(RATE).fit(train)
    detector = pocs.OneClassDetector(RATE, folds="consecutive").fit(train)
    drifts = np.isin(np.arange(train.shape[1]), list(monitor.drifting_))

    def changes(X: Floats) -> Floats:
        return np.where(drifts, np.diff(X, axis=0, prepend=X[:1]), X)

    rescale = standardiser(changes(train))
    return {
        "Monitor": lambda X: monitor.predict(X) < 0,
        "Mahalanobis for its SVM": without_the_svm(monitor, train),
        "smoothed Mahalanobis, differenced": chart(
            mahalanobis, lambda X: smoothed(rescale(changes(X))), train
        ),
        "smoothed Mahalanobis": chart(mahalanobis, lambda X: smoothed(scale(X)), train),
        "dynamic PCA": chart(t2_and_q, lambda X: lagged(scale(X)), train),
        "PCA": chart(t2_and_q, scale, train),
        "OneClassDetector": lambda X: detector.predict(X) < 0,
    }


def appraised(alarms: Bools, faulty: Bools) -> Appraisal:
    """Every method's alarms become events by the same rule."""
    rule = Persistence(NEEDED, WINDOW, PAUSE, [0])
    events = rule.update(-alarms.astype(float), alarms, np.ones((len(alarms), 1)))
    return appraise(alarms, events + ([rule.event] if rule.event else []), faulty)


def compared(results: dict[str, list[Appraisal]]) -> dict[str, dict[str, float]]:
    """One line for each method. The lead is the monitor's, in each run's share detected."""
    shares = {
        name: np.array([run.detected / run.faulty for run in runs])
        for name, runs in results.items()
    }
    lines = {}
    for name, runs in results.items():
        whole, lead = sum(runs, Appraisal()), shares["Monitor"] - shares[name]
        lines[name] = {
            "detected": whole.detected / whole.faulty,
            "lead": lead.mean(),
            "±": lead.std(ddof=1) / np.sqrt(len(lead)),
            "false alarms": whole.false_alarms / whole.normal,
            "F1": whole.f1,
            "faults found": len(whole.delays),
            "false events": whole.false_events,
            "median delay": float(np.median(whole.delays)) if whole.delays else np.nan,
        }
    return lines


def plant(runs: dict[str, Floats]) -> None:
    """False alarms and false events are those of the second normal run."""
    fitted, later = methods(runs["d00"].astype(float)), runs["d00_te"].astype(float)
    faults = {int(name[1:3]): run.astype(float) for name, run in runs.items() if name[1:3] != "00"}
    for group, numbers in (
        ("untouched", faults.keys() - DESIGN),
        ("design", faults.keys() & DESIGN),
    ):
        if not numbers:
            continue
        lines = compared({
            name: [
                appraised(alarm(faults[n]), np.arange(len(faults[n])) >= FAULT_STARTS)
                for n in sorted(numbers)
            ]
            for name, alarm in fitted.items()
        })  # fmt: skip
        for name, line in lines.items():
            normal = appraised(fitted[name](later), np.zeros(len(later), bool))
            line["before the faults"] = line.pop("false alarms")
            line["false alarms"] = normal.false_alarms / normal.normal
            line["false events"] = normal.false_events
            del line["F1"]
        report(f"The plant's {group} faults: {sorted(numbers)}", lines)


def rig_runs(folder: Path) -> list[tuple[Floats, Floats, Bools]]:
    """For each file: its first rows, the rest, and which of those are labelled as faulty."""
    runs = []
    for path in sorted(folder.glob("*.csv")):
        table = pd.read_csv(path, sep=";")
        X = table.drop(columns=["datetime", "anomaly", "changepoint"]).to_numpy(float)
        runs.append((X[:RIG_TRAINS], X[RIG_TRAINS:], table["anomaly"].to_numpy()[RIG_TRAINS:] > 0))
    return runs


def rig(folder: Path) -> None:
    """Each file has its own model, and the rows after those that trained it are pooled."""
    results: dict[str, list[Appraisal]] = {}
    for train, later, faulty in (runs := rig_runs(folder)):
        for name, alarm in (
            methods(train) | {"always ringing": lambda X: X[:, 0] < np.inf}
        ).items():
            results.setdefault(name, []).append(appraised(alarm(later), faulty))
    report(f"The rig's {len(runs)} runs", compared(results))


def made_up() -> None:
    """False alarms on made-up normal logs: 500 rows train and 2,000 test, for each of 20 seeds."""
    lines = {}
    for memory in (0, 0.8, 0.95, 1):
        for width in (5, 30):
            rates = []
            for seed in range(20):
                noise = np.random.default_rng(seed).normal(size=(2500, width))
                X = lfilter([1], [1, -memory], noise, axis=0)
                rates.append(np.mean(pocs.Monitor(RATE).fit(X[:500]).predict(X[500:]) < 0))
            lines[memory, width] = {"mean": float(np.mean(rates)), "worst": float(max(rates))}
    report(made_up.__doc__, lines)


def speed(runs: dict[str, Floats]) -> None:
    """Seconds to fit on the plant, and to score 96,000 rows, beside dynamic PCA."""
    train, X = runs["d00"].astype(float), np.tile(runs["d00_te"], (100, 1)).astype(float)
    scale = standardiser(train)

    def dynamic() -> Alarm:
        return chart(t2_and_q, lambda rows: lagged(scale(rows)), train)

    monitor, rival = pocs.Monitor(RATE).fit(train), dynamic()
    times = {
        "fit": (median(lambda: pocs.Monitor(RATE).fit(train)), median(dynamic)),
        "score": (median(lambda: monitor.predict(X)), median(lambda: rival(X))),
    }
    lines = {job: {"Monitor": a, "dynamic PCA": b, "ratio": a / b} for job, (a, b) in times.items()}
    stream = monitor.stream()
    report(speed.__doc__, lines | {"one row": {"Monitor": median(lambda: stream.update(X[0]), 99)}})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plant", type=Path)
    parser.add_argument("--rig", type=Path)
    options = parser.parse_args()
    warnings.simplefilter("ignore", pocs.CalibrationWarning)
    with threadpool_limits(1):
        plant(runs := plant_runs(options.plant))
        if options.rig:
            rig(options.rig)
        made_up()
        speed(runs)


if __name__ == "__main__":
    main()
