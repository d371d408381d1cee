"""The plainest way on from where a player stands.

A position may hold fractions and negative values. The search takes their sizes, over a common denominator,
and each route that it finds is then retraced with their signs, turning steps round as needed.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, permutations
from math import lcm

from engines.twentyfour.arithmetic import OPERATORS, ZERO, Step, Value, combine
from engines.twentyfour.rulebook import Rulebook
from engines.twentyfour.solving.difficulty import effort
from engines.twentyfour.solving.search import Search

COMPARED = 400
"""Of the routes from a large position, only the first so many are weighed."""


@lru_cache(maxsize=64)
def best_route(values: tuple[Value, ...], target: int, rules: Rulebook) -> list[Step] | None:
    """The steps that people find most easily, or None if the target is out of reach."""

    def awkwardness(route: list[Step]) -> tuple[int, int, int, float]:
        fractions = sum(step.result[1] > 1 for step in route)
        negatives = sum(step.result[0] < 0 for step in route)
        return len(route), fractions, negatives, round(effort(route, target), 6)

    return min(islice(routes_from(values, (target, 1), rules), COMPARED), key=awkwardness, default=None)


def routes_from(values: tuple[Value, ...], goal: Value, rules: Rulebook) -> Iterator[list[Step]]:
    """Only from the fewest values that have any."""
    denominator = lcm(*(bottom for _, bottom in values))
    search, fewest = Search(rules.whole, denominator), len(values)
    for cards in rules.groups([abs(top) * denominator // bottom for top, bottom in values]):
        if len(cards) <= fewest and (group := search.group(cards)).makes(goal):
            for sizes in group.routes(goal):
                for route in retraced(sizes, list(values), goal, rules):
                    fewest = group.size
                    yield route


def size(value: Value) -> Value:
    return abs(value[0]), value[1]


def retraced(sizes: list[Step], values: list[Value], goal: Value, rules: Rulebook) -> Iterator[list[Step]]:
    if not sizes:
        if goal in values:
            yield []
        return
    wanted, tried = sizes[0], set()
    for first, second in permutations(range(len(values)), 2):
        left, right = values[first], values[second]
        if {size(left), size(right)} != {wanted.left, wanted.right}:
            continue
        for operator in OPERATORS:
            if right == ZERO and operator == "/":
                continue
            result = combine(left, operator, right)
            outcome = (frozenset((left, right)), result)
            if size(result) == wanted.result and not rules.breach(result) and outcome not in tried:
                tried.add(outcome)
                rest = [value for place, value in enumerate(values) if place not in (first, second)]
                for route in retraced(sizes[1:], [*rest, result], goal, rules):
                    yield [Step(left, operator, right, result), *route]
