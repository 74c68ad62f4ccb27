import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from pocs.detector import thresholds


@given(st.integers(0, 999), st.integers(19, 60), st.sampled_from([0.05, 0.1, 0.29]))
def test_the_threshold_flags_exactly_its_share_of_exchangeable_rows(seed, count, rate):
    scores = np.random.default_rng(seed).normal(size=count + 1)
    flagged = [s < thresholds.threshold(np.delete(scores, i), rate) for i, s in enumerate(scores)]
    p = [thresholds.p_values(np.delete(scores, i), [s])[0] for i, s in enumerate(scores)]
    assert sum(flagged) == int(rate * (count + 1) + 1e-9)
    assert_array_equal(flagged, np.array(p) <= rate)


def test_the_interval_covers_the_true_rate():
    samples = np.random.default_rng(0).random((4000, 99))  # a uniform score is its own rate
    rates = np.array([thresholds.threshold(sample, 0.05) for sample in samples])
    low, expected, high = thresholds.rate_interval(99, 0.05)
    assert rates.mean() == pytest.approx(expected, abs=0.002)
    assert np.mean((low < rates) & (rates < high)) == pytest.approx(0.95, abs=0.01)
