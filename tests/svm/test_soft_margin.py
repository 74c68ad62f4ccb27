from dataclasses import replace

import cvxpy
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.svm import SVC

import pocs
from pocs import RBF, Linear, Polynomial, datasets, solve_soft_margin

KERNELS = [
    (Linear(), {"kernel": "linear"}),
    (RBF(0.4), {"gamma": 0.4}),
    (Polynomial(2, 1), {"kernel": "poly", "degree": 2, "coef0": 1, "gamma": 1}),
]


@pytest.mark.parametrize(("kernel", "settings"), KERNELS)
@pytest.mark.parametrize("C", [0.003, 0.1, 2])
def test_matches_svc(solver, kernel, settings, C):
    X, y = datasets.gaussian_clusters(81, distance=2)
    oracle = SVC(C=C, tol=1e-10, **settings).fit(X, y)
    model = solve_soft_margin(X, y, C, kernel, solver)
    # libsvm's single-precision kernel sets this floor; the next test is tighter.
    assert_allclose(model.decision_function(X), oracle.decision_function(X), atol=2e-4)
    assert model.bias == pytest.approx(oracle.intercept_[0], abs=2e-4)
    assert_array_equal(model.predict(X), oracle.predict(X))
    assert_allclose(kernel(X) @ (model.alpha * y) + model.bias, model.decision_function(X))


@given(st.integers(0, 999), st.integers(2, 60), st.floats(-3, 3), st.sampled_from(KERNELS))
def test_smo_and_cvxpy_agree_and_are_optimal(seed, rows, log_C, kernel):
    X, y = datasets.gaussian_clusters(rows, seed=seed)
    ours, theirs = (solve_soft_margin(X, y, 10**log_C, kernel[0], s) for s in ("smo", "cvxpy"))
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-5)
    report = pocs.kkt_report(ours, X, y)
    assert report.satisfied(1e-7)
    assert report.primal == pytest.approx(ours.objective, rel=1e-5)


def one_against_the_rest(data):
    return data.data, np.where(data.target == 1, 1, -1)


@pytest.mark.parametrize(
    ("data", "C"),
    [
        (one_against_the_rest(load_wine()), 1),
        (one_against_the_rest(load_wine()), 100),
        (one_against_the_rest(load_breast_cancer()), 1),
        (datasets.gaussian_clusters(80, 1.5), 1e6),
    ],
)
def test_cvxpy_solves_duals_whose_coefficients_grow_large(data, C):
    ours, theirs = (solve_soft_margin(*data, C, solver=name) for name in ("smo", "cvxpy"))
    assert theirs.objective == pytest.approx(ours.objective, rel=1e-6)
    assert_allclose(theirs.decision_function(data[0]), ours.decision_function(data[0]), atol=1e-3)


def test_an_inaccurate_answer_from_cvxpy_is_not_converged(monkeypatch):
    X, y = datasets.gaussian_clusters()
    assert solve_soft_margin(X, y, 1, solver="cvxpy").converged
    monkeypatch.setattr(cvxpy.Problem, "status", cvxpy.OPTIMAL_INACCURATE)
    with pytest.warns(pocs.SolverWarning, match="cvxpy stopped short"):
        assert not solve_soft_margin(X, y, 1, solver="cvxpy").converged


def test_two_rows_in_closed_form(solver):
    model = solve_soft_margin([[1, 0], [3, 0]], [-1, 1], 1e6, solver=solver)
    assert_allclose([*model.w, model.bias, *model.alpha], [1, 0, -2, 0.5, 0.5], atol=1e-6)


@pytest.mark.parametrize(("C", "error"), [(10_000, 0.27), (0.01, 0.26)])
def test_the_published_training_errors_on_the_mixture(C, error):
    data = datasets.mixture()
    model = solve_soft_margin(data.X, data.y, C)
    assert np.mean(model.predict(data.X) != data.y) == pytest.approx(error)


@pytest.mark.parametrize("kernel", [Linear(), RBF(0.5)])
def test_a_large_offset_changes_no_label(solver, kernel):
    X, y = datasets.gaussian_clusters()
    near, far = (solve_soft_margin(Z, y, 1, kernel, solver).predict(Z) for Z in (X, X + 1.7e9))
    assert_array_equal(near, far)


def test_equal_rows_go_to_the_majority(solver):
    model = solve_soft_margin(np.ones((5, 2)), [-1, -1, -1, 1, 1], 1, solver=solver)
    assert model.bias == pytest.approx(-1, abs=1e-6)


@pytest.mark.parametrize(
    ("y", "C", "message"),
    [
        ([1, 1, 1], 1, r"y holds only one class \(\+1\)"),
        ([1, -1], 1, "y has 2 values for 3 rows"),
        ([0, 1, 1], 1, r"y must hold only -1 and \+1, got 0"),
        ([1, -1, 1], 0, "C must be positive, got 0"),
        ([1, -1, 1], -2, "C must be positive, got -2"),
        ([1, -1, 1], np.inf, "C must be a finite number, got inf"),
    ],
)
def test_bad_input_names_the_cause(y, C, message):
    with pytest.raises(ValueError, match=message):
        solve_soft_margin(np.eye(3), y, C)


def test_the_kkt_report_sorts_rows_and_catches_a_wrong_bias():
    X, y = [[-3.0], [-1.0], [1.0], [3.0], [0.5]], [-1, -1, 1, 1, -1]
    model = solve_soft_margin(X, y, 1)
    report = pocs.kkt_report(model, X, y)
    assert report.satisfied() and report.cases[0] == "zero" and report.cases[4] == "capped"
    assert sum(report.counts.values()) == 5 and "duality gap" in str(report)

    wrong = pocs.kkt_report(replace(model, _offset=model._offset + 0.9), X, y)
    assert not wrong.satisfied() and wrong.gap > 0.01
    with pytest.raises(ValueError, match="y is needed"):
        pocs.kkt_report(model, X)
