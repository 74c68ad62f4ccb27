"""The particle swarm."""

import numpy as np
from numpy.typing import ArrayLike

from pocs._checks import Floats, as_count, as_number, as_positive, check_choice
from pocs.search import equations
from pocs.search.history import no_finite_cost
from pocs.search.searcher import Searcher, Seed
from pocs.search.space import Log

PULL, GENTLE_PULL, GENTLE_CAP = 2.5, 2.05, 0.2
SPEED_LIMIT = 1e100  # only there so that a swarm with no constriction cannot overflow


class Swarm(Searcher):
    """A particle swarm, driven one generation at a time by `ask()` and `tell(costs)`.

    In one or two dimensions the defaults are Liu and Madden's Table 1: c1 = c2 = 2.5, with no
    velocity cap. That swarm stalls in more. So there, if none of `c1`, `c2` and `K` is given, the
    pulls are 2.05 and the cap is 0.2.

    Particles start uniformly in the box, each with the velocity that would take it to a second
    uniform point. A best is replaced only by a strictly lower cost.

    Parameters
    ----------
    bounds : array_like
        A (low, high) pair for each axis. Nothing outside is ever proposed.
    seed : int or Generator, default=0
        For this swarm's own random numbers.
    particles : int, default=60
        The size of the swarm.
    c1, c2 : float, optional
        The strength of the pulls to pbest and to gbest.
    K : float, optional
        The constriction factor. By default it comes from equation 5, which needs c1 + c2 > 4.
    max_velocity : float, optional
        A cap on each component of a velocity, as a fraction of the box's width.
    boundary : str, default="clip"
        What becomes of a particle that leaves the box: "clip", "absorb" or "reflect".
    topology : str, default="star"
        Whom a particle listens to: everyone ("star"), or its two neighbours ("ring").
    log : bool or list of bool, default=False
        Whether to search on a log scale; one flag, or one for each axis.

    Attributes
    ----------
    positions, velocities, pbest : ndarray
        One row for each particle; logarithms on a log axis.
    pbest_costs : ndarray
        The cost of each particle's own best position.
    gbest : ndarray
        The best position of all.
    gbest_cost : float
        Its cost.
    terms : tuple of ndarray
        Momentum, pull to pbest and pull to gbest in the latest move, which `ask` makes.
    """

    def __init__(
        self,
        bounds: ArrayLike,
        seed: Seed = 0,
        *,
        particles: int = 60,
        c1: float | None = None,
        c2: float | None = None,
        K: float | None = None,
        max_velocity: float | None = None,
        boundary: str = "clip",
        topology: str = "star",
        log: Log = False,
    ) -> None:
        super().__init__(bounds, seed, log)
        check_choice("boundary", boundary, equations.BOUNDARY_RULES)
        check_choice("topology", topology, ("star", "ring"))
        self.boundary, self.topology = boundary, topology
        self.particles = as_count("particles", particles)
        if self.space.dimension > 2 and c1 is None and c2 is None and K is None:
            c1 = c2 = GENTLE_PULL
            max_velocity = GENTLE_CAP if max_velocity is None else max_velocity
        c1, c2 = (PULL if c is None else c for c in (c1, c2))
        self.c1, self.c2 = as_number("c1", c1, at_least=0), as_number("c2", c2, at_least=0)
        self.K = equations.constriction(c1, c2) if K is None else as_positive("K", K)
        self._cap: Floats | float = SPEED_LIMIT
        if max_velocity is not None:
            width = self.space.high - self.space.low
            self._cap = as_positive("max_velocity", max_velocity) * width

        self.positions = self.space.sample(self.particles, self._rng)
        towards = self.space.sample(self.particles, self._rng)
        self.velocities = np.clip(towards - self.positions, -self._cap, self._cap)
        still = np.zeros_like(self.positions)
        self.terms = (still, still, still)
        self.pbest, self.pbest_costs = self.positions.copy(), np.full(self.particles, np.inf)
        self.gbest, self.gbest_cost = self.positions[0].copy(), np.inf

    def _propose(self) -> Floats:
        if self.generation > 0:
            self._move()
        return self.space.values(self.positions)

    def _move(self) -> None:
        star = self.topology == "star"
        guide = self.gbest if star else self.pbest[equations.ring(self.pbest_costs)]
        r1, r2 = self._rng.random((2, *self.positions.shape))
        self.terms = equations.velocity_terms(
            self.velocities, self.positions, self.pbest, guide, r1, r2, self.c1, self.c2, self.K
        )
        momentum, to_pbest, to_gbest = self.terms
        v = np.clip(momentum + to_pbest + to_gbest, -self._cap, self._cap)
        s = equations.move(self.positions, v)
        confine = equations.BOUNDARY_RULES[self.boundary]
        self.positions, self.velocities = confine(s, v, self.space.low, self.space.high)

    def _learn(self, costs: Floats) -> None:
        best = np.argmin(costs)
        if costs[best] < self.gbest_cost:
            self.gbest, self.gbest_cost = self.positions[best].copy(), float(costs[best])
        elif self.gbest_cost == np.inf:
            raise no_finite_cost(len(costs))
        # A particle that has yet to see a finite cost has no best place to be pulled back to.
        improved = (costs < self.pbest_costs) | (self.pbest_costs == np.inf)
        self.pbest = np.where(improved[:, None], self.positions, self.pbest)
        self.pbest_costs = np.where(improved, costs, self.pbest_costs)
