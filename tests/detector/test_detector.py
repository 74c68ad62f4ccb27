import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import logsumexp
from sklearn.exceptions import NotFittedError
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.svm import OneClassSVM
from sklearn.utils.estimator_checks import parametrize_with_checks

import pocs
from pocs import CalibrationWarning, OneClassDetector, datasets
from pocs.detector import bandwidth_search, feature_weights
from pocs.metrics import auc


def gaussian(rows, columns, seed):
    return np.random.default_rng(seed).normal(size=(rows, columns))


def alarms(detector, X):
    return np.mean(detector.predict(X) < 0)


@pytest.fixture(scope="module")
def ring():
    return OneClassDetector().fit(datasets.ring(200))


@pytest.mark.filterwarnings("ignore::pocs.CalibrationWarning")  # its data sets are tiny
@parametrize_with_checks([OneClassDetector()])
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


def test_it_rejects_the_hole_of_a_ring(ring):
    assert_array_equal(ring.predict([[0, 0], [2, 0], [0, -2], [4, 4]]), [-1, 1, 1, -1])


def test_labels_p_values_and_decisions_agree(ring):
    X = 2 * gaussian(2000, 2, 1)
    assert_array_equal(ring.predict(X) < 0, ring.p_values(X) <= 0.05)
    assert_array_equal(ring.decision_function(X), ring.score_samples(X) - ring.offset_)
    assert_array_equal(ring.score_samples(X)[7:8], ring.score_samples(X[7:8]))
    assert_array_equal(pickle.loads(pickle.dumps(ring)).score_samples(X), ring.score_samples(X))


def test_scores_are_log_kernel_sums_and_never_underflow(ring):
    X = np.array([[2, 0], [0, 0], [1e3, 0], [1e6, 0], [1e300, 0]])
    local, whitened = (
        logsumexp(
            -((m.scaler(X)[:, None] - m.bumps.support_vectors) ** 2) @ m.bumps.gammas,
            b=m.bumps.alpha,
            axis=1,
        )
        for m in ring.members_
    )
    expected = np.minimum(local, ring.views_.slope * whitened + ring.views_.shift)
    assert_allclose(ring.score_samples(X), expected)
    assert (np.diff(ring.score_samples(X)) < 0).all()


def test_the_local_view_is_libsvms_model():
    X, fresh = gaussian(24, 3, 0), gaussian(50, 3, 1)  # too few for any to be trimmed
    detector = OneClassDetector().fit(X)
    scale = detector.views_.scaler
    svm = OneClassSVM(gamma=detector.gamma_, nu=detector.nu_, tol=1e-10).fit(scale(X))
    expected = np.log(svm.score_samples(scale(fresh)) / svm.dual_coef_.sum())
    assert_allclose(detector.views_.local.log_scores(fresh), expected, rtol=1e-4)


def test_a_row_scores_the_same_in_any_company():
    X, fresh = gaussian(300, 13, 0), 1.5 * gaussian(70, 13, 1)
    fresh[::5, 2] = fresh[::7, 9] = np.nan
    detector = OneClassDetector().fit(X)
    alone = np.concatenate([detector.score_samples([row]) for row in fresh])
    assert_allclose(detector.score_samples(fresh), alone, rtol=1e-12)


@pytest.mark.parametrize(("known", "evaluations"), [(0, 1), (10, 60)])
def test_it_exposes_its_search(X, known, evaluations):
    detector = OneClassDetector().fit(X, outliers=X[:known] + 2)
    best = detector.history_.positions[np.argmin(detector.history_.costs)]
    assert_array_equal(best, [detector.gamma_, detector.nu_])
    assert (detector.bounds_[:, 0] <= best).all() and (best <= detector.bounds_[:, 1]).all()
    assert_allclose(detector.views_.local.bumps.gammas, detector.gamma_)
    assert_allclose(detector.feature_weights_, 1)
    assert len(detector.history_) == evaluations


@pytest.mark.parametrize(("rows", "columns"), [(100, 3), (40, 200)])
def test_the_false_alarm_rate_holds_on_average(rows, columns):
    fresh = gaussian(1000, columns, 99)
    fitted = (OneClassDetector(0.1).fit(gaussian(rows, columns, seed)) for seed in range(10))
    assert 0.04 < np.mean([alarms(detector, fresh) for detector in fitted]) < 0.125


