"""Which values some cards can make, and by which last step.

Every expression ends in a step that joins what two groups of the cards make. For up to four cards, all
that a group makes is listed forward in a table. A larger group is searched backward: each value of the
smaller side fixes what the larger side has to make.

Invariant: no value is negative. Nothing is lost by that, since turning a subtraction round changes only a
sign, and neither a card nor a target has one.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import prod

from engines.twentyfour.arithmetic import ONE, ZERO, Value, fraction

Cards = tuple[int, ...]
"""In rising order, so that equal groups share their work."""
LastStep = tuple[Cards, Value, str, Cards, Value]
"""Some cards and what they make, an operator, and the other cards and what those make."""

TABLED = 4
"""Four cards make up to 733 values; five would make 15,907."""
SHARED = 3
"""Work on groups this small is kept from one hand to the next."""


class Table:
    """All that a group of cards makes."""

    def __init__(self, values: set[Value]) -> None:
        self.members = values
        # Dividing ints rounds correctly, so equal fractions give the same float, in lowest terms or not.
        self.floats = {top / bottom for top, bottom in values}

    def may_complete(self, value: Value, goal: Value) -> bool:
        """False if nothing here joins `value` to make `goal`. Most tries end here, without a gcd."""
        floats = self.floats
        wanted, held, common = goal[0] * value[1], value[0] * goal[1], goal[1] * value[1]
        return (
            abs(wanted - held) / common in floats
            or (wanted + held) / common in floats
            or goal[0] * value[0] / common in floats
            or (held > 0 and (wanted / held in floats or held / wanted in floats))
        )


@lru_cache(maxsize=256)
def splits(cards: Cards) -> list[tuple[Cards, Cards]]:
    """Each way to part the cards in two, the smaller group first, and the most even ways first."""
    found: dict[tuple[Cards, Cards], None] = {}
    for size in range(len(cards) // 2, 0, -1):
        # Combinations come in lexical order, so their complements come in the reverse of it.
        others = list(combinations(cards, len(cards) - size))
        for small in combinations(cards, size):
            large = others.pop()
            if size < len(large) or small <= large:
                found[small, large] = None
    return list(found)


def tabulate(cards: Cards) -> Table:
    values = {(cards[0], 1)} if len(cards) == 1 else set()
    for small, large in splits(cards):
        others = shared_table(large).members
        for a, b in shared_table(small).members:
            for c, d in others:
                left, right, common = a * d, c * b, b * d
                values.add(fraction(left + right, common))
                values.add(fraction(abs(left - right), common))
                values.add(fraction(a * c, common))
                if left and right:
                    top, bottom = fraction(left, right)
                    values.add((top, bottom))
                    values.add((bottom, top))
    return Table(values)


@lru_cache(maxsize=1024)
def shared_table(cards: Cards) -> Table:
    return tabulate(cards)


@lru_cache(maxsize=1024)
def simplest_first(cards: Cards) -> list[Value]:
    """What a small group makes, whole numbers first: the first solution found is then a plain one."""
    return sorted(shared_table(cards).members, key=lambda value: (value[1], value[0]))


class Search:
    """The work on one hand."""

    def __init__(self) -> None:
        self._tables: dict[Cards, Table] = {}
        self._known: dict[tuple[Cards, Value], bool] = {}

    def table(self, cards: Cards) -> Table:
        if len(cards) <= SHARED:
            return shared_table(cards)
        if cards not in self._tables:
            self._tables[cards] = tabulate(cards)
        return self._tables[cards]

    def makes(self, cards: Cards, goal: Value) -> bool:
        if len(cards) <= SHARED or cards in self._tables:
            return goal in self.table(cards).members
        known = self._known.get((cards, goal))
        if known is None:
            known = self._known[cards, goal] = next(self.last_steps(cards, goal), None) is not None
        return known

    def last_steps(self, cards: Cards, goal: Value) -> Iterator[LastStep]:
        """Each last step of an expression that uses all the cards and makes the goal."""
        for small, large in splits(cards):
            if goal == ZERO:
                yield from self._steps_to_zero(small, large)
                continue
            for value in self._promising(small, large, goal):
                for step in steps_with(small, value, large, goal):
                    left, a, _, right, b = step
                    if self.makes(left, a) and self.makes(right, b):
                        yield step

    def _promising(self, small: Cards, large: Cards, goal: Value) -> list[Value]:
        values = simplest_first(small)
        if len(large) > TABLED:
            return values
        table = self.table(large)
        return [value for value in values if table.may_complete(value, goal)]

    def _steps_to_zero(self, small: Cards, large: Cards) -> Iterator[LastStep]:
        """Zero times anything is zero, so the cards' product stands for all that they could make."""
        for nothing, rest in ((small, large), (large, small)):
            if self.makes(nothing, ZERO):
                yield nothing, ZERO, "*", rest, (prod(rest), 1)
        for value in simplest_first(small):
            if self.makes(large, value):
                yield large, value, "-", small, value


def steps_with(small: Cards, value: Value, large: Cards, goal: Value) -> list[LastStep]:
    """The steps that would join `value` to something made of `large`, for a goal above zero."""
    wanted, held, common = goal[0] * value[1], value[0] * goal[1], goal[1] * value[1]
    gap = fraction(abs(wanted - held), common)
    steps: list[LastStep] = [
        (large, gap, "+", small, value) if wanted >= held else (small, value, "-", large, gap),
        (large, fraction(wanted + held, common), "-", small, value),
    ]
    if held:
        top, bottom = fraction(wanted, held)
        steps.append((large, (top, bottom), "*", small, value))
        steps.append((large, fraction(goal[0] * value[0], common), "/", small, value))
        if goal != ONE:  # or it would be the division above, turned round
            steps.append((small, value, "/", large, (bottom, top)))
    return steps
