"""`OneClassDetector` where one simple rival is very strong, and its speed beside neighbours.

    python -m benchmarks.hard_cases [--plant FILE] [--landsat FILE]

The plant's FILE is an .npz of Braatz's runs: d00, d00_te, and a d01_te and so on for each fault.
Without it, the four faults that ship are used. The other FILE is ADBench's.
"""

import argparse
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.covariance import EmpiricalCovariance

import pocs
from benchmarks.rivals import Scorer, neighbours, svm_log_score
from benchmarks.timing import median, report
from pocs._checks import Floats
from pocs.datasets.splits import standardiser
from pocs.detector.thresholds import threshold
from pocs.metrics import auc

FAULT_STARTS, RATE, SEEDS = 160, 0.01, range(3)


def plant_runs(path: Path | None) -> dict[str, Floats]:
    """From a folder of Braatz's files, of which d00.dat lies on its side; an .npz; or ours."""
    if path and path.is_dir():
        runs = {file.stem: np.loadtxt(file) for file in sorted(path.glob("d??_te.dat"))}
        return runs | {"d00": np.loadtxt(path / "d00.dat").T}
    if path:
        return dict(np.load(path))
    table = pocs.datasets.table("tennessee_eastman")
    return {str(name): run.drop(columns="run").to_numpy() for name, run in table.groupby("run")}


def plant(runs: dict[str, Floats]) -> None:
    """The plant, row by row. Recall is at 1% of the second normal run; alarms are with 1% asked."""
    scale = standardiser(runs["d00"].astype(float))
    train, later = scale(runs["d00"]), scale(runs["d00_te"])
    faulty = scale(np.vstack([run[FAULT_STARTS:] for n, run in runs.items() if "00" not in n]))

    def mahalanobis(rows: Floats, X: Floats) -> Floats:
        return -EmpiricalCovariance().fit(rows).mahalanobis(X)

    rows, n = {}, len(train)
    for folds, order in (
        ("consecutive", np.arange(n)),
        ("random", np.random.default_rng(0).permutation(n)),
    ):
        detector = pocs.OneClassDetector(RATE, folds=folds).fit(train)
        results = {
            "pocs": (
                detector.score_samples(later),
                detector.score_samples(faulty),
                detector.offset_,
            )
        }
        for name, score in (
            ("Mahalanobis", mahalanobis),
            ("5-NN", lambda rows, X: neighbours(rows)(X)),
            ("8 × scale", lambda rows, X: svm_log_score(rows, 8, 0.1)(X)),
        ):
            held = [score(np.delete(train, own, 0), train[own]) for own in np.split(order, 5)]
            results[name] = (
                score(train, later),
                score(train, faulty),
                threshold(np.hstack(held), RATE),
            )
        for name, (normal, faults, limit) in results.items():
            rows[folds, name] = {
                "recall": float(np.mean(faults < np.quantile(normal, RATE))),
                "false alarms": float(np.mean(normal < limit)),
                "faults caught": float(np.mean(faults < limit)),
            }
    report(plant.__doc__, rows)


def many_rows(sets: dict[tuple[str, int], tuple[Floats, Floats]]) -> None:
    """AUC with thousands of rows. Up to 2,000 other normal rows test, and all the outliers."""
    rows = {}
    for (name, count), (normal, outliers) in sets.items():
        aucs = []
        for seed in SEEDS:
            shuffled = np.random.default_rng(seed).permutation(normal)
            parts = shuffled[:count], shuffled[count : count + 2000], outliers
            train, *tests = map(standardiser(parts[0]), parts)
            detector = pocs.OneClassDetector(random_state=seed).fit(train)
            scorers: dict[str, Scorer] = {"pocs": detector.score_samples, "5-NN": neighbours(train)}
            scorers["8 × scale"] = svm_log_score(train, 8, 0.1)
            aucs.append({method: auc(*map(score, tests)) for method, score in scorers.items()})
        table = pd.DataFrame(aucs)
        for method, column in table.items():
            lead = table["pocs"] - column
            rows[name, count, method] = {"AUC": column.mean(), "lead": lead.mean(), "±": lead.sem()}
    report(many_rows.__doc__, rows)


def speed() -> None:
    """Seconds on Gaussian rows, with every library left to its default threads."""
    rng = np.random.default_rng(0)
    wide, train, new = (
        rng.normal(size=shape) for shape in ((400, 768), (2000, 100), (10_000, 100))
    )
    detector, rival = pocs.OneClassDetector().fit(train), neighbours(train)
    times = {
        "fit 400 × 768, beside scoring them by 5-NN": (
            median(lambda: pocs.OneClassDetector().fit(wide)),
            median(lambda: neighbours(wide)(wide)),
        ),
        "score 10,000 against 2,000 × 100": (
            median(lambda: detector.score_samples(new)),
            median(lambda: rival(new)),
        ),
    }
    report(
        speed.__doc__,
        {job: {"pocs": a, "5-NN": b, "ratio": a / b} for job, (a, b) in times.items()},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plant", type=Path)
    parser.add_argument("--landsat", type=Path)
    options = parser.parse_args()
    warnings.simplefilter("ignore", pocs.CalibrationWarning)
    plant(plant_runs(options.plant))
    letters = pocs.datasets.table("letter")
    odd = letters.pop("lettr").isin(["H", "Q", "S"]).to_numpy()
    X = letters.to_numpy(float)
    sets = {("letter", count): (X[~odd], X[odd]) for count in (5000, 15_000)}
    if options.landsat:
        landsat = pocs.datasets.outlier_set(options.landsat)
        sets["landsat", 4000] = landsat.normal, landsat.outliers
    many_rows(sets)
    speed()


if __name__ == "__main__":
    main()
