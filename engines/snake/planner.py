"""The planner: the route to the food that costs least, now and later, among those that keep the snake safe.

The invariant: after every meal, `safety.py` proves the snake safe. The search only proposes routes; each is
accepted by that proof. With none accepted, the snake takes the sure route that the last proof gives, which
also ends in a proof. So it cannot lose.
"""

from mypy_extensions import i64

from engines.snake.appraiser import Appraiser
from engines.snake.beam import Beam
from engines.snake.lanes import Lanes, lanes_of
from engines.snake.paths import Situation
from engines.snake.reach import Reach
from engines.snake.safety import Prover, sure_route
from engines.snake.takeover import Takeover
from engines.snake.tips import Tip
from engines.snake.trail import Trail
from engines.snake.view import Board
from engines.snake.weights import RETRIES, STEP, TORUS_PERCENT, Effort, Weights


def safe_route(board: Board, situation: Situation, effort: Effort) -> list[int]:
    """A route to the food after which the invariant holds. Empty only if it does not hold now."""
    choices = lanes_of(board)
    if 100 * situation.length < TORUS_PERCENT * situation.grid.capacity:
        choices = choices[-1:]
    for lanes in choices:
        fallback = sure_route(lanes, situation) or Takeover(lanes, situation).route(effort.work)
        if fallback:
            return _shortened(fallback, lanes, situation, effort)
        if route := Planner(lanes, situation, effort).run(situation.length + situation.grid.capacity // 2):
            return route
    return []


def _shortened(fallback: list[int], lanes: Lanes, situation: Situation, effort: Effort) -> list[int]:
    """Follow the fallback only until a search finds a better way, which is nearly always at once."""
    for followed in range(0, len(fallback), len(fallback) // RETRIES + 1):
        then = situation.after(fallback[:followed]) if followed else situation
        if route := Planner(lanes, then, effort).run(len(fallback) - followed):
            return fallback[:followed] + route
    return fallback


class Planner:
    """The beam is run for one step of the meal after another, and the best of all its routes is kept."""

    def __init__(self, lanes: Lanes, situation: Situation, effort: Effort) -> None:
        self._lanes, self._situation, self._effort = lanes, situation, effort
        weights = Weights(situation.grid.capacity, situation.length)
        self._trail = Trail(lanes, situation, weights.takes_detours)
        self._grace = effort.grace(situation.grid.capacity, situation.length)
        self._reach = Reach(self._trail, self._grace)
        self._appraiser = Appraiser(self._trail, self._reach, weights)
        self._beam = Beam(self._trail, situation, self._appraiser, weights, effort)
        self._works: dict[int, bool] = {}
        self._route: list[int] = []
        self._cost: i64 = 0
        self._proving_work: i64 = 0

    def run(self, latest: i64) -> list[int]:
        """Stride on until some length of route works, close in on the shortest, then try a few longer."""
        meal = self._possible(min(self._earliest(), latest))
        failed, stride = meal - 1, self._period(meal)
        while not self._try(meal):
            if meal >= latest:
                return []
            failed, meal = meal, self._possible(min(meal + stride, latest))
            stride += stride // 2
        while (middle := self._possible((failed + meal + 1) // 2)) < meal:
            if self._try(middle):
                meal = middle
            else:
                failed = middle
        last = meal + self._effort.patience
        while (meal := self._possible(meal + 1)) <= last:
            self._try(meal)
        return self._route

    def _earliest(self) -> i64:
        situation, grid = self._situation, self._situation.grid
        by_lanes = self._reach.flood(1, grid.capacity - situation.length)[situation.food]
        off_lanes = max(situation.length + 1 - self._grace, grid.distance(situation.head, situation.food))
        return max(min(by_lanes, off_lanes), self._trail.flawed_until + 1 - self._grace)

    def _period(self, meal: i64) -> i64:
        """Routes of about this length differ by a multiple of this: 2, once some step may leave the lanes."""
        return self._lanes.period if meal + self._grace <= self._situation.length else 2

    def _possible(self, step: i64) -> i64:
        """The first step, from this one on, that a route to the food can have as its length."""
        lanes, situation = self._lanes, self._situation
        return step + (lanes.phase(situation.food) - lanes.phase(situation.head) - step) % self._period(step)

    def _try(self, meal: i64) -> bool:
        """Whether the beam finds routes that eat on this step."""
        if meal not in self._works:
            ends = self._beam.search(meal) if self._has_work_left() else []
            for cost, index in sorted([(self._cost_of(end), index) for index, end in enumerate(ends)]):
                if (not self._route or cost < self._cost) and self._is_safe(ends[index]):
                    self._route, self._cost = self._trail.route(), cost
            self._works[meal] = bool(ends and self._route)
        return self._works[meal]

    def _has_work_left(self) -> bool:
        return self._beam.family.work + self._reach.work + self._proving_work < self._effort.work

    def _cost_of(self, end: Tip) -> int:
        self._beam.family.lay(end)
        return end.time * STEP - end.worth + self._appraiser.next_meal(end.time)

    def _is_safe(self, end: Tip) -> bool:
        """Leaves that route laid."""
        self._beam.family.lay(end)
        prover = Prover(self._lanes)
        is_safe = prover.is_safe(self._situation.after(self._trail.route()))
        self._proving_work += prover.work
        return is_safe
