import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import logsumexp

from pocs.svm.compiled.products import product
from pocs.svm.log_scores import log_scores

SHAPES = [(1, 1, 1), (3, 5, 17), (18, 4, 513), (1030, 7, 40)]  # rows, columns and centres


@pytest.mark.parametrize(("rows", "columns", "count"), SHAPES)
def test_scores_agree_with_scipy_and_skip_gaps(rows, columns, count):
    rng = np.random.default_rng(0)
    centres, X = 3 * rng.normal(size=(count, columns)), 9 * rng.normal(size=(rows, columns))
    alpha = rng.dirichlet(np.ones(count))
    X[rng.random(X.shape) < 0.2] = np.nan
    expected = logsumexp(-np.nansum((X[:, None] - centres) ** 2, axis=2), b=alpha, axis=1)
    assert_allclose(log_scores(centres, alpha, X), expected, atol=1e-10)


@pytest.mark.parametrize(("rows", "columns", "count"), [(0, 3, 2), *SHAPES])
def test_products_agree_with_numpy(rows, columns, count):
    rng = np.random.default_rng(0)
    X, matrix = rng.normal(size=(rows, columns)), rng.normal(size=(columns, count))
    assert_allclose(product(X, matrix), X @ matrix, atol=1e-12)
