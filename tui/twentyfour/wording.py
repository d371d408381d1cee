"""The engine's answers in words, for the app and the command line alike. Imports no Textual."""

import re
from collections.abc import Sequence

from engines.twentyfour.arithmetic import Step, Value, written
from engines.twentyfour.difficulty import level_of
from engines.twentyfour.reader import Fault, Verdict
from engines.twentyfour.solver import Solutions

SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}


def sign(operator: str, ascii: bool = False) -> str:
    return operator if ascii else SIGNS[operator]


def spaced(expression: str, ascii: bool = False) -> str:
    """`8/(3-8/3)` as `8 ÷ (3 − 8 ÷ 3)`."""
    return re.sub(r"[-+*/]", lambda operator: f" {sign(operator[0], ascii)} ", expression)


def number(value: Value, ascii: bool = False) -> str:
    return written(value).replace("-", sign("-", ascii))


def sum_of(step: Step, ascii: bool = False) -> str:
    """A step without its result. Brackets keep a sign or a fraction's stroke apart from the operator."""

    def operand(value: Value) -> str:
        unclear = value[0] < 0 or (value[1] > 1 and step.operator == "/")
        return f"({number(value, ascii)})" if unclear else number(value, ascii)

    return f"{operand(step.left)} {sign(step.operator, ascii)} {operand(step.right)}"


def worked(step: Step, ascii: bool = False) -> str:
    return f"{sum_of(step, ascii)} = {number(step.result, ascii)}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(numbers: Sequence[int]) -> str:
    *others, last = map(str, numbers)
    return f"{', '.join(others)} and {last}" if others else last


def sentence(error: Exception) -> str:
    cause = str(error)
    return f"{cause[0].upper()}{cause[1:]}."


def headline(solutions: Solutions, rating: float | None) -> str:
    count = counted(len(solutions.found), "solution") if solutions.found else "no solution"
    if not solutions.complete:
        return f"{count}, list cut short"
    return count if rating is None else f"{count}, {level_of(rating)}"


def nearest(value: Value) -> str:
    top, bottom = value
    return f"The nearest is {written(value)}" + (f" (about {top / bottom:.10g})" if bottom > 1 else "")


def reason(verdict: Verdict, target: int) -> str:
    fault, numbers, expression = verdict
    if expression is None and fault is Fault.DIVIDES_BY_ZERO:
        return "That divides by zero."
    makes = f"makes {written(expression.value)}" if expression else "divides by zero"
    if fault is None:
        return f"Correct: that {makes}."
    if fault is Fault.MISSES:
        return f"That {makes}, not {target}."
    if fault is Fault.MISSTATED:
        return f"That {makes}, not the {numbers[0]} that you wrote."
    cards, are = listed(numbers), "is" if len(numbers) == 1 else "are"
    cause = {
        Fault.JOINED: f"Cards can't be joined into one number, as in {cards}",
        Fault.NOT_DEALT: f"{cards} {are} not among the cards dealt",
        Fault.REPEATED: f"{cards} {are} repeated: use each card once",
        Fault.MISSING: f"{cards} {are} missing: use every card",
    }[fault]
    return f"{cause}. As written it {makes}."
