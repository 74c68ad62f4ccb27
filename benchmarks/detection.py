"""How well `OneClassDetector` finds outliers in tables, beside its rivals.

    python -m benchmarks.detection [FOLDER] [--seeds 0 1 2] [--only clean parts hidden dirty known]

FOLDER holds ADBench's .npz files. Without it, the sets that ship with pocs are used. Every method
gets the same rows, and one configuration for all sets. Under each table are its means, and how far
the first column leads each other one, with the standard error of that lead over the sets.
"""

import argparse
import itertools
import warnings
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.ensemble import IsolationForest
from sklearn.neighbors import LocalOutlierFactor, NearestNeighbors

import pocs
from benchmarks.rivals import Scorer, rivals
from pocs._checks import Floats
from pocs.datasets.outlier_sets import Draw, OutlierSet
from pocs.datasets.splits import standardiser
from pocs.detector import feature_weights, trimming, views
from pocs.metrics import auc

Results = dict[str, dict[str, float]]  # by measure, and then by method
RATES = (0.01, 0.05, 0.1)


def fitted(draw: Draw, seed: int, known: bool = False, **settings: Any) -> pocs.OneClassDetector:
    detector = pocs.OneClassDetector(random_state=seed, **settings)
    return detector.fit(draw.train, outliers=draw.known_outliers if known else None)


def rankings(scorers: dict[str, Scorer], draw: Draw) -> Results:
    """AUC, and the share of the outliers that score below the lowest few normal test rows."""
    results: Results = defaultdict(dict)
    for name, score in scorers.items():
        normal, outliers = score(draw.test), score(draw.test_outliers)
        results["AUC"][name] = auc(normal, outliers)
        for rate in RATES[:2]:
            recall = np.mean(outliers < np.quantile(normal, rate))
            results[f"recall at {rate:.0%} false alarms"][name] = float(recall)
    return results


def alarms(detector: pocs.OneClassDetector, X: Floats, rate: float) -> float:
    return float(np.mean(detector.with_rate(rate).predict(X) < 0))


def clean(data: OutlierSet, seed: int) -> Results:
    """Only normal rows to train on."""
    draw = data.draw(seed)
    detector = fitted(draw, seed)
    results = rankings({"pocs": detector.score_samples} | rivals(draw.train, seed), draw)
    results["false alarms"] = {f"{r:.0%} asked": alarms(detector, draw.test, r) for r in RATES}
    return results


def parts(data: OutlierSet, seed: int) -> Results:
    """The detector, less one of its parts at a time."""
    draw = data.draw(seed)
    detector = fitted(draw, seed)
    local, whitened = detector.members_
    scorers: dict[str, Scorer] = {"pocs": detector.score_samples}
    scorers |= {"local alone": local.log_scores, "whitened alone": whitened.log_scores}
    with patch.multiple(views, NU=1.0, HIGHEST_NU=1.0):
        scorers["ν = 1"] = fitted(draw, seed).score_samples
    with patch.object(trimming, "ISOLATED", 0.0):
        scorers["no trimming"] = fitted(draw, seed).score_samples
    return rankings(scorers, draw)


def hidden(data: OutlierSet, seed: int) -> Results:
    """With 2% outliers hidden in the training rows. Alarms are at the detector's own threshold."""
    draw, unspoilt = data.draw(seed, hidden=0.02), data.draw(seed)
    told, untold = fitted(draw, seed, contamination=0.02), fitted(draw, seed)
    scorers = {"told": told.score_samples, "not told": untold.score_samples}
    with patch.object(trimming, "ISOLATED", 0.0):
        scorers["no trimming"] = fitted(draw, seed).score_samples
    results = {"AUC": rankings(scorers | rivals(draw.train, seed), draw)["AUC"]}
    cases = {"told": (told, draw), "not told": (untold, draw)}
    cases["none hidden"] = fitted(unspoilt, seed), unspoilt
    for rate, (what, rows) in itertools.product(RATES, WHICH_ROWS.items()):
        results[f"{what}, {rate:.0%} asked"] = {
            name: alarms(detector, rows(each), rate) for name, (detector, each) in cases.items()
        }
    return results


