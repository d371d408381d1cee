"""How hard a hand of four cards is for people, from the ways in which it can be solved.

Each step has an effort, and a route is noticed with odds of e^-(the sum of its steps' efforts). The odds of
all routes add up, so one plain route or many middling ones make a hand easy. The rating joins those odds
with three facts about the cards, and estimates the percentage of solvable hands that people solve sooner.

`benchmarks/fit_difficulty.py` fits the weights to people's times for cards up to 13 and the target 24.
"""

from collections.abc import Sequence
from math import exp, log

from engines.twentyfour.arithmetic import ONE, Step, Value
from engines.twentyfour.search import Cards, Search

STEP_WEIGHTS = {
    "makes a 1": -1.82,
    "makes a factor of the target": -0.181,
    "makes a fraction": 4.01,
    "log of what it makes": 0.479,
    "divides": 0.324,
    "joins equal values": -0.437,
}
HAND_WEIGHTS = {
    "constant": -2.01,
    "log of the odds of all routes": -0.782,
    "aces": -1.07,
    "different cards": 0.606,
    "sum of the cards": -0.0256,
}
LEVEL_CEILINGS = {"easy": 100 / 3, "medium": 200 / 3, "hard": 100.0}


def step_features(step: Step, target: int) -> list[float]:
    """In the order of `STEP_WEIGHTS`."""
    left, operator, right, (top, bottom) = step
    idle = operator in "*/" and (right == ONE or (left == ONE and operator == "*"))
    return [
        float(top == bottom and not idle),
        float(bottom == 1 and top > 1 and target % top == 0),
        float(bottom > 1),
        log(1 + abs(top) / bottom),
        float(operator == "/" and not idle),
        float(left == right),
    ]


def hand_features(cards: Sequence[int], log_odds: float) -> list[float]:
    """In the order of `HAND_WEIGHTS`."""
    return [1.0, log_odds, float(cards.count(1)), float(len(set(cards))), float(sum(cards))]


def weighed(features: list[float], weights: dict[str, float]) -> float:
    return sum(feature * weight for feature, weight in zip(features, weights.values(), strict=True))


def effort(route: Sequence[Step], target: int) -> float:
    return sum(weighed(step_features(step, target), STEP_WEIGHTS) for step in route)


def routes(search: Search, cards: Cards, goal: Value) -> list[list[Step]]:
    """Every way to the goal, with each grouping of its steps counted apart."""
    if len(cards) == 1:
        return [[]]
    return [
        [*first, *second, Step(a, operator, b, goal)]
        for left, a, operator, right, b in search.last_steps(cards, goal)
        for first in routes(search, left, a)
        for second in routes(search, right, b)
    ]


def estimate(cards: Sequence[int], target: int) -> float | None:
    """From 0 to 100, or None if there is no solution. Away from what was fitted, it only orders hands."""
    ways = routes(Search(), tuple(sorted(cards)), (target, 1))
    if not ways:
        return None
    log_odds = log(sum(exp(-effort(route, target)) for route in ways))
    # Rounding hides the last bits of exp and log, which differ between machines.
    return round(100 / (1 + exp(-weighed(hand_features(cards, log_odds), HAND_WEIGHTS))), 2)


def difficulty(cards: Sequence[int], target: int) -> float | None:
    """The rating of a solvable hand of the kind that was fitted; otherwise None."""
    fitted = target == 24 and len(cards) == 4 and min(cards) >= 1 and max(cards) <= 13
    return estimate(cards, target) if fitted else None


def level_of(rating: float) -> str:
    return next(level for level, ceiling in LEVEL_CEILINGS.items() if rating <= ceiling)
