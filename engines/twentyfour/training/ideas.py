"""The idea that a hand's easiest solution needs. That solution is the one that hints lead to."""

from collections.abc import Sequence
from enum import StrEnum, auto

from engines.twentyfour.arithmetic import ONE, Step
from engines.twentyfour.expression import applied, card
from engines.twentyfour.puzzle import Puzzle
from engines.twentyfour.solving.hints import best_route


class Idea(StrEnum):
    """In the order in which they are taught. The values are stored and printed."""

    SUMS = auto()
    """The last step adds or subtracts, and no step multiplies two numbers other than 1."""
    FACTORS = auto()
    """The last step multiplies: 3×8, 4×6 or 2×12."""
    ONE = auto()
    """A step divides to make a 1, or one makes a 1 and another multiplies or divides by 1."""
    PRODUCT = auto()
    """A product, plus or minus the rest."""
    DIVIDING = auto()
    """Something larger than the target is divided."""
    FRACTIONS = auto()


def easiest(puzzle: Puzzle) -> list[Step] | None:
    return best_route(tuple((number, 1) for number in sorted(puzzle.numbers)), puzzle.target, puzzle.rules)


def idea_of(route: list[Step], target: int) -> Idea:
    """Where several fit, the rarest."""
    working = [step for step in route if step.operator in "+-" or ONE not in (step.left, step.right)]
    if any(step.result[1] > 1 for step in route):
        return Idea.FRACTIONS
    if any(step.operator == "/" and step.left[0] > target for step in working):
        return Idea.DIVIDING
    ones = [step.operator for step in working if step.result == ONE]
    if "/" in ones or (ones and len(working) < len(route)):
        return Idea.ONE
    if working and working[-1].operator == "*":
        return Idea.FACTORS
    return Idea.PRODUCT if any(step.operator == "*" for step in working) else Idea.SUMS


def written(numbers: Sequence[int], route: list[Step]) -> str:
    """The route as one expression."""
    pieces = [card(number) for number in numbers]
    for step in route:
        left = pieces.pop([piece.value for piece in pieces].index(step.left))
        right = pieces.pop([piece.value for piece in pieces].index(step.right))
        pieces.append(applied(left, step.operator, right))
    return pieces[-1].text()
