import tracemalloc
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.svm import OneClassSVM

from pocs import RBF, SolverWarning, datasets, solve_one_class
from pocs.svm import batches, sweep
from pocs.svm.screening import gamma_that_rejects_all
from pocs.svm.sweep import Sweep, kernel_at


@pytest.fixture(autouse=True)
def rationed_fallback(monkeypatch):
    """A sweep refits alone what its chains give up, which would hide broken chains from a test.

    On ill-conditioned rows they give up about one fit in a hundred, and rounding decides which.
    """
    real, decide, counts = sweep.fit_alone, Sweep._decide, Counter()

    def counted(self, candidates):
        counts["asked"] += len(candidates)
        return decide(self, candidates)

    def rationed(*arguments):
        counts["alone"] += 1
        assert counts["alone"] <= counts["asked"] / 10, "the chains gave up too often"
        return real(*arguments)

    monkeypatch.setattr(Sweep, "_decide", counted)
    monkeypatch.setattr(sweep, "fit_alone", rationed)
    return real


def scattered(count, seed=0):
    rng = np.random.default_rng(seed)
    return np.column_stack([10 ** rng.uniform(-4, 2, count), rng.uniform(0.01, 0.3, count)])


@pytest.mark.filterwarnings("ignore:Solver terminated early")  # libsvm, on Ripley's arc
@pytest.mark.parametrize("scaling", datasets.SCALINGS)
@pytest.mark.parametrize("name", ["diabetes", "vehicle", "ripley"])
def test_labels_match_a_tight_libsvm(name, scaling):
    data, candidates = datasets.split(name, scaling), scattered(40)
    inside = Sweep(data.train, data.tune).inside(candidates)
    compared = 0
    for (gamma, nu), ours in zip(candidates, inside, strict=True):
        oracle = OneClassSVM(gamma=gamma, nu=nu, tol=1e-8, max_iter=10**5).fit(data.train)
        values = oracle.decision_function(data.tune) / (nu * len(data.train))
        clear = np.abs(values) > 1e-6
        assert_array_equal(ours[clear], values[clear] > 0)
        compared += clear.sum()
    assert compared > inside.size / 3


@given(st.integers(0, 999), st.integers(1, 50), st.integers(1, 5), st.sampled_from([1e-6, 10]))
def test_sharing_work_changes_no_score(seed, rows, columns, cache_mb):
    rng = np.random.default_rng(seed)
    train, queries = rng.normal(size=(rows, columns)), rng.normal(size=(9, columns))
    gammas = rng.choice(10 ** rng.uniform(-5, 2, 4), 12)
    candidates = np.column_stack([gammas, rng.choice([1e-9, 0.02, 0.1, 0.25, 0.5, 1], 12)])
    alone = [solve_one_class(train, nu, RBF(g)).decision_function(queries) for g, nu in candidates]
    assert_allclose(Sweep(train, queries, cache_mb=cache_mb).scores(candidates), alone, atol=1e-5)


def test_polynomial_candidates(X):
    candidates = np.array([[p, c, nu] for p in (1, 2, 3) for c in (0, 2) for nu in (0.1, 0.3)])
    X = X / 4 + 1
    alone = [solve_one_class(X, c[-1], kernel_at(c)).decision_function(X) for c in candidates]
    assert_allclose(Sweep(X, X).scores(candidates), alone, atol=1e-5)


def test_training_rows_on_the_boundary_are_inside(X):
    candidates = scattered(30)
    rejected, nu = 1 - Sweep(X, X).inside(candidates).mean(axis=1), candidates[:, 1]
    assert (rejected <= nu).all()
    assert_allclose(rejected[candidates[:, 0] < 0.1], nu[candidates[:, 0] < 0.1], atol=0.03)


def test_what_the_chains_give_up_is_fitted_alone(X, monkeypatch, rationed_fallback):
    candidates = scattered(6)
    expected, solve_chains = Sweep(X, X).scores(candidates), batches.solve_chains

    def giving_up(span, batch, *rest):
        solve_chains(span, batch, *rest)
        batch.plans["gave_up"][::2], batch.values[::2] = True, 99

    monkeypatch.setattr(batches, "solve_chains", giving_up)
    monkeypatch.setattr(sweep, "fit_alone", rationed_fallback)
    assert_allclose(Sweep(X, X).scores(candidates), expected, atol=1e-6)


