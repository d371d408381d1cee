"""An expression over cards: how it is written, how plain it is, and when two count as the same.

Two solutions are the same when a chain of these changes leads from one to the other:

1. reordering or regrouping the terms of a sum or the factors of a product, which keeps the `shape`;
2. moving or changing a part that does nothing (×1, ÷1, +0, −0, or what a zero is multiplied by), which
   keeps the `core`.

So ×a÷a and +a−a are the same, being ×(a÷a) and +(a−a) regrouped, while 2+2 and 2×2 are not.
"""

from typing import Final

from engines.twentyfour.arithmetic import ONE, ZERO, Step, Value, combine, less

CARD: Final = 0
SUM: Final = 1
PRODUCT: Final = 2
NO_PARTS: Final[list[str]] = []

# What makes a solution less simple. Each step also costs one for every binary digit of its result.
OPERATOR_COST: Final = {"+": 0, "-": 3, "*": 3, "/": 8}
BRACKET_COST: Final = 4
REGROUPING_COST: Final = 100
FRACTION_COST: Final = 1000
STEP_COST: Final = 100_000
"""More than all the rest together, so that a shorter solution always comes first."""


def kind_of(operator: str) -> int:
    return SUM if operator == "+" or operator == "-" else PRODUCT


def inverts(operator: str) -> bool:
    return operator == "-" or operator == "/"


class Shape:
    """An expression with order and grouping forgotten: the parts put in, and the parts taken out."""

    __slots__ = ("kind", "name", "put", "taken")

    def __init__(self, kind: int, put: list[str], taken: list[str], name: str) -> None:
        self.kind = kind
        self.put = put
        self.taken = taken
        self.name = name

    def join(self, operator: str, other: "Shape") -> "Shape":
        kind = kind_of(operator)
        put, taken = self.parts(kind)
        same, opposite = other.parts(kind)
        if inverts(operator):
            put, taken = merged(put, opposite), merged(taken, same)
        else:
            put, taken = merged(put, same), merged(taken, opposite)
        return Shape(kind, put, taken, f"{'+' if kind == SUM else '*'}({' '.join(put)}|{' '.join(taken)})")

    def parts(self, kind: int) -> tuple[list[str], list[str]]:
        """What it puts into and takes out of a sum or a product that it joins."""
        return (self.put, self.taken) if self.kind == kind else ([self.name], NO_PARTS)


def merged(first: list[str], second: list[str]) -> list[str]:
    """Shapes share these lists, and never change them."""
    if not first or not second:
        return first or second
    return first + second if first[-1] <= second[0] else sorted(first + second)


class Expression:
    """A card, or an operator with its two operands."""

    __slots__ = ("core", "cost", "operands", "operator", "shape", "value")

    def __init__(
        self, value: Value, shape: Shape, core: Shape, cost: int, operator: str, operands: list["Expression"]
    ) -> None:
        self.value = value
        self.shape = shape
        self.core = core
        self.cost = cost
        self.operator = operator
        self.operands = operands

    def text(self) -> str:
        """In ASCII, with only the brackets that ordinary precedence needs."""
        if not self.operands:
            return self.shape.name
        left, right = self.operands
        first, second = left.text(), right.text()
        if bracketed(left, self.operator, False):
            first = f"({first})"
        if bracketed(right, self.operator, inverts(self.operator)):
            second = f"({second})"
        return first + self.operator + second

    def steps(self) -> list[Step]:
        if not self.operands:
            return []
        left, right = self.operands
        return [*left.steps(), *right.steps(), Step(left.value, self.operator, right.value, self.value)]

    def left_to_right(self) -> "Expression":
        """Regrouped so that each sum and product is worked as it is read: a−(b−c) becomes a+c−b."""
        if not self.operands:
            return self
        left, right = self.operands[0].left_to_right(), self.operands[1].left_to_right()
        if left is self.operands[0] and right is self.operands[1] and right.shape.kind != self.shape.kind:
            return self
        return extended(left, self.operator, right)

    def without_signs(self) -> "Expression":
        """Subtractions turned round so that no part is negative, as the solver would have it."""
        if not self.operands:
            return card(self.value[0])
        left, right = self.operands[0].without_signs(), self.operands[1].without_signs()
        if self.shape.kind == PRODUCT:
            return applied(left, self.operator, right)
        if combine(left.value, "+", right.value) == (abs(self.value[0]), self.value[1]):
            return applied(left, "+", right)
        return applied(right, "-", left) if less(left.value, right.value) else applied(left, "-", right)


def card(number: int) -> Expression:
    shape = Shape(CARD, NO_PARTS, NO_PARTS, str(number))
    return Expression((number, 1), shape, shape, 0, "", [])


def bracketed(operand: Expression, operator: str, inverted: bool) -> bool:
    kind = kind_of(operator)
    return (operand.shape.kind == SUM and kind == PRODUCT) or (inverted and operand.shape.kind == kind)


def applied(left: Expression, operator: str, right: Expression) -> Expression:
    """A player's step, in the player's order. Raises ZeroDivisionError."""
    return built(left, operator, right, combine(left.value, operator, right.value))


def joined(left: Expression, operator: str, right: Expression, value: Value) -> Expression:
    """A solver's step, in the order that reads best."""
    if not inverts(operator) and reads_better_first(right, left, kind_of(operator)):
        return built(right, operator, left, value)
    return built(left, operator, right, value)


def built(left: Expression, operator: str, right: Expression, value: Value) -> Expression:
    kind = kind_of(operator)
    cost = left.cost + right.cost + STEP_COST + OPERATOR_COST[operator] + value[0].bit_length()
    cost += BRACKET_COST * (bracketed(left, operator, False) + bracketed(right, operator, False))
    if right.shape.kind == kind:
        cost += REGROUPING_COST
    if value[1] > 1:
        cost += FRACTION_COST
    shape = left.shape.join(operator, right.shape)
    return Expression(value, shape, core_of(left, operator, right, shape), cost, operator, [left, right])


def reads_better_first(one: Expression, other: Expression, kind: int) -> bool:
    """A chain carries on to the right; otherwise the worked part leads, or the larger card."""
    if (one.shape.kind == kind) != (other.shape.kind == kind):
        return one.shape.kind == kind
    if bool(one.operands) != bool(other.operands):
        return bool(one.operands)
    return less(other.value, one.value)


def core_of(left: Expression, operator: str, right: Expression, shape: Shape) -> Shape:
    """The shape that is left when the parts that do nothing are dropped."""
    neutral = ZERO if shape.kind == SUM else ONE
    if left.value == neutral and right.value == neutral:
        first, second = left.core.name, right.core.name
        return left.core if (len(first), first) > (len(second), second) else right.core
    if right.value == neutral or (shape.kind == PRODUCT and left.value == ZERO):
        return left.core
    if (left.value == neutral and not inverts(operator)) or right.value == ZERO:
        return right.core
    if left.core is left.shape and right.core is right.shape:
        return shape
    return left.core.join(operator, right.core)


def extended(left: Expression, operator: str, right: Expression) -> Expression:
    """Join the two, taking the parts of `right` one at a time if it is the same kind of chain."""
    if right.shape.kind != kind_of(operator):
        return joined(left, operator, right, combine(left.value, operator, right.value))
    first, last = right.operands
    if not inverts(operator):
        return extended(extended(left, operator, first), right.operator, last)
    if inverts(right.operator):  # put in before taking out, so that nothing goes negative
        return extended(extended(left, "+" if operator == "-" else "*", last), operator, first)
    return extended(extended(left, operator, first), operator, last)
