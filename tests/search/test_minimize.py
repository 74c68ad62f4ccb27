import io
import sys
import warnings
from functools import partial

import numpy as np
import pytest
import tqdm
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize

from pocs import SearchInterrupted, Swarm, _progress, minimize
from pocs.search.landscapes import ackley, rastrigin, rosenbrock, sphere

BOX = [(-5, 5), (-5, 5)]
every_method = pytest.mark.parametrize("method", ["pso", "grid", "moving-grid", "random"])


@pytest.mark.parametrize("landscape", [sphere, rosenbrock, rastrigin, ackley])
def test_the_swarm_finds_known_minima(landscape):
    result = minimize(landscape, landscape.bounds(), c1=2.05, c2=2.05, generations=200)
    assert_allclose(result.x, landscape.optimum, atol=1e-3)
    assert result.fun == pytest.approx(0, abs=1e-5)


def test_rosenbrock_matches_scipy():
    points = np.random.default_rng(0).normal(size=(5, 4))
    assert_allclose(rosenbrock(points), optimize.rosen(points.T))


@every_method
def test_the_history_is_what_was_evaluated(method):
    seen = []

    def f(positions):
        seen.append(positions.copy())
        costs = sphere(positions)
        positions[:] = 99  # a careless cost function must not corrupt the search
        return costs

    result = minimize(f, BOX, method)
    assert_array_equal(result.history.positions, np.vstack(seen))
    assert result.nfev == len(result.history) and result.fun == sphere(result.x) < 0.1
    assert result.history.best_so_far[-1] == result.fun
    assert_array_equal(result.history.generation(1), seen[0])


@pytest.mark.parametrize("method", ["pso", "grid", "moving-grid"])
def test_an_optimum_in_a_corner_is_found(method):
    result = minimize(lambda s: s[:, 0] - s[:, 1], BOX, method)
    assert_array_equal(result.x, [-5, 5])
    assert np.abs(result.history.positions).max() <= 5


@pytest.mark.parametrize("method", ["pso", "grid", "random"])
@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_costs_that_are_not_finite_count_as_worst(method, bad):
    result = minimize(lambda s: np.where(s[:, 0] < 0, bad, sphere(s - 1)), BOX, method)
    assert_allclose(result.x, 1, atol=0.3)


@every_method
def test_useless_costs_get_clear_errors(method):
    with pytest.raises(ValueError, match="costs were NaN or infinite"):
        minimize(lambda s: np.full(len(s), np.nan), BOX, method)
    with pytest.raises(ValueError, match="single scalar"):
        minimize(lambda s: np.sum(s**2), BOX, method)
    with pytest.raises(ValueError, match="got shape"):
        minimize(lambda s: s**2, BOX, method)


@every_method
def test_the_first_of_equal_costs_wins_and_is_flagged(method):
    result = minimize(lambda s: np.ones(len(s)), BOX, method)
    assert result.flat and result.ties > 0
    assert_array_equal(result.x, result.history.positions[0])
    assert not minimize(sphere, BOX, method).flat


def test_stopping_rules():
    def level(s):
        return np.zeros(len(s))

    assert (minimize(level, BOX).nfev, minimize(level, BOX).stopped) == (1800, "generations")
    patient = minimize(level, BOX, patience=4)
    assert (patient.nfev, patient.stopped) == (5 * 60, "patience")
    assert minimize(sphere, BOX, evaluations=2000).nfev == 2000
    reached = minimize(sphere, BOX, target=1e-3)
    assert reached.stopped == "target" and reached.fun <= 1e-3 < reached.history.costs[:-60].min()


def test_grids_take_counts_values_and_log_axes():
    result = minimize(sphere, [(0.01, 1), (0, 1)], "grid", axes=[3, [0, 0.5]], log=[True, False])
    assert_allclose(result.history.positions, [[g, v] for g in (0.01, 0.1, 1) for v in (0, 0.5)])
    assert minimize(sphere, BOX, "grid", evaluations=150).nfev == 144


def test_the_moving_grid_stops_in_a_local_minimum_unless_it_restarts():
    stuck = minimize(rastrigin, BOX, "moving-grid", axes=[41, 41])
    full = minimize(rastrigin, BOX, "moving-grid", axes=[41, 41], restart=True)
    assert stuck.stopped == "finished" and stuck.fun > 0.9
    assert full.fun == 0 and full.nfev == len(np.unique(full.history.positions, axis=0)) == 41**2


