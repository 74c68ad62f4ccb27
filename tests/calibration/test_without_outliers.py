import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pocs import calibrate, datasets
from pocs.calibration import surrogates

LABEL_FREE = [
    "artificial_outliers",
    "artificial_auc",
    "consistency",
    "data_shifting",
    "kernel_variance",
]


def calibrated(objective, **options):
    train, tune = datasets.ring(150, 0), datasets.ring(150, 1)
    settings = {"log_gamma": True, "nu_range": (0.05, 0.05), "axes": [25, 1]} | options
    return calibrate(train, tune, objective=objective, search="grid", **settings)


@pytest.mark.parametrize("objective", LABEL_FREE)
def test_each_rejects_the_hole_that_the_papers_fitness_accepts(objective):
    assert calibrated(objective).model.predict([[0, 0]]) == -1
    assert calibrated("positive_rate").model.predict([[0, 0]]) == 1


def test_near_and_far_in_closed_form():
    # At the corners of a square, exp(-gamma) - exp(-2 gamma) peaks at gamma = ln 2.
    square = [[0, 0], [0, 1], [1, 0], [1, 1]]
    found = calibrate(square, square, objective="near_and_far", log_gamma=True)
    assert found.gamma == pytest.approx(np.log(2), rel=1e-3)


def test_surrogates_have_their_stated_shapes(X):
    X = X @ [[2, 1], [0, 1]] + 5
    wide = surrogates.wide_gaussian(X, 20_000)
    assert_allclose(np.cov(wide.T), 1.5**2 * np.cov(X.T), rtol=0.05)
    radii = np.linalg.norm(surrogates.uniform_ball(X, 20_000) - X.mean(axis=0), axis=1)
    reach = 1.1 * np.linalg.norm(X - X.mean(axis=0), axis=1).max()
    assert radii.max() <= reach and np.mean(radii < reach / 2) == pytest.approx(0.25, abs=0.01)


def test_shifting_moves_edges_out_and_all_rows_in(X):
    targets, outliers = surrogates.shifted_rows(np.vstack([X, X]))
    radius = [np.linalg.norm(rows, axis=1).mean() for rows in (targets, X, outliers)]
    assert len(targets) == 200 and radius[0] < radius[1] < radius[2] / 2


def test_neighbours_are_nearest_first(X):
    distances = np.linalg.norm(X[:20, None] - X[20:], axis=2)
    assert_array_equal(surrogates.neighbours(X[:20], X[20:], 4), distances.argsort()[:, :4])
    assert surrogates.neighbours(X, X[:3], 1).shape == (200, 1)
    assert surrogates.neighbours(X, X[:3], 5).shape == (200, 3)


def test_rounding_does_not_rank_the_rows_that_a_narrow_kernel_cannot_reach():
    train, tune = np.random.default_rng(0).normal(size=(2, 100, 20))
    settings = {"gamma_range": (0.01, 10), "log_gamma": True, "axes": [12, 2]}
    costs, reordered = (
        calibrate(rows, tune, 1.3 * tune, "auc", "grid", **settings).history.costs
        for rows in (train, train[::-1])
    )
    assert_allclose(costs, reordered, atol=1e-3)
    assert costs[0] < 0.2 and costs[-1] == 0.5
