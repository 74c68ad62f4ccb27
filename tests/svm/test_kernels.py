import math

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.metrics import pairwise

from pocs import RBF, Linear, Polynomial
from pocs.svm.compiled.arithmetic import expm1, index_in, with_index
from pocs.svm.compiled.distances import distance_table
from pocs.svm.kernels import from_record, kernel_range, squared_distances, to_record

compiled_expm1 = numba.njit(lambda x: expm1(x))


def test_gram_matrices_match_scikit_learn(X):
    assert_allclose(RBF(0.3)(X, X[:5]), pairwise.rbf_kernel(X, X[:5], gamma=0.3))
    assert_allclose(Polynomial(3, 2)(X), pairwise.polynomial_kernel(X, degree=3, gamma=1, coef0=2))
    assert_allclose(Linear()(X), pairwise.linear_kernel(X))


@given(st.floats(-30, 4))
def test_compiled_expm1_matches_the_c_library(exponent):
    x = -(10**exponent)
    for function in (expm1, compiled_expm1):
        assert function(x) == pytest.approx(math.expm1(x), rel=4e-15, abs=0)


@given(st.lists(st.integers(-1000, 1000), min_size=1), st.sampled_from([1e-200, 0.001, 1e200]))
def test_the_largest_packed_integer_is_the_last_argmax(whole, unit):
    values = np.array([0, *whole]) * unit
    best = index_in(max(with_index(value, k) for k, value in enumerate(values)))
    assert best == np.flatnonzero(values == values.max())[-1]


@pytest.mark.parametrize("columns", [1, 4, 7])
def test_compiled_distances_match_scipy(columns):
    X = np.random.default_rng(0).normal(size=(450, columns)) + 1e6
    assert_allclose(distance_table(X, X[:9]), squared_distances(X, X[:9]), rtol=1e-13)


@pytest.mark.parametrize("kernel", [RBF(0.3), Polynomial(3, 2), Linear()])
def test_a_record_is_the_same_kernel(X, kernel):
    assert_allclose(from_record(to_record(kernel))(X), kernel(X))


def test_the_range_in_closed_form():
    X = np.array([[0.0], [1.0], [4.0]])
    assert kernel_range(RBF(0.1), X) == pytest.approx(1 - math.exp(-1.6))
    assert kernel_range(Polynomial(2, 1), X) == pytest.approx((17**2 + 1) / 2 - 1)
    assert kernel_range(Linear(), X[[2, 2]]) == 16


@pytest.mark.parametrize("gamma", [0, -1, np.nan, np.inf, "scale", None])
def test_bad_gamma(gamma):
    with pytest.raises(ValueError, match=f"gamma must be .* got '?{gamma}"):
        RBF(gamma)


@pytest.mark.parametrize(
    ("degree", "c", "name"), [(0, 1, "degree"), (2.5, 1, "degree"), (2, -1, "c")]
)
def test_bad_polynomial(degree, c, name):
    with pytest.raises(ValueError, match=f"{name} must be"):
        Polynomial(degree, c)