def test_ctrl_c_keeps_the_best_so_far():
    calls = []

    def f(s):
        calls.append(s)
        if len(calls) == 4:
            raise KeyboardInterrupt
        return sphere(s)

    with pytest.raises(SearchInterrupted) as caught:
        minimize(f, BOX)
    assert caught.value.result.stopped == "interrupted"
    assert caught.value.result.fun == minimize(sphere, BOX, generations=3).fun


def test_progress_goes_to_standard_error(capsys):
    minimize(sphere, BOX, progress=True)
    captured = capsys.readouterr()
    assert captured.out == "" and "1800/1800" in captured.err


@pytest.mark.parametrize(
    ("module", "terminal", "shown"),
    [("io", False, False), ("io", True, True), ("ipykernel.iostream", False, True)],
    ids=["a log", "a terminal", "a notebook"],
)
def test_a_bar_appears_unasked_only_where_it_is_watched(monkeypatch, module, terminal, shown):
    stream = type("Stream", (io.StringIO,), {"__module__": module, "isatty": lambda _: terminal})()
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(_progress, "QUIET_SECONDS", 0)
    # tqdm has already read the TQDM_DISABLE that keeps bars out of the chapters.
    monkeypatch.setattr("tqdm.tqdm", partial(tqdm.tqdm, disable=False))
    minimize(sphere, BOX)
    assert ("evaluations" in stream.getvalue()) == shown


@pytest.mark.parametrize(
    "corners",
    [
        ([-5, -5], [5, 5]),
        (np.full(2, -5), np.full(2, 5)),
        ([-5, 0], [5, 10]),
        [[-5, -5], [5, 5]],
        ((-5, -5), (5, 5)),
        np.array([[-5, -5], [5, 5]]),
    ],
)
def test_bounds_that_look_like_two_corners_get_a_warning(corners):
    for search in (partial(minimize, sphere), Swarm):
        with pytest.warns(UserWarning, match=r"first axis from -5 to .*zip\(low, high\)"):
            search(corners)


@pytest.mark.parametrize(
    "pairs", [[(1, 1), (2, 2)], ([-5, 5], [-5, 5]), [[0, 1], [2, 3]], ((0, 1), (2, 3))]
)
def test_bounds_that_are_plainly_pairs_get_none(pairs):
    with warnings.catch_warnings(action="error"):
        found = minimize(sphere, pairs)
    assert_allclose(found.x, np.clip(0, *np.transpose(pairs)), atol=1e-3)


@pytest.mark.parametrize("method", ["pso", "random"])
@pytest.mark.parametrize("size", [2, 3, 10])
@pytest.mark.parametrize(
    "for_one", [lambda x: x[0] ** 2 + x[1] ** 2, lambda x: sum(x**2), optimize.rosen]
)
def test_a_cost_for_one_position_is_refused_even_when_its_shape_fits(method, size, for_one):
    with pytest.raises(ValueError, match="written for one position"):
        minimize(for_one, [(-5, 5)] * size, method, particles=size)


def test_as_many_particles_as_axes_is_otherwise_ordinary():
    swarm = Swarm(BOX, particles=2)
    for _ in range(30):
        swarm.tell(sphere(swarm.ask()))
    assert_array_equal(minimize(sphere, BOX, particles=2).history.costs, swarm.history.costs)
    sized_to_the_swarm = minimize(lambda s: sphere(np.c_[s, np.zeros(2)]), BOX, particles=2)
    assert_array_equal(sized_to_the_swarm.history.costs, swarm.history.costs)
    with pytest.raises(IndexError):
        minimize(lambda s: s[:, 7], BOX, particles=2)


def test_a_budget_may_end_within_a_generation():
    history = minimize(sphere, BOX, evaluations=130).history
    assert_array_equal(history.positions, minimize(sphere, BOX).history.positions[:130])
    assert np.bincount(history.generations).tolist() == [0, 60, 60, 10]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"bounds": [(1, 0)]}, r"bounds\[0\] has its low end 1 above"),
        ({"bounds": [(0, np.inf)]}, "bounds must be finite"),
        ({"bounds": (0, 1)}, r"list of \(low, high\) pairs"),
        ({"bounds": ([0, 0, 0], [1, 1, 1])}, "as pyswarms takes"),
        ({"log": True}, "must be positive on a log scale"),
        ({"method": "annealing"}, "method must be one of"),
        ({"particles": 0}, "particles must be a whole number"),
        ({"seed": -1}, "seed must be a whole number"),
        ({"partcles": 5}, "no option 'partcles'"),
        ({"method": "grid", "axes": [[9], 3]}, r"axes\[0\] holds 9, outside"),
        ({"method": "grid", "bounds": [(0, 1)] * 20}, "20 dimensions"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(ValueError, match=message):
        minimize(sphere, **{"bounds": BOX} | arguments)
