"""`Monitor` on made-up logs whose answers are known, and on the plant."""

import pickle
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.signal import lfilter
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

import pocs
from pocs.detector.time_order.events import Persistence
from pocs.detector.time_order.signals import smooth

TRAIN = 1000


def log(seed=0, rows=2000):
    """Two related sensors, a sluggish one, and a temperature that wanders."""
    rng = np.random.default_rng(seed)
    flow = rng.normal(size=rows)
    return pd.DataFrame(
        {
            "flow": 30 + flow,
            "pressure": 5 + flow + 0.3 * rng.normal(size=rows),
            "vibration": lfilter([1], [1, -0.7], rng.normal(size=rows)),
            "temperature": 60 + np.cumsum(0.01 + 0.1 * rng.normal(size=rows)),
        }
    )


@pytest.fixture(scope="module")
def monitor():
    return pocs.Monitor().fit(log()[:TRAIN])


@pytest.fixture
def later():
    return log()[TRAIN:].reset_index(drop=True)


@pytest.fixture(scope="module")
def untidy():
    """A monitor, and later rows with a category, gaps, blank rows and two faults."""
    rows, rng = log(1, 1400), np.random.default_rng(1)
    rows["casing"] = rows.temperature + 0.05 * rng.normal(size=len(rows))
    rows = rows.mask(rng.random(rows.shape) < 0.03)
    rows["mode"] = rng.choice(["a", "b"], len(rows))
    rows.iloc[[500, 501, 1000, 1050, 1051]] = np.nan
    rows.loc[1100:1140, "pressure"] += 3
    rows.loc[1300:, "temperature"] += 30
    return pocs.Monitor().fit(rows[:TRAIN]), rows[TRAIN:]


def test_smoothing_is_the_exponential_moving_average():
    values = np.random.default_rng(0).normal(size=(50, 3))
    expected = pd.DataFrame(np.vstack([np.zeros(3), values])).ewm(alpha=0.2, adjust=False).mean()
    np.testing.assert_allclose(smooth(values, 0.2, np.zeros(3))[0], expected[1:], atol=1e-12)


def test_the_rate_is_kept_though_a_column_drifts():
    rates = [
        np.mean(pocs.Monitor().fit(rows[:TRAIN]).predict(rows[TRAIN:]) < 0)
        for rows in (log(seed, 3000) for seed in range(10))
    ]
    assert 0.004 < np.mean(rates) < 0.02


def test_it_names_the_drifting_column(monitor):
    assert list(monitor.drifting_) == ["temperature"]
    assert list(pocs.Monitor().fit(log()[:TRAIN].to_numpy()).drifting_) == [3]
    seen = log().temperature[:TRAIN]
    width = seen.max() - seen.min()
    expected = seen.min() - 3 * width, seen.max() + 3 * width
    assert monitor.drifting_["temperature"] == pytest.approx(expected)


def test_a_small_lasting_fault_is_found_where_single_rows_hide_it(monitor, later):
    later.loc[300:, "pressure"] += 0.6
    by_row = pocs.OneClassDetector(0.01).fit(log()[:TRAIN].drop(columns="temperature"))
    assert np.mean(by_row.predict(later.drop(columns="temperature"))[300:] < 0) < 0.4
    assert np.mean(monitor.predict(later)[300:] < 0) > 0.9


def test_an_event_says_when_and_where(monitor, later):
    later.loc[300:399, "vibration"] += 8
    later.loc[340:345, "vibration"] += 20
    (event,) = [event for event in monitor.events(later) if event.score < 2 * monitor.offset_]
    assert 300 <= event.start <= 302
    assert event.raised == event.start + 9
    assert 340 <= event.peak <= 348
    assert 399 <= event.end <= 420
    assert event.columns[0] == "vibration"
    assert event.score == pytest.approx(monitor.score_samples(later).min())


@pytest.mark.parametrize("cut", [1, 2, 51, 120, 301])
def test_it_never_looks_ahead(untidy, cut):
    monitor, rows = untidy
    whole = monitor.score_samples(rows)
    np.testing.assert_allclose(monitor.score_samples(rows[:cut]), whole[:cut], atol=1e-9)


