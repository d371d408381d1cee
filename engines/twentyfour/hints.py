"""The plainest way on from where a player stands.

A player's position has at most four values, but they may be fractions or negative, which the solver's
tables leave out. So every merge is simply tried.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations

from engines.twentyfour.arithmetic import OPERATORS, ZERO, Step, Value, combine
from engines.twentyfour.difficulty import effort


def best_route(values: Sequence[Value], target: int) -> list[Step] | None:
    """The steps that people find most easily, or None if the target is out of reach."""

    def awkwardness(route: list[Step]) -> tuple[int, int, float]:
        fractions = sum(step.result[1] > 1 for step in route)
        negatives = sum(step.result[0] < 0 for step in route)
        return fractions, negatives, round(effort(route, target), 6)

    return min(routes_from(list(values), (target, 1)), key=awkwardness, default=None)


def routes_from(values: list[Value], goal: Value) -> Iterator[list[Step]]:
    if values == [goal]:
        yield []
    for first, second in permutations(range(len(values)), 2):
        left, right = values[first], values[second]
        rest = [value for place, value in enumerate(values) if place != first and place != second]
        for operator in OPERATORS:
            if (first > second and operator in "+*") or (right == ZERO and operator == "/"):
                continue
            result = combine(left, operator, right)
            if rest or result == goal:
                for route in routes_from([*rest, result], goal):
                    yield [Step(left, operator, right, result), *route]
