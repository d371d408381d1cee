"""The agents' own searches, which are short: each runs to its end at once, and is then told step by step."""

from collections.abc import Iterator
from typing import NamedTuple

from engines.snake import dfs
from engines.snake.paths import Flood, Situation
from engines.snake.watching.scene import Event, Scene

ENTERING = (Event.ENTERED, Event.CUT_OFF, Event.DEAD_END, Event.FOUND)


class Step(NamedTuple):
    event: Event
    tip: int
    """Where the path ends."""
    limit: int
    put_off: tuple[int, ...] = ()
    taken_up: tuple[int, ...] = ()
    """The cells that begin to wait, and those that stop."""


class Recorded:
    def __init__(self, steps: list[Step], came_from: dict[int, int]) -> None:
        self._steps, self._came_from = steps, came_from
        self._clock = 0

    @property
    def done(self) -> bool:
        return self._clock == len(self._steps) - 1

    def advance(self, steps: int) -> None:
        self._clock = min(self._clock + steps, len(self._steps) - 1)

    def step_back(self) -> None:
        self._clock = max(0, self._clock - 1)

    def scene(self) -> Scene:
        return self._scene_after(self._steps[: self._clock + 1])

    def outcome(self) -> Scene:
        return self._scene_after(self._steps)

    def _scene_after(self, past: list[Step]) -> Scene:
        event, tip, limit, *_ = past[-1]
        path = []
        while tip != past[0].tip:
            path.append(tip)
            tip = self._came_from[tip]
        path.reverse()
        visited = [step.tip for step in past if step.event in ENTERING]
        dead_ends = [step.tip for step in past if step.event is Event.DEAD_END]
        waiting = {cell for step in past for cell in step.put_off}
        waiting -= {cell for step in past for cell in step.taken_up}
        found = event is Event.FOUND
        return Scene(
            event, path, len(visited), visited, dead_ends, waiting, limit, int(found), path if found else ()
        )


def depth_first(situation: Situation) -> Recorded:
    """The search of the `dfs` agent."""
    trace: list[dfs.Entry] = []
    dfs.search(situation, trace)
    return Recorded(list(_told(trace, situation.food)), {entry.cell: entry.previous for entry in trace})


def _told(trace: list[dfs.Entry], food: int) -> Iterator[Step]:
    """The search only enters cells. How it got from each to the next is put in between."""
    tip, limit = trace[0].cell, trace[0].limit
    branch = {tip}
    """The cells that it has been on since it last went over to a cut."""
    for entry in trace:
        if entry.limit > limit:
            yield Step(Event.DEEPENED, entry.previous, entry.limit)
            branch = {entry.previous}
        elif entry.previous != tip and entry.previous in branch:
            yield Step(Event.BACKED_UP, entry.previous, limit)
        elif entry.previous != tip:
            yield Step(Event.RESUMED, entry.previous, limit)
            branch = {entry.previous}
        tip, limit = entry.cell, entry.limit
        branch.add(tip)
        put_off = tuple(cell for cell, needs in entry.onward if needs > limit)
        if entry is trace[0]:
            event = Event.BEGAN
        elif tip == food:
            event = Event.FOUND
        elif len(put_off) < len(entry.onward):
            event = Event.ENTERED
        else:
            event = Event.CUT_OFF if put_off else Event.DEAD_END
        yield Step(event, tip, limit, put_off, (tip,))
    if tip != food:
        yield Step(Event.EXHAUSTED, trace[0].cell, limit)


def breadth_first(situation: Situation) -> Recorded:
    """The search of the `greedy` agent. Its limit is the distance that it has spread to."""
    flood = Flood(situation, to_food=True)
    order = [flood.queue[place] for place in range(flood.room)]
    came_from = {cell: flood.came_from[cell] for cell in order}
    place_of = {cell: place for place, cell in enumerate(order)}
    steps, served = [Step(Event.BEGAN, situation.head, 0)], 0
    for cell in order[1:]:
        event = Event.FOUND if cell == situation.food else Event.ENTERED
        turn = place_of[came_from[cell]] + 1
        steps.append(Step(event, cell, flood.steps[cell], (cell,), tuple(order[served:turn])))
        served = turn
    if not flood.route:
        steps.append(Step(Event.EXHAUSTED, situation.head, steps[-1].limit, (), tuple(order[served:])))
    return Recorded(steps, came_from)
