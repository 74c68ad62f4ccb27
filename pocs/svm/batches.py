"""Planning a batch of one-class SVMs: their order, where each starts, and which thread runs it.

The candidates are sorted and cut into *chains*. Each starts from the one before it in its chain, or
from a solution of an earlier batch, and never from another chain. So the chains may run in any
order, on any number of threads, and no bit of the result depends on that.
"""

from collections import deque
from functools import partial
from itertools import pairwise

import numpy as np
from joblib import effective_n_jobs
from scipy.spatial.distance import cdist

from pocs._checks import Bools, Floats, Ints
from pocs.svm import dual, kernels
from pocs.svm.chains import PLAN, Batch, solve_chains
from pocs.svm.compiled.distances import distance_table
from pocs.svm.compiled.threads import run_stoppably
from pocs.svm.kernel_cache import KernelCache, make_cache
from pocs.svm.kernels import Records

CHAINS = 20  # in a batch. The number ignores n_jobs, and so the results do too
REMEMBERED = 64  # the latest solutions, from which a later batch may start


class BatchSolver:
    """Holds what the fits on one training set share: distances, kernel caches and solutions.

    The distances and the caches stay within `cache_mb`.
    """

    def __init__(self, train: Floats, queries: Floats, n_jobs: int, cache_mb: float) -> None:
        self._rows, self._query_count = len(train), len(queries)
        self._yardstick = kernels.Yardstick(train)
        self._caches = _caches(train, queries, min(CHAINS, effective_n_jobs(n_jobs)), cache_mb)
        # The latest solutions. At first there is only a cold start, which is far from every
        # candidate: it has no weight yet, and the remotest rows are to get it first.
        self._alphas, self._gradients = (
            np.zeros((1, len(train))),
            -kernels.squared_radii(train)[None],
        )
        self._caps, self._coordinates = np.ones(1), np.full((1, 2), 1e100)

    def solve(self, records: Records, nus: Floats, tol: float) -> tuple[Floats, Floats, Bools]:
        """Each candidate's decision values, its tolerance, and whether it was given up."""
        order = np.lexsort((nus, records["c"], records["degree"], records["gamma"]))
        records, known = records[order], len(self._caps)
        caps = dual.one_class_caps(nus[order, None], np.array([1 / self._rows]))[:, 0]
        all_caps = np.concatenate([self._caps, caps])
        coordinates = np.concatenate([self._coordinates, _coordinates(records, caps)])

        is_new_kernel = np.ones(len(records), dtype=bool)
        is_new_kernel[1:] = _differ(records[1:], records[:-1])
        firsts, kernel_of = is_new_kernel.nonzero()[0], is_new_kernel.cumsum() - 1
        # Chains have about equal numbers of kernels, and one kernel's candidates stay together.
        kernels_in_chain = (len(firsts) - 1) // CHAINS + 1
        ranges, diagonals = self._yardstick.measure(records[firsts])
        tolerances = dual.tolerance(tol, ranges, np.maximum(ranges, diagonals.max(axis=1)))

        plans = np.zeros(len(records), PLAN)
        plans["kernel"], plans["cap"], plans["tolerance"] = kernel_of, caps, tolerances[kernel_of]
        plans["least_curvature"] = dual.least_curvature(ranges)[kernel_of]
        plans["start"] = starts = _starts(coordinates, known, firsts, kernels_in_chain)
        plans["start_cap"] = all_caps[starts]

        alphas, gradients = np.empty((2, len(all_caps), self._rows))
        alphas[:known], gradients[:known] = self._alphas, self._gradients
        values = np.empty((len(records), self._query_count))
        batch = Batch(records[firsts], diagonals, plans, values, alphas, gradients)
        self._run(batch, [*firsts[::kernels_in_chain].tolist(), len(records)])

        self._alphas, self._gradients = alphas[-REMEMBERED:], gradients[-REMEMBERED:]
        self._caps, self._coordinates = all_caps[-REMEMBERED:], coordinates[-REMEMBERED:]
        unsort = order.argsort()
        return values[unsort], plans["tolerance"][unsort], plans["gave_up"][unsort]

    def _run(self, batch: Batch, cuts: list[int]) -> None:
        """Solve the chains that lie between these `cuts`."""
        if len(self._caches) == 1:  # one call for all the chains
            cuts = [0, len(batch.plans)]
        waiting = deque(pairwise(cuts))

        def work(cache: KernelCache, query_cache: KernelCache, stop: Bools) -> None:
            while not stop[0]:
                try:
                    chain = waiting.pop()  # the narrowest kernels first, since they are slowest
                except IndexError:
                    return
                solve_chains(chain, batch, cache, query_cache, stop)

        run_stoppably([partial(work, *caches) for caches in self._caches], self._rows)


def _caches(
    train: Floats, queries: Floats, threads: int, megabytes: float
) -> list[tuple[KernelCache, KernelCache]]:
    """For each thread, a cache for the training rows and the smallest one for the queries."""
    within = across = None
    distances_mb = 8 * len(train) * (len(train) + len(queries)) / 2**20
    if distances_mb <= megabytes / 2:
        within, across = distance_table(train, train), distance_table(train, queries)
        megabytes -= distances_mb
    return [
        (
            make_cache(train, train, megabytes / threads, within),
            make_cache(train, queries, 0, across),
        )
        for _ in range(threads)
    ]


def _starts(coordinates: Floats, known: int, firsts: Ints, kernels_in_chain: int) -> Ints:
    """Each candidate's start, as a row of `coordinates`, in which the `known` solutions come first.

    That is the candidate before it. But the `firsts` of each kernel take the nearest known solution
    instead, if that is nearer or if they begin a chain.
    """
    starts = np.arange(known - 1, len(coordinates) - 1)
    own, previous = coordinates[known + firsts], coordinates[starts[firsts]]
    to_known = cdist(own, coordinates[:known], "cityblock")
    to_previous = np.abs(own - previous).sum(axis=1)
    to_previous[::kernels_in_chain] = np.inf
    is_nearer = to_known.min(axis=1) < to_previous
    starts[firsts] = np.where(is_nearer, to_known.argmin(axis=1), starts[firsts])
    return starts


def _differ(a: Records, b: Records) -> Bools:
    """`a != b`, which NumPy is slow to work out for records."""
    return (a["gamma"] != b["gamma"]) | (a["degree"] != b["degree"]) | (a["c"] != b["c"])


def _coordinates(records: Records, caps: Floats) -> Floats:
    """A point for each candidate, such that those with like solutions lie close together."""
    # A change of degree counts for far more than a change of c.
    return np.log([records["gamma"] + 100 * records["degree"] + records["c"], caps]).T
