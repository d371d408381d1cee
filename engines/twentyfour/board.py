"""One hand on the table: the merges so far, the way back, and the way on."""

import re
from functools import cached_property
from typing import NamedTuple

from engines.twentyfour.arithmetic import ZERO, Step, combine
from engines.twentyfour.expression import Expression, applied, card
from engines.twentyfour.puzzle import Puzzle
from engines.twentyfour.solving.hints import best_route
from engines.twentyfour.solving.nearest import nearest_value

DEEPEST_HINT = 3

Position = tuple[Expression | None, ...]
"""What lies in each place."""


class Merge(NamedTuple):
    """What lies in two places, joined in the second."""

    first: int
    operator: str
    second: int


class Hint(NamedTuple):
    depth: int
    """1 says whether the aim is in reach, 2 gives a nudge, and 3 the next step."""
    route: list[Step] | None
    """Empty if the aim has been made already."""
    undos: int | None
    """How far back the aim was last in reach; None if it never was."""


class Board:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.past: list[Position] = [tuple(map(card, puzzle.numbers))]
        self.future: list[Position] = []
        self.nearest = min(map(card, puzzle.numbers), key=self.distance)
        """For Countdown: the best that has been made, though it may have been undone since."""

    @property
    def position(self) -> Position:
        return self.past[-1]

    @property
    def pieces(self) -> list[Expression]:
        return [piece for piece in self.position if piece]

    @property
    def steps(self) -> list[Step]:
        """The merges that led here."""
        return [step for piece in self.pieces for step in piece.steps()]

    @cached_property
    def aim(self) -> int:
        """The target, or in Countdown the nearest to it that can be made."""
        return self.puzzle.target if self.puzzle.rules.uses_all else nearest_value(*self.puzzle)[0]

    def distance(self, piece: Expression) -> int:
        return abs(piece.value[0] - self.puzzle.target)

    @property
    def is_at_best(self) -> bool:
        return not self.puzzle.rules.uses_all and self.distance(self.nearest) == abs(
            self.aim - self.puzzle.target
        )

    def merge_of(self, action: str) -> Merge | None:
        """What an action such as `0+1` means, if two different pieces lie there."""
        match = re.fullmatch(r"([0-9])([-+*/])([0-9])", action)
        held = {str(place) for place, piece in enumerate(self.position) if piece}
        if match and match[1] != match[3] and {match[1], match[3]} <= held:
            return Merge(int(match[1]), match[2], int(match[3]))
        return None

    def step_of(self, merge: Merge) -> Step | None:
        """What it would make, allowed or not; None if it divides by zero."""
        left, right = (piece.value for piece in self._operands(merge))
        if merge.operator == "/" and right == ZERO:
            return None
        return Step(left, merge.operator, right, combine(left, merge.operator, right))

    def allows(self, merge: Merge) -> bool:
        step = self.step_of(merge)
        return step is not None and self.puzzle.rules.breach(step.result) is None

    def merge(self, merge: Merge) -> Expression | None:
        """Make it, and return the solution that it completes, if any."""
        left, right = self._operands(merge)
        merged, places = applied(left, merge.operator, right), list(self.position)
        places[merge.first], places[merge.second] = None, merged
        self.past.append(tuple(places))
        self.future.clear()
        self.offer(merged)
        enough = len(self.pieces) == 1 or not self.puzzle.rules.uses_all
        return merged if enough and merged.value == (self.puzzle.target, 1) else None

    def offer(self, made: Expression) -> None:
        self.nearest = min(self.nearest, made, key=self.distance)

    def undo(self) -> None:
        self.future.append(self.past.pop())

    def redo(self) -> None:
        self.past.append(self.future.pop())

    def advice(self, depth: int) -> Hint:
        if self.is_at_best:
            return Hint(depth, [], 0)
        for undos, position in enumerate(reversed(self.past)):
            route = best_route(tuple(piece.value for piece in position if piece), self.aim, self.puzzle.rules)
            if route is not None:
                return Hint(depth, None if undos else route, undos)
        return Hint(depth, None, None)

    def next_move(self) -> str:
        """What a player who takes every hint would do."""
        _, route, undos = self.advice(DEEPEST_HINT)
        if not route:
            return "undo" if undos else "claim"
        values = [piece and piece.value for piece in self.position]
        first = values.index(route[0].left)
        values[first] = None
        return f"{first}{route[0].operator}{values.index(route[0].right)}"

    def _operands(self, merge: Merge) -> tuple[Expression, Expression]:
        left, right = self.position[merge.first], self.position[merge.second]
        assert left and right
        return left, right
