"""The engine's answers in words, for the app and the command line alike. Imports no Textual."""

import re
from collections.abc import Sequence

from engines.errors import InputError
from engines.twentyfour.arithmetic import Step, Value, written
from engines.twentyfour.difficulty import level_of
from engines.twentyfour.judge import Fault, Verdict
from engines.twentyfour.solver import Solutions
from tui.catalog import explain
from tui.locale import later, tr, trn

SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
LEVELS = {"easy": later("easy"), "medium": later("medium"), "hard": later("hard"), "real": later("real")}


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


def listed(numbers: Sequence[int]) -> str:
    *others, last = map(str, numbers)
    return tr("{others} and {last}", others=", ".join(others), last=last) if others else last


def sentence(error: InputError) -> str:
    cause = explain(error)
    return tr("{cause}.", cause=cause[0].upper() + cause[1:])


def headline(solutions: Solutions, rating: float | None) -> str:
    count = len(solutions.found)
    if not count:
        return tr("no solution")
    if not solutions.complete:
        return trn("{count:,} solution, list cut short", "{count:,} solutions, list cut short", count)
    if rating is None:
        return trn("{count:,} solution", "{count:,} solutions", count)
    level = tr(LEVELS[level_of(rating)])
    return trn("{count:,} solution, {level}", "{count:,} solutions, {level}", count, level=level)


def nearest(value: Value) -> str:
    top, bottom = value
    if bottom == 1:
        return tr("The nearest is {value}:", value=top)
    return tr("The nearest is {value} (about {decimal:.10g}):", value=written(value), decimal=top / bottom)


def reason(verdict: Verdict, target: int) -> str:
    fault, numbers, expression = verdict
    value = expression and written(expression.value)
    if fault is None:
        return tr("Correct: that makes {value}.", value=value)
    if fault is Fault.DIVIDES_BY_ZERO:
        return tr("That divides by zero.")
    if fault is Fault.MISSES:
        return tr("That makes {value}, not {target}.", value=value, target=target)
    if fault is Fault.MISSTATED:
        return tr("That makes {value}, not the {stated} that you wrote.", value=value, stated=numbers[0])
    makes = tr("As written it makes {value}.", value=value) if value else tr("As written it divides by zero.")
    return f"{misused(fault, listed(numbers), len(numbers))} {makes}"


def misused(fault: Fault, cards: str, count: int) -> str:
    if fault is Fault.JOINED:
        return tr("Cards can't be joined into one number, as in {cards}.", cards=cards)
    if fault is Fault.NOT_DEALT:
        return trn(
            "{cards} is not among the cards dealt.",
            "{cards} are not among the cards dealt.",
            count,
            cards=cards,
        )
    if fault is Fault.REPEATED:
        return trn(
            "{cards} is repeated: use each card once.",
            "{cards} are repeated: use each card once.",
            count,
            cards=cards,
        )
    return trn(
        "{cards} is missing: use every card.", "{cards} are missing: use every card.", count, cards=cards
    )