def test_copies_of_rows_do_not_vouch_for_each_other():
    detector = OneClassDetector().fit(np.repeat(gaussian(100, 4, 0), 4, axis=0))
    assert alarms(detector, gaussian(2000, 4, 1)) < 0.1


@pytest.mark.parametrize("distinct", [1, 2, 5])
def test_a_few_distinct_rows_are_accepted_with_a_warning(X, distinct):
    with pytest.warns(CalibrationWarning, match=f"needs 19 distinct rows, and X has {distinct}"):
        detector = OneClassDetector().fit(np.repeat(X[:distinct], 40, axis=0))
    assert alarms(detector, X[:distinct]) == 0 and alarms(detector, [[1e4, 1e4]]) == 1


def test_too_few_rows_for_the_rate(X):
    with pytest.warns(CalibrationWarning, match="needs 999 distinct rows, and X has 200"):
        detector = OneClassDetector(0.001).fit(X)
    assert detector.offset_ == detector.held_out_scores_.min()


def assert_same_detector(plain, converted, fresh, convert, rtol):
    """The same search and scores, and so the same labels away from the threshold."""
    assert converted.gamma_ == pytest.approx(plain.gamma_, rel=rtol)
    assert_allclose(converted.feature_weights_, plain.feature_weights_, rtol=rtol)
    assert_allclose(converted.score_samples(convert(fresh)), plain.score_samples(fresh), rtol=rtol)
    clear = np.abs(plain.decision_function(fresh)) > 1e-3
    assert clear.mean() > 0.95
    assert_array_equal(converted.predict(convert(fresh))[clear], plain.predict(fresh)[clear])


def fahrenheit(rows):
    return 1.8 * rows + 32


@pytest.mark.parametrize("seed", range(12))
def test_celsius_and_fahrenheit_give_the_same_detector(seed):
    X, fresh = 20 + 3 * gaussian(120, 2, seed), 20 + 6 * gaussian(300, 2, 99)
    X = X.round(seed % 3)  # whole degrees make many distances equal
    plain, converted = OneClassDetector().fit(X), OneClassDetector().fit(fahrenheit(X))
    assert_same_detector(plain, converted, fresh, fahrenheit, rtol=1e-5)


def test_units_do_not_change_the_widths_of_the_columns():
    X, known = gaussian(100, 3, 0), gaussian(10, 3, 1) + np.array([2, 0, 0])
    plain = OneClassDetector(per_feature=True).fit(X, outliers=known)
    converted = OneClassDetector(per_feature=True).fit(fahrenheit(X), outliers=fahrenheit(known))
    assert_same_detector(plain, converted, 2 * gaussian(300, 3, 2), fahrenheit, rtol=1e-5)


def test_units_and_offsets_do_not_matter(X):
    X, fresh = np.c_[X, np.full(200, 0.1)], np.c_[2 * gaussian(300, 2, 1), np.full(300, 0.1)]
    fresh[0] = [0, 0, 0.11]  # a change in the constant column

    def convert(rows):
        return rows * [1e-200, 1, 1e200] + [0, 1.7e9, 0]

    plain = OneClassDetector().fit(X)
    # Beside 1.7e9, a float keeps only seven decimal places.
    assert_same_detector(plain, OneClassDetector().fit(convert(X)), fresh, convert, rtol=1e-4)
    labels = plain.predict(fresh)
    assert labels[0] == -1 and 0.3 < np.mean(labels > 0) < 0.7


def test_hidden_outliers_do_not_shelter_their_kind():
    X = gaussian(300, 3, 0)
    X[:4] = 6 + 0.1 * gaussian(4, 3, 1)
    assert alarms(OneClassDetector().fit(X), 6 + 0.1 * gaussian(50, 3, 2)) == 1


def test_consecutive_folds_keep_the_rate_on_a_slow_signal():
    noise = gaussian(6000, 6, 0)
    drift = pd.DataFrame(noise).ewm(alpha=0.05).mean().to_numpy()[100:]
    assert alarms(OneClassDetector(folds="consecutive").fit(drift[:600]), drift[700:]) < 0.15
    with pytest.warns(CalibrationWarning, match="folds='consecutive'"):
        assert alarms(OneClassDetector().fit(drift[:600]), drift[700:]) > 0.4