@pytest.mark.parametrize("size", [1, 7, 400])
def test_a_stream_gives_what_a_stretch_does(untidy, size):
    monitor, rows = untidy
    stream, updates = monitor.stream(), []
    for first in range(0, len(rows), size):
        updates.append(stream.update(rows[first : first + size]))
        if first == 119:
            stream = pickle.loads(pickle.dumps(stream))
    scores = np.concatenate([update.scores for update in updates])
    np.testing.assert_allclose(scores, monitor.score_samples(rows), atol=1e-9)
    parts = np.vstack([update.contributions for update in updates])
    np.testing.assert_allclose(parts, monitor.contributions(rows), atol=1e-9)

    found = [event for update in updates for event in update.ended] + [stream.event]
    outline = [(e.start, e.raised, e.end, e.columns) for e in found]
    assert outline == [(e.start, e.raised, e.end, e.columns) for e in monitor.events(rows)]
    assert "pressure" in found[0].columns
    assert "temperature" in found[-1].columns


def test_one_row_may_be_a_dict_a_series_or_a_list(monitor, later):
    stream, expected = monitor.stream(), monitor.score_samples(later[:2])
    assert stream.update(dict(later.iloc[0][::-1])).scores == pytest.approx(expected[:1])
    assert not len(stream.update(later[:0]).scores)
    with pytest.raises(ValueError, match="temperature"):
        stream.update({"flow": 30, "pressure": 5, "vibration": 0})
    assert stream.update(later.iloc[1]).scores == pytest.approx(expected[1:])
    unnamed = pocs.Monitor().fit(log()[:TRAIN].to_numpy())
    assert unnamed.stream().update(later.iloc[0].tolist()).scores == pytest.approx(expected[:1])


def test_a_stream_does_not_grow(monitor):
    stream, rows = monitor.stream(), log(2, 21_000) + np.array([0, 5, 0, 0])
    stream.update(rows[:1000])
    size = len(pickle.dumps(stream))
    stream.update(rows[1000:])
    assert stream.event.end == len(rows) - 1
    assert len(pickle.dumps(stream)) < size + 100


def test_each_call_is_a_fresh_stretch(monitor, later):
    first = monitor.score_samples(later)
    monitor.score_samples(later + 100)
    np.testing.assert_array_equal(monitor.score_samples(later), first)


class TestADriftingColumnIsStillWatched:
    def test_a_jump_raises_an_event(self, monitor, later):
        later.loc[100:, "temperature"] -= 8
        assert later.temperature.between(*monitor.drifting_["temperature"]).all()
        (event,) = [event for event in monitor.events(later) if event.start <= 100 <= event.end]
        assert event.columns[0] == "temperature"

    def test_a_creep_is_an_alarm_from_the_limit_on(self, monitor):
        rows = log(rows=8000)[TRAIN:]
        past = (rows.temperature > monitor.drifting_["temperature"][1]).rolling(10).min() == 1
        assert past.sum() > 1000
        assert (monitor.predict(rows)[past] < 0).all()
        assert monitor.events(rows)[-1].columns[0] == "temperature"

    def test_two_that_part_stay_an_alarm(self):
        rows = log()
        rows["casing"] = rows.temperature + np.random.default_rng(5).normal(0, 0.05, len(rows))
        monitor = pocs.Monitor().fit(rows[:TRAIN])
        rows.loc[1300:, "casing"] += np.linspace(0, 1, 700)
        assert (monitor.predict(rows[TRAIN:])[-300:] < 0).all()

    def test_one_wild_reading_passes(self, monitor, later):
        before = monitor.score_samples(later)
        later.loc[100, "temperature"] = 1e308
        assert monitor.predict(later)[100] == -1
        np.testing.assert_allclose(monitor.score_samples(later)[160:], before[160:], atol=0.01)

    def test_a_clock_has_no_limit_but_must_not_stop(self):
        rows = log(rows=20_000).drop(columns="temperature").assign(hours=lambda f: f.index * 0.1)
        monitor = pocs.Monitor().fit(rows[:TRAIN])
        assert monitor.drifting_ == {"hours": (-np.inf, np.inf)}
        assert np.mean(monitor.predict(rows[TRAIN:]) < 0) < 0.04
        assert (monitor.predict(rows[:100].assign(hours=7.0))[10:] < 0).all()


@settings(max_examples=200)
@given(
    st.lists(st.booleans(), max_size=80),
    st.integers(1, 4),
    st.integers(0, 4),
    st.integers(1, 12),
    st.integers(1, 30),
)
def test_events_follow_the_rule_as_it_is_worded(alarms, needed, spare, pause, size):
    alarms, window = np.array(alarms, bool), needed + spare
    met = [t for t in np.flatnonzero(alarms) if alarms[: t + 1][-window:].sum() >= needed]
    runs = np.split(met, np.flatnonzero(np.diff(met) > pause) + 1) if met else []

    rule, found = Persistence(needed, window, pause, ["x"]), []
    for first in range(0, len(alarms), size):
        piece = alarms[first : first + size]
        found += rule.update(-1.0 * piece, piece, np.ones((len(piece), 1)))
    found += [rule.event] if rule.event else []
    assert [(e.raised, e.end) for e in found] == [(run[0], run[-1]) for run in runs]
    assert all(alarms[e.start] and e.raised - window < e.start <= e.peak <= e.end for e in found)
    assert all(a.end < b.start for a, b in pairwise(found))