WHICH_ROWS: dict[str, Callable[[Draw], Floats]] = {
    "recall": lambda draw: draw.test_outliers,
    "false alarms": lambda draw: draw.test,
}


def dirty(data: OutlierSet, seed: int) -> Results:
    """Ranking 1,500 random rows of a set, outliers and all, with nothing else to go by."""
    rows = np.vstack([data.normal, data.outliers])
    chosen = np.random.default_rng(seed).permutation(len(rows))[:1500]
    X, odd = standardiser(rows[chosen])(rows[chosen]), chosen >= len(data.normal)
    told, untold = (pocs.OneClassDetector(random_state=seed, contamination=c) for c in (0.1, 0))
    scores = {
        "told 10%": told.fit(X).held_out_scores_,
        "not told": untold.fit(X).held_out_scores_,
        "forest": IsolationForest(random_state=seed).fit(X).score_samples(X),
        "5-NN": -NearestNeighbors(n_neighbors=5).fit(X).kneighbors()[0].mean(axis=1),
        "LOF": LocalOutlierFactor().fit(X).negative_outlier_factor_,
    }
    scores |= {
        n: score(X) for n, score in rivals(X, seed).items() if n in ("Mahalanobis", "limits")
    }
    return {"AUC": {n: auc(s[~odd], s[odd]) if odd.any() else np.nan for n, s in scores.items()}}


def known(data: OutlierSet, seed: int) -> Results:
    """With min(30, half) of the outliers known, and kept out of the test."""
    draw = data.draw(seed, known=30)
    detectors = {"swarm": fitted(draw, seed, True), "rule": fitted(draw, seed)}
    widths = {
        "per feature": fitted(draw, seed, True, per_feature=True),
        "swarm": detectors["swarm"],
    }
    with patch.object(feature_weights, "refinement", lambda rows, *_: np.zeros(rows.shape[1])):
        widths["unrefined"] = fitted(draw, seed, True, per_feature=True)
    return {
        f"AUC, {what}": rankings({n: d.score_samples for n, d in each.items()}, draw)["AUC"]
        for what, each in (("one width", detectors), ("a width for each column", widths))
    } | {"false alarms, 5% asked": {n: alarms(d, draw.test, 0.05) for n, d in widths.items()}}


def _quietly(experiment: Callable[..., Results], data: OutlierSet, seed: int) -> Results:
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return experiment(data, seed)


def summarised(table: pd.DataFrame) -> str:
    """A table of sets, with its means, the first column's leads, and their standard errors."""
    leads = table.rsub(table.iloc[:, 0], axis=0)
    below = pd.DataFrame({"mean": table.mean(), "lead": leads.mean(), "±": leads.sem()}).T
    return pd.concat([table, below]).to_string(float_format="{:.4f}".format)


def main() -> None:
    experiments = {each.__name__: each for each in (clean, parts, hidden, dirty, known)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2])
    parser.add_argument("--only", nargs="+", choices=experiments, default=list(experiments))
    options = parser.parse_args()
    sources = sorted(options.folder.glob("*.npz")) if options.folder else pocs.datasets.OUTLIER_SETS
    if not sources:
        parser.error(f"{options.folder} holds no .npz files")

    jobs = list(itertools.product(map(pocs.datasets.outlier_set, sources), options.seeds))
    for experiment in map(experiments.__getitem__, options.only):
        results = Parallel(-1)(delayed(_quietly)(experiment, *job) for job in jobs)
        print(f"# {experiment.__doc__}", end="\n\n")
        for measure in results[0]:
            table = pd.DataFrame([each[measure] for each in results], [d.name for d, _ in jobs])
            print(measure, summarised(table.groupby(level=0).mean()), sep="\n", end="\n\n")


if __name__ == "__main__":
    main()
