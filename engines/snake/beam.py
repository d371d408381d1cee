"""A beam search for the snuggest safe routes that reach the food on one given step.

Fixing the step of the meal settles which cells will be body then. So a step that would leave a loop in
that body is simply not taken, and every route that arrives is safe. A search backward from the food tells
which cells are still near enough, and how snug the rest of the way can be. The beam is kept in the order
of its family tree, so that laying each route on the trail in turn changes little.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engines.snake.appraiser import Appraiser
from engines.snake.grid import NOWHERE, SIDES, edge_of, filled, source_of, way_of
from engines.snake.lanes import LANES
from engines.snake.paths import Situation
from engines.snake.trail import NEVER, Trail
from engines.snake.weights import Effort, Weights

TIE_BREAK: Final = 4096
"""More than the steps in any layer of the beam."""


class Tip:
    """The end of a route; its parents are the rest."""

    def __init__(self, parent: "Tip | None", edge: i64, cell: i64, time: i64, snugness: i64) -> None:
        self.parent = parent
        self.edge = edge
        self.cell = cell
        self.time = time
        self.snugness = snugness
        """Of the body as it will be at the meal, up to here."""


class Beam:
    def __init__(
        self, trail: Trail, situation: Situation, appraiser: Appraiser, weights: Weights, effort: Effort
    ) -> None:
        self._trail, self._situation, self._appraiser = trail, situation, appraiser
        self._lanes, self._weights, self._effort = trail.lanes, weights, effort
        cells = trail.lanes.grid.cells
        self._meal: i64 = 0
        self._blank = filled(cells, NEVER)
        self._to_go = self._blank
        """For each cell, the fewest steps to the food."""
        self._promise = filled(cells, 0)
        """For each cell, the most snugness on such a way."""
        self._queue = filled(cells, 0)
        self._root = Tip(None, NOWHERE, situation.head, 0, 0)
        self._laid = [self._root]
        self._last_on = filled(cells, NOWHERE)
        self._rival = filled(SIDES * effort.width, 0)
        """With `_last_on`, a linked list for each cell of the steps that end on it."""
        self._merit = self._rival[:]
        self._scratch = self._rival[:]
        self.work: i64 = 0

    def search(self, meal: i64) -> list[Tip]:
        """The ends of the best routes that eat on this step."""
        self.lay(self._root)
        self._meal = meal
        if not self._measure_back():
            return []
        trail = self._trail
        trail.reserve(meal)
        self._laid = [self._root] * (meal + 1)
        self._root.snugness = 0
        for place in range(meal - 1, trail.length):
            self._root.snugness += self._appraiser.snugness(trail.cells[place], place + 1, meal)
        beam = [self._root]
        while beam and beam[0].time < meal:
            grown: list[Tip] = []
            for step in beam:
                self.lay(step)
                self._grow(step, grown)
            beam = self._best(
                grown, self._effort.finalists if beam[0].time + 1 == meal else self._effort.width
            )
        return beam

    def lay(self, end: Tip) -> None:
        """Make this route the trail's, changing only the part where it differs from the one laid."""
        trail, laid = self._trail, self._laid
        step = end
        while step.time > trail.steps or laid[step.time] is not step:
            laid[step.time] = step
            assert step.parent is not None
            step = step.parent
        while trail.steps > step.time:
            trail.lift()
        while trail.steps < end.time:
            trail.lay(laid[trail.steps + 1].edge)
        self.work += 1 + end.time - step.time

    def _measure_back(self) -> bool:
        """Fill in `_to_go` and `_promise`. False if the head is too far from the food."""
        trail, situation, meal = self._trail, self._situation, self._meal
        self._to_go = to_go = self._blank[:]
        into, queue, promise = self._lanes.into, self._queue, self._promise
        to_go[situation.food], promise[situation.food], queue[0] = 0, 0, situation.food
        in_time = False
        done: i64 = 0
        reached: i64 = 1
        while done < reached and to_go[queue[done]] < meal:
            cell = queue[done]
            done += 1
            steps, onward = to_go[cell] + 1, promise[cell]
            if to_go[cell] <= trail.length:
                onward += self._appraiser.snugness(cell, NEVER, meal)
            for slot in range(edge_of(cell, 0), edge_of(cell, SIDES)):
                edge = into[slot]
                if edge == NOWHERE or (steps <= trail.length and self._barred(edge)):
                    continue
                before = source_of(edge)
                in_time = in_time or before == situation.head
                if to_go[before] == steps:
                    promise[before] = max(promise[before], onward)
                elif to_go[before] == NEVER and trail.vacated_at[before] <= meal - steps:
                    to_go[before], promise[before], queue[reached] = steps, onward, before
                    reached += 1
        self.work += reached
        return in_time

    def _barred(self, edge: i64) -> bool:
        """Whether no body could hold this edge. One back into a node can, after its partner led out."""
        trail = self._trail
        if way_of(edge) >= LANES:
            return True
        if trail.loop_until(edge) < self._meal:
            return False
        partner = self._lanes.partner[source_of(edge)]
        return partner == NOWHERE or (
            trail.vacated_at[partner] >= self._meal and partner != self._situation.head
        )

    def _grow(self, step: Tip, grown: list[Tip]) -> None:
        """A step that the tail will have passed by the meal is free to go against the lanes."""
        trail, situation, meal, time = self._trail, self._situation, self._meal, step.time + 1
        vacated = time + trail.length
        lasts = vacated > meal
        behind = situation.behind if time == 1 else source_of(step.edge)
        for edge in range(edge_of(step.cell, 0), edge_of(step.cell, LANES if lasts else SIDES)):
            cell = self._lanes.to[edge]
            if cell == NOWHERE or trail.vacated_at[cell] > time:
                continue
            if cell == behind or time + self._to_go[cell] > meal or (cell == situation.food and time < meal):
                continue
            if not lasts or trail.loop_until(edge) < meal:
                snugness = self._appraiser.snugness(cell, vacated, meal) if vacated >= meal else 0
                grown.append(Tip(step, edge, cell, time, step.snugness + snugness))

    def _best(self, steps: list[Tip], most: i64) -> list[Tip]:
        """The most promising steps, spread over many cells, in the order that they came in."""
        count: i64 = len(steps)
        if count <= most:
            return steps
        weights, merit, scratch = self._weights, self._merit, self._scratch
        for index in range(count):
            step = steps[index]
            scratch[index] = step.snugness
            merit[index] = step.snugness + self._promise[step.cell] - weights.slack * self._to_go[step.cell]
            self._rival[index] = rival = self._last_on[step.cell]
            self._last_on[step.cell] = index
            while rival != NOWHERE:
                merit[index if scratch[rival] >= step.snugness else rival] -= weights.crowding
                rival = self._rival[rival]
        for index in range(count):
            self._last_on[steps[index].cell] = NOWHERE
            scratch[index] = merit[index] = merit[index] * TIE_BREAK - index
        least = _ranked(scratch, count, most - 1)
        return [steps[index] for index in range(count) if merit[index] >= least]


def _ranked(values: vec[i64], count: i64, rank: i64) -> i64:
    """The value that `rank` of the first `count` values exceed. Quickselect: it reorders them."""
    low: i64 = 0
    high = count - 1
    while low < high:
        pivot, left, right = values[rank], low, high
        while left <= right:
            while values[left] > pivot:
                left += 1
            while values[right] < pivot:
                right -= 1
            if left <= right:
                values[left], values[right] = values[right], values[left]
                left += 1
                right -= 1
        if right < rank:
            low = left
        if rank < left:
            high = right
    return values[rank]
