"""One bandwidth for each column, learned from known outliers.

A column's *log weight* is log₁₀ of its gamma relative to the other columns'. Their mean is zero.
"""

import numpy as np
from scipy.special import expit

from pocs._checks import Floats
from pocs.calibration.surrogates import neighbours
from pocs.detector.members import Bumps
from pocs.search import minimize

MAX_CHANGE = 1.5  # how far the swarm may move a log weight from the first guess
PENALTY = 0.05
FIT_ROWS, JUDGE_ROWS = 200, 100


def relative_gammas(log_weights: Floats, rows: Floats) -> Floats:
    """The weights, scaled so that `rows` keep the total variance that they had."""
    weights, variances = 10**log_weights, rows.var(axis=0)
    return weights * variances.sum() / (variances @ weights) if variances.any() else weights


def first_guess(rows: Floats, outliers: Floats) -> Floats:
    """Favour the columns in which outliers differ from their nearest normal rows unusually much."""
    k = min(3, len(rows) - 1)
    usual = np.mean((rows[:, None] - rows[neighbours(rows, rows, k + 1)[:, 1:]]) ** 2, axis=(0, 1))
    theirs = np.mean((outliers[:, None] - rows[neighbours(outliers, rows, k)]) ** 2, axis=(0, 1))
    floor = 0.05 * usual.mean() or 1.0  # so that a column which hardly varies cannot take over
    log_weights = np.log10((theirs + floor) / (usual + floor))
    return log_weights - log_weights.mean()


def refinement(rows: Floats, outliers: Floats, guess: Floats, seed: int) -> Floats:
    """What a swarm adds to the `guess`, to rank the outliers below held-out normal rows."""
    n = min(JUDGE_ROWS, len(rows) // 3)
    judged, train = np.vstack([rows[:n], outliers]), rows[n : n + FIT_ROWS]
    scale = 1 / (train.var(axis=0).sum() or 1.0)

    def cost(position: Floats) -> float:
        log_multiple, change = position[0], position[1:]
        gammas = 10**log_multiple * scale * relative_gammas(guess + change, train)
        scores = Bumps.fit(train, gammas, nu=0.3).log_scores(judged)
        # 1 - AUC with its steps smoothed: a few outliers would leave the swarm on a plateau.
        softness = np.ptp(np.quantile(scores[:n], [0.25, 0.75])) / 4 + 1e-9
        misranked = expit((scores[n:] - scores[:n, None]) / softness).mean()
        return float(np.log(0.02 + misranked) + PENALTY * change.var())

    found = minimize(
        lambda positions: [cost(position) for position in positions],
        [(-0.5, 1.5)] + [(-MAX_CHANGE, MAX_CHANGE)] * len(guess),
        seed=seed,
        particles=16,
        generations=15,
        c1=2.05,
        c2=2.05,
        max_velocity=0.3,
        progress=False,
    )
    return found.x[1:] - found.x[1:].mean()