def test_per_feature_finds_the_column_that_matters():
    def outliers(seed):
        return gaussian(200, 12, seed) + 3 * np.eye(12)[4]

    X, fresh = gaussian(150, 12, 0), gaussian(500, 12, 1)
    one, each = (OneClassDetector(per_feature=p).fit(X, outliers=outliers(2)[:20]) for p in (0, 1))
    gain = np.diff([auc(d.score_samples(fresh), d.score_samples(outliers(3))) for d in (one, each)])
    assert gain > 0.05 and each.feature_weights_.argmax() == 4 and alarms(each, fresh) < 0.1
    assert one.contributions(outliers(3)).mean(axis=0).argmax() == 4


def test_known_outliers_may_have_gaps():
    known = gaussian(10, 3, 1) + np.array([4, 0, 0])
    known[::3, 1] = np.nan
    detector = OneClassDetector(per_feature=True).fit(gaussian(80, 3, 0), outliers=known)
    assert alarms(detector, known) > 0.6


def test_per_feature_without_outliers_warns_and_uses_one_width(X):
    with pytest.warns(CalibrationWarning, match="needs 5 known outliers"):
        assert_allclose(OneClassDetector(per_feature=True).fit(X).feature_weights_, 1)


def test_jobs_do_not_change_the_detector(X):
    one, two = (OneClassDetector(n_jobs=n).fit(X, outliers=X[:3] + 3) for n in (1, 2))
    assert_array_equal(one.score_samples(X), two.score_samples(X))


def test_data_frames_and_pipelines(X):
    frame = pd.DataFrame(X, columns=["a", "b"])
    detector = OneClassDetector().fit(frame, outliers=frame[:5] + 5)
    assert list(detector.feature_names_in_) == ["a", "b"]
    with pytest.raises(ValueError, match="same order"):
        detector.predict(frame[["b", "a"]])
    pipeline = make_pipeline(SimpleImputer(), OneClassDetector()).fit(X)
    assert_array_equal(pipeline.predict([[np.nan, 0], [np.nan, 9]]), [1, -1])


def test_ctrl_c_leaves_a_fitted_detector(X, monkeypatch):
    cost, calls = bandwidth_search.cost, []

    def interrupted(*arguments):
        calls.append(1)
        if len(calls) == 15:
            raise KeyboardInterrupt
        return cost(*arguments)

    monkeypatch.setattr(bandwidth_search, "cost", interrupted)
    detector = OneClassDetector()
    with pytest.raises(pocs.SearchInterrupted):
        detector.fit(X, outliers=X[:9] + 3)
    assert_array_equal(detector.predict([[0, 0], [9, 9]]), [1, -1])


def test_ctrl_c_before_there_is_a_candidate_offers_no_result(X, monkeypatch):
    def interrupted(*arguments):
        raise pocs.SearchInterrupted("a part of one fold's weights", "")

    monkeypatch.setattr(feature_weights, "refinement", interrupted)
    with pytest.raises(KeyboardInterrupt) as caught:
        OneClassDetector(per_feature=True).fit(X, outliers=X[:9] + 3)
    assert not isinstance(caught.value, pocs.SearchInterrupted)


@pytest.mark.parametrize(
    ("settings", "outliers", "message"),
    [
        ({"false_alarm_rate": 5}, None, r"a fraction in \(0, 1\), got 5"),
        ({"false_alarm_rate": 0}, None, "false_alarm_rate"),
        ({"contamination": 0.7}, None, "contamination must be a fraction from 0 to 0.5"),
        ({"folds": 5}, None, "folds must be one of"),
        ({}, np.ones((3, 7)), "outliers must be rows like those of X"),
    ],
)
def test_bad_arguments(X, settings, outliers, message):
    with pytest.raises(ValueError, match=message):
        OneClassDetector(**settings).fit(X, outliers=outliers)


def test_a_grid_search_with_no_scorer_is_told_why(X):
    grid = {"contamination": [0, 0.05]}
    with pytest.raises(TypeError, match="a detector that accepts everything"):
        GridSearchCV(OneClassDetector(), grid).fit(X)
    rows, y = np.vstack([X, X[:6] + 9]), np.repeat([1, -1], [len(X), 6])
    search = GridSearchCV(OneClassDetector(), grid, scoring="roc_auc", cv=StratifiedKFold(2))
    assert search.fit(rows, y).best_score_ > 0.9 and not hasattr(OneClassDetector(), "score")


def test_a_failed_fit_leaves_no_half_of_the_last(X):
    detector = OneClassDetector().fit(X)
    with pytest.raises(ValueError, match="one label for each of 200 rows"):
        detector.fit(np.c_[X, X], groups=[1, 2])
    with pytest.raises(NotFittedError):
        detector.predict(X)
