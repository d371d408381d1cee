"""How hard a hand of four cards is for people, from the ways in which it can be solved.

Each step has an effort, and a route is noticed with odds of e^-(the sum of its steps' efforts). The odds of
all routes add up, so one plain route or many middling ones make a hand easy. The rating joins those odds
with three facts about the cards, and estimates the percentage of solvable hands that people solve sooner.

`benchmarks/fit_difficulty.py` fits the weights to people's times for cards up to 13 and the target 24.
"""

from collections.abc import Sequence
from math import exp, log, sqrt

from engines.twentyfour.arithmetic import ONE, Step
from engines.twentyfour.rulebook import Rulebook
from engines.twentyfour.solving.search import Search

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
TILE_BANDS = (0, 0, 10, 33, 66, 88, 100, 100)
"""A Countdown game that needs n tiles is rated between entries n − 1 and n. This is not fitted to people."""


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


def estimate(cards: Sequence[int], target: int, rules: Rulebook = Rulebook.STANDARD) -> float | None:
    """From 0 to 100, or None if there is no solution. Away from what was fitted, it only orders hands."""
    if not rules.uses_all:
        return estimate_tiles(cards, target)
    ways = list(Search(rules.whole).group(tuple(sorted(cards))).routes((target, 1)))
    if not ways:
        return None
    log_odds = log(sum(exp(-effort(route, target)) for route in ways))
    # Rounding hides the last bits of exp and log, which differ between machines.
    return round(100 / (1 + exp(-weighed(hand_features(cards, log_odds), HAND_WEIGHTS))), 2)


def estimate_tiles(tiles: Sequence[int], target: int) -> float | None:
    """By the fewest tiles that make the target, and then by how few last steps lead there."""
    search, goal, fewest, endings = Search(whole=True), (target, 1), len(tiles), 0
    for cards in Rulebook.COUNTDOWN.groups(tiles):
        if len(cards) <= fewest and (group := search.group(cards)).makes(goal):
            fewest = group.size
            endings += max(sum(1 for _ in group.last_steps(goal)), 1)
    low, high = TILE_BANDS[fewest - 1], TILE_BANDS[fewest]
    return round(low + (high - low) / sqrt(endings), 2) if endings else None


def difficulty(cards: Sequence[int], target: int, rules: Rulebook = Rulebook.STANDARD) -> float | None:
    """The rating of a solvable hand of the kind that was fitted; otherwise None."""
    fitted = rules.uses_all and target == 24 and len(cards) == 4 and min(cards) >= 1 and max(cards) <= 13
    return estimate(cards, target, rules) if fitted else None


def level_of(rating: float) -> str:
    return next(level for level, ceiling in LEVEL_CEILINGS.items() if rating <= ceiling)
