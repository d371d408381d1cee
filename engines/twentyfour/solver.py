"""The solutions of a hand: the first that is found, or one of each kind.

The search gives each last step that leads to a value, so only expressions that make it are ever built.
They are then sorted into kinds by the rule in `expression.py`, and the simplest speaks for its kind.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engines.twentyfour.arithmetic import Step, Value
from engines.twentyfour.expression import Expression, card, joined
from engines.twentyfour.search import SHARED, Cards, Search

EFFORT = 60_000
"""How many expressions are built before a list is cut short. No hand of five cards needs as many."""


class Solution(NamedTuple):
    text: str
    """Such as `8/(3-8/3)`."""
    steps: list[Step]


class Solutions(NamedTuple):
    found: list[Solution]
    """Simplest first."""
    complete: bool


def solvable(cards: Sequence[int], target: int) -> bool:
    return Search().makes(tuple(sorted(cards)), (target, 1))


def first_solution(cards: Sequence[int], goal: Value) -> Solution | None:
    expression = first_way(Search(), tuple(sorted(cards)), goal)
    return None if expression is None else solution_of(expression)


def solve(cards: Sequence[int], target: int, effort: int = EFFORT) -> Solutions:
    listing = Listing(effort)
    ways = listing.ways(tuple(sorted(cards)), (target, 1))
    return Solutions([solution_of(way) for way in one_of_each_kind(ways)], listing.complete)


def other_solutions(cards: Sequence[int], answer: Expression) -> list[Solution]:
    """One of each kind but the kind of a player's answer."""
    own = answer.without_signs()
    own.cost = -1  # so that it speaks for its kind, and comes first
    ways = Listing(EFFORT).ways(tuple(sorted(cards)), own.value)
    return [solution_of(way) for way in one_of_each_kind([own, *ways])[1:]]


def solution_of(expression: Expression) -> Solution:
    expression = expression.left_to_right()
    return Solution(expression.text(), expression.steps())


def first_way(search: Search, cards: Cards, goal: Value) -> Expression | None:
    if len(cards) == 1:
        return card(cards[0])
    for left, a, operator, right, b in search.last_steps(cards, goal):
        first, second = first_way(search, left, a), first_way(search, right, b)
        assert first and second
        return joined(first, operator, second, goal)
    return None


class Listing:
    """Builds the expressions that make a value, until its effort is spent."""

    def __init__(self, effort: int) -> None:
        self.complete = True
        self._effort = effort
        self._search = Search()
        self._known: dict[tuple[Cards, Value], list[Expression]] = {}

    def ways(self, cards: Cards, goal: Value) -> list[Expression]:
        """The simplest expression of each shape and core. At least one if any exists, whatever the effort."""
        if len(cards) == 1:
            return [card(cards[0])]
        simplest: dict[tuple[str, str], Expression] = {}
        for way in self._built(cards, goal):
            if simplest and self._effort <= 0:
                self.complete = False
                break
            self._effort -= 1
            key = (way.shape.name, way.core.name)
            rival = simplest.get(key)
            if rival is None or way.cost < rival.cost:
                simplest[key] = way
        return list(simplest.values())

    def _built(self, cards: Cards, goal: Value) -> Iterator[Expression]:
        for left, a, operator, right, b in self._search.last_steps(cards, goal):
            seconds = self._remembered(right, b)
            for first in self._remembered(left, a):
                for second in seconds:
                    yield joined(first, operator, second, goal)

    def _remembered(self, cards: Cards, goal: Value) -> list[Expression]:
        if len(cards) <= SHARED:
            return shared_ways(cards, goal)
        if (cards, goal) not in self._known:
            self._known[cards, goal] = self.ways(cards, goal)
        return self._known[cards, goal]


@lru_cache(maxsize=4096)
def shared_ways(cards: Cards, goal: Value) -> list[Expression]:
    return Listing(EFFORT).ways(cards, goal)


def one_of_each_kind(ways: list[Expression]) -> list[Expression]:
    """Each expression links its shape to its core, and a kind is all that is linked."""
    leaders: dict[str, str] = {}

    def leader(name: str) -> str:
        while name in leaders:
            above = leaders[name]
            leaders[name] = leaders.get(above, above)  # halve the path for the next to ask
            name = leaders[name]
        return name

    for way in ways:
        shape, core = leader(way.shape.name), leader(way.core.name)
        if shape != core:
            leaders[shape] = core
    simplest: dict[str, Expression] = {}
    for way in sorted(ways, key=lambda way: way.cost):
        simplest.setdefault(leader(way.core.name), way)
    return list(simplest.values())
