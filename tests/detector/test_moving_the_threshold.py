import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.stats import false_discovery_control

from pocs import CalibrationWarning, OneClassDetector


@pytest.fixture(scope="module")
def rows():
    return np.random.default_rng(0).normal(size=(3, 1000, 3))


@pytest.fixture(scope="module")
def detector(rows):
    return OneClassDetector().fit(rows[0])


def test_another_rate_is_what_a_new_fit_would_give(rows, detector):
    other, refitted = detector.with_rate(0.01), OneClassDetector(0.01).fit(rows[0])
    assert other.offset_ == refitted.offset_ and other.get_params() == refitted.get_params()
    assert detector.false_alarm_rate == 0.05 and detector.offset_ > other.offset_
    with pytest.warns(CalibrationWarning, match="needs 9,999 distinct rows"):
        detector.with_rate(1e-4)
    with pytest.raises(ValueError, match="a fraction"):
        detector.with_rate(5)


def test_recent_rows_restore_the_rate_after_a_drift(rows, detector):
    recent, fresh = 1.4 * rows[1:]
    moved = detector.recalibrated(recent)
    assert np.mean(detector.predict(fresh) < 0) > 0.2
    assert 0.03 < np.mean(moved.predict(fresh) < 0) < 0.07
    assert_array_equal(moved.predict(fresh) < 0, moved.p_values(fresh) <= 0.05)
    assert_array_equal(moved.score_samples(fresh), detector.score_samples(fresh))


def test_a_recalibrated_rate_is_exact_on_average(detector):
    """Each of 20 rows in turn is the new one, and exactly one of them is below all the others."""
    pool = np.random.default_rng(1).normal(size=(20, 3))
    labels = [detector.recalibrated(np.delete(pool, i, 0)).predict(pool[[i]]) for i in range(20)]
    assert np.sum(np.array(labels) < 0) == 1


def test_recalibration_counts_copies_and_groups_once(rows, detector):
    assert detector.recalibrated(np.tile(rows[1][:30], (4, 1))).n_independent_ == 30
    assert detector.recalibrated(rows[1], groups=np.arange(1000) // 10).n_independent_ == 100


def test_idle_rows_do_not_move_a_threshold(rows):
    idle = np.full((300, 3), 7.0)
    detector = OneClassDetector().fit(np.vstack([rows[0], idle]))
    with_idle = detector.recalibrated(np.vstack([idle, rows[1]]))
    assert with_idle.offset_ == detector.recalibrated(rows[1]).offset_
    with pytest.raises(ValueError, match="always accepted"):
        detector.recalibrated(idle)


@pytest.mark.parametrize("outliers", [0, 30, 300])
def test_discoveries_are_benjamini_and_hochbergs(rows, detector, outliers):
    X = rows[1].copy()
    X[:outliers, 0] = 6
    found = detector.discoveries(X, 0.123)
    assert_array_equal(found, false_discovery_control(detector.p_values(X)) <= 0.123)
    assert found[:outliers].all() and found[outliers:].sum() <= 0.25 * found.sum()