@pytest.mark.parametrize("levels", [[10, 0], [0, 5, 10]])
def test_a_machine_that_switches_slowly_has_states_and_no_drift(levels):
    rng, turn = np.random.default_rng(0), np.arange(5000) // 400 % len(levels)
    rows = pd.DataFrame({"mode": turn.astype(str), "amps": rng.normal(np.take(levels, turn), 0.1)})
    monitor, later = pocs.Monitor().fit(rows[:3000]), rows[3000:].copy()
    assert not monitor.drifting_ and np.mean(monitor.predict(later) < 0) < 0.05
    tripped = later.amps > 9
    later.loc[tripped, "amps"] -= 10
    assert np.mean(monitor.predict(later)[tripped] < 0) > 0.95


def test_an_index_that_runs_backwards_is_warned_of():
    rows = log(rows=300).set_axis(pd.date_range("2026-01-01", periods=300, freq="min"))
    with pytest.warns(pocs.CalibrationWarning, match="not in time order"):
        pocs.Monitor().fit(rows[::-1])


def test_units_do_not_matter(monitor, later):
    units = np.array([1e6, 1e-6, -3, 1e3])
    other = pocs.Monitor().fit(log()[:TRAIN] * units)
    np.testing.assert_allclose(
        other.score_samples(later * units), monitor.score_samples(later), atol=1e-3
    )


def test_an_upset_in_training_is_named_and_does_not_blind_it(later):
    rows = log()[:TRAIN]
    rows.loc[450:479, "pressure"] += 2.5
    with pytest.warns(pocs.CalibrationWarning, match=r"from row 45\d to row 4[789]\d.*leave them"):
        monitor = pocs.Monitor().fit(rows)
    later.loc[300:, "vibration"] += 7
    assert np.mean(monitor.predict(later)[300:] < 0) > 0.9


def test_another_rate_moves_only_the_threshold(monitor, later):
    other, fresh = monitor.with_rate(0.05), pocs.Monitor(0.05).fit(log()[:TRAIN])
    assert other.offset_ == fresh.offset_ > monitor.offset_
    np.testing.assert_array_equal(other.predict(later) < 0, other.p_values(later) <= 0.05)
    assert np.mean(clone(other).fit_predict(log()[:TRAIN]) < 0) == pytest.approx(0.05, abs=0.002)
    low, expected, high = other.rate_interval()
    assert low < expected < high
    assert 20 < other.n_independent_ < TRAIN / 2


@pytest.mark.filterwarnings("ignore::pocs.CalibrationWarning", "ignore:invalid value.*reduce")
@pytest.mark.parametrize(
    "rows",
    [
        np.ones((50, 2)),
        np.arange(20.0)[:, None],
        np.random.default_rng(0).normal(size=(25, 200)),
        np.random.default_rng(0).normal(size=(200, 3)).cumsum(axis=0) * 1e290,
        np.c_[np.arange(200) // 100, np.where(np.arange(200) % 50, np.nan, np.arange(200))],
        np.c_[np.ones(200), np.where(np.arange(200) < 197, np.nan, np.arange(200))],
    ],
)
def test_awkward_logs_get_finite_scores(rows):
    monitor = pocs.Monitor().fit(rows)
    wild = np.vstack([rows, np.full_like(rows[:1], 1e308), np.full_like(rows[:1], -1e308)])
    assert np.isfinite(monitor.score_samples(wild)).all()
    assert np.isfinite(monitor.contributions(wild)).all()
    assert monitor.predict(wild)[-1] == -1


@pytest.mark.parametrize(
    "setting",
    [
        {"false_alarm_rate": 1},
        {"smoothing": 0},
        {"drift_limit": -1},
        {"persistence": (5, 3)},
        {"persistence": 5},
        {"pause": 0},
    ],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        pocs.Monitor(**setting).fit(log())


def test_too_little_to_learn_from():
    with pytest.raises(ValueError, match="at least 20 normal rows, got 19"):
        pocs.Monitor().fit(log(rows=19))
    with pytest.warns(pocs.CalibrationWarning, match="too few rows"):
        pocs.Monitor(0.001).fit(log(rows=500))
    with pytest.raises(NotFittedError):
        pocs.Monitor().events(log())