def test_a_huge_polynomial_is_fitted_alone_to_get_its_warning(X, monkeypatch, rationed_fallback):
    monkeypatch.setattr(sweep, "fit_alone", rationed_fallback)
    with pytest.warns(SolverWarning, match="rounding may decide"):
        Sweep(X + 1000, X).scores(np.array([[1, 1, 0.1], [3, 1, 0.1]]))


def test_rho_is_the_midpoint_when_no_row_is_free():
    train = np.array([[1.0], [2.0], [4.0], [8.0]])
    candidates = np.array([[1, 0, nu] for nu in (0.3, 0.5, 0.75, 1)])  # the linear kernel
    rho = -Sweep(train, np.zeros((1, 1))).scores(candidates)[:, 0]
    assert_allclose(rho, [7 / 6 * 2, 1.5 * (2 + 4) / 2, 7 / 3 * (4 + 8) / 2, 3.75 * 8])


def test_the_rounding_in_a_long_sum_is_not_taken_for_a_free_row():
    train = np.random.default_rng(0).normal(size=(1000, 2))
    candidates = np.array([[g, nu / 10] for g in (0.001, 0.01, 0.1) for nu in range(1, 10)])
    midpoints = 0
    for (gamma, nu), swept in zip(candidates, Sweep(train, train).scores(candidates), strict=True):
        model = solve_one_class(train, nu, RBF(gamma))
        assert_allclose(swept, model.decision_function(train), atol=1e-7)
        if len(model.support) == round(1000 * nu):  # all are capped, and the rest are at zero
            assert swept[model.support].max() == pytest.approx(-swept[model.alpha == 0].min())
            midpoints += 1
    assert midpoints > 0


@given(st.integers(0, 999), st.integers(1, 8), st.floats(0.01, 1))
def test_screening_never_rejects_what_a_model_accepts(seed, columns, nu):
    train, queries = np.random.default_rng(seed).normal(size=(2, 30, columns))
    gamma = gamma_that_rejects_all(train, queries, 1e-8)
    assert np.isfinite(gamma)
    assert (solve_one_class(train, nu, RBF(gamma)).predict(queries) == -1).all()
    assert gamma_that_rejects_all(train, np.vstack([queries, train[:1]]), 1e-8) == np.inf


@pytest.mark.parametrize("rows", [60, 600])
def test_threads_change_no_bit_of_any_score(rows):
    train, queries = np.random.default_rng(0).normal(size=(2, rows, 3))
    one, three = Sweep(train, queries[:20]), Sweep(train, queries[:20], n_jobs=3)
    for seed in range(4):  # later batches start from the solutions of earlier ones
        candidates = scattered(50, seed)
        scores = one.scores(candidates)
        assert_array_equal(scores, three.scores(candidates))
    alone = solve_one_class(train, candidates[0, 1], RBF(candidates[0, 0]))
    assert_allclose(scores[0], alone.decision_function(queries[:20]), atol=1e-5)


def test_later_batches_are_as_accurate_as_the_first(X):
    sweep = Sweep(X[:, :1], X[:20, 1:])  # one column: the worst conditioned case
    for seed in range(5):
        candidates = scattered(40, seed)
        scores = sweep.scores(candidates)
    alone = [solve_one_class(X[:, :1], nu, RBF(g), "cvxpy") for g, nu in candidates[:8]]
    assert_allclose(scores[:8], [m.decision_function(X[:20, 1:]) for m in alone], atol=1e-5)


def test_memory_is_bounded_by_the_cache_and_not_by_the_rows_squared():
    train = np.random.default_rng(0).normal(size=(4000, 3))  # its Gram matrix is 122 MB
    Sweep(train[:9], train[:9]).scores(scattered(2))  # compiling takes memory too
    tracemalloc.start()
    (scores,) = Sweep(train, train[:50], cache_mb=4).scores(np.array([[0.1, 0.2]]))
    alone = solve_one_class(train, 0.2, RBF(0.1), cache_mb=4)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 12 * 2**20
    assert_allclose(scores, alone.decision_function(train[:50]), atol=1e-6)
