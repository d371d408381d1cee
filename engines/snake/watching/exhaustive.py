"""Depth-first search as tutorials write it: try every path to the food that doesn't cross itself.

The recursion is kept as a stack, so that it can stop after any step. Its whole state is that stack and the
side that it last came back from, so it can also run backward.
"""

from typing import Final

from mypy_extensions import i64

from engines.chance import Chance
from engines.snake.grid import NOWHERE, filled
from engines.snake.paths import Situation
from engines.snake.watching.scene import Event, Scene

SIDES: Final = 4
NONE_YET: Final = -1
PROBES: Final = 40
MARGIN: Final = 1000
"""The estimate is right on average, so it is this many times too high at most once in as many positions."""


class Exhaustive:
    def __init__(self, situation: Situation) -> None:
        cells = situation.grid.cells
        self._situation = situation
        self._path = filled(cells, situation.head)
        self._turns = filled(cells, NONE_YET)
        """For each cell of the path, the side by which the one before it was left."""
        self._on_path = filled(cells, 0)
        self._on_path[situation.head] = 1
        self._depth: i64 = 0
        self._tried: i64 = NONE_YET
        """The last side that has been tried from the end of the path."""
        self._visits: i64 = 0
        self._paths: i64 = 0
        self._first_visit = filled(cells, 0)
        self._shortest: list[tuple[int, list[int]]] = [(0, [])]
        """Each path that beat those before it, with the visit that completed it."""
        self.done = False
        self._least_visits = self._estimate() // MARGIN

    def advance(self, steps: int) -> None:
        left: i64 = steps
        while left and not self.done:
            left -= 1
            side = self._open_side(self._tried, 1)
            if side != NONE_YET:
                self._extend(side)
                self._count_visit()
            elif self._depth:
                self._tried = self._retract()
            else:
                self.done = True

    def step_back(self) -> None:
        if self.done:
            self.done = False
        elif self._tried != NONE_YET:
            self._extend(self._tried)
            self._tried = self._open_side(SIDES, -1)
        elif self._depth:
            self._discount_visit()
            self._tried = self._open_side(self._retract(), -1)

    def scene(self) -> Scene:
        event, path = self._event(), self._route()
        return Scene(
            event,
            path,
            self._visits,
            visited=[cell for cell in range(len(self._first_visit)) if self._first_visit[cell]],
            dead_ends=path[-1:] if event is Event.DEAD_END else [],
            paths=self._paths,
            shortest=self._shortest[-1][1],
            least_visits=self._least_visits,
        )

    def outcome(self) -> Scene:
        return self.scene()

    def _estimate(self) -> int:
        """Knuth's, of all the visits: go down at random, as if every branch were like the one taken."""
        chance, total = Chance(0, "probes"), 0
        for _ in range(PROBES):
            branches = 1
            while sides := self._open_sides():
                branches *= len(sides)
                total += branches
                self._extend(chance.choice(sides))
            while self._depth:
                self._retract()
        return total // PROBES

    def _open_sides(self) -> list[int]:
        sides: list[int] = []
        side = self._open_side(NONE_YET, 1)
        while side != NONE_YET:
            sides.append(side)
            side = self._open_side(side, 1)
        return sides

    def _open_side(self, side: i64, onward: i64) -> i64:
        """The next side, counting up or down from that one, by which the path can go on."""
        situation, tip = self._situation, self._path[self._depth]
        side += onward
        while tip != situation.food and 0 <= side < SIDES:
            cell = situation.grid.beside[SIDES * tip + side]
            if cell != NOWHERE and not self._on_path[cell] and situation.allows(cell, self._depth + 1):
                return side
            side += onward
        return NONE_YET

    def _extend(self, side: i64) -> None:
        cell = self._situation.grid.beside[SIDES * self._path[self._depth] + side]
        self._depth += 1
        self._path[self._depth] = cell
        self._turns[self._depth] = side
        self._on_path[cell] = 1
        self._tried = NONE_YET

    def _retract(self) -> i64:
        """Take the last cell off the path, and return the side that led to it."""
        self._on_path[self._path[self._depth]] = 0
        self._depth -= 1
        return self._turns[self._depth + 1]

    def _count_visit(self) -> None:
        cell = self._path[self._depth]
        self._visits += 1
        if not self._first_visit[cell]:
            self._first_visit[cell] = self._visits
        if cell == self._situation.food:
            self._paths += 1
            if self._paths == 1 or self._depth < len(self._shortest[-1][1]):
                self._shortest.append((self._visits, self._route()))

    def _discount_visit(self) -> None:
        cell = self._path[self._depth]
        if self._first_visit[cell] == self._visits:
            self._first_visit[cell] = 0
        if cell == self._situation.food:
            self._paths -= 1
        if self._shortest[-1][0] == self._visits:
            self._shortest.pop()
        self._visits -= 1

    def _route(self) -> list[int]:
        return [self._path[depth] for depth in range(1, self._depth + 1)]

    def _event(self) -> Event:
        if self.done:
            return Event.EXHAUSTED
        if self._tried != NONE_YET:
            return Event.BACKED_UP
        if not self._depth:
            return Event.BEGAN
        if self._path[self._depth] == self._situation.food:
            return Event.FOUND
        return Event.DEAD_END if self._open_side(NONE_YET, 1) == NONE_YET else Event.ENTERED
