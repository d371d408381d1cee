"""Say whether an answer is right. One that can't be read is refused; any other gets a `Verdict`."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from engines.twentyfour.arithmetic import Step
from engines.twentyfour.expression import Expression
from engines.twentyfour.reading.parser import Parser, read_answer
from engines.twentyfour.reading.reader import LETTERS
from engines.twentyfour.rulebook import Rulebook, points


class Fault(Enum):
    JOINED = auto()
    NOT_DEALT = auto()
    REPEATED = auto()
    MISSING = auto()
    DIVIDES_BY_ZERO = auto()
    BREACH = auto()
    """A step makes what the rules forbid."""
    MISSES = auto()
    MISSTATED = auto()
    """It makes the target, but has another number beside its equals sign."""


class Verdict(NamedTuple):
    fault: Fault | None
    numbers: list[int]
    """Those that the fault is about."""
    expression: Expression | None
    """None if it divides by zero."""
    step: Step | None = None
    """The first that the rules forbid."""

    def points(self, target: int) -> int:
        """By Countdown's scoring, under which an answer that only misses the target still counts."""
        if self.expression is None or self.fault not in (None, Fault.MISSES):
            return 0
        return points(abs(self.expression.value[0] - target))


def judge(
    text: str,
    cards: Sequence[int],
    target: int,
    rules: Rulebook = Rulebook.STANDARD,
    letters: dict[str, int] = LETTERS,
) -> Verdict:
    words, stated = read_answer(text)
    parser = Parser(words, letters)
    expression = parser.whole()
    extra, unused = Counter(parser.numbers) - Counter(cards), Counter(cards) - Counter(parser.numbers)
    missing = [str(number) for number in unused.elements()]
    for fault, numbers in (
        (Fault.JOINED, [number for number in extra if rules.uses_all and is_joined(str(number), missing)]),
        (Fault.NOT_DEALT, [number for number in extra if number not in cards]),
        (Fault.REPEATED, list(extra)),
        (Fault.MISSING, list(unused.elements()) if rules.uses_all else []),
    ):
        if numbers:
            return Verdict(fault, numbers, expression)
    if expression is None:
        return Verdict(Fault.DIVIDES_BY_ZERO, [], None)
    for step in expression.steps():
        if rules.breach(step.result):
            return Verdict(Fault.BREACH, [], expression, step)
    if expression.value != (target, 1):
        return Verdict(Fault.MISSES, [], expression)
    misstated = [number for number in stated if number != target]
    return Verdict(Fault.MISSTATED if misstated else None, misstated, expression)


def is_joined(digits: str, cards: list[str], taken: int = 0) -> bool:
    """Whether the digits are two or more of the cards written together."""
    if not digits:
        return taken > 1
    return any(
        is_joined(digits.removeprefix(first), cards[:place] + cards[place + 1 :], taken + 1)
        for place, first in enumerate(cards)
        if digits.startswith(first)
    )
