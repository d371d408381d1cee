"""Which values some cards can make, and by which last step.

Every expression ends in a step that joins what two groups of the cards make. For up to four cards, all
that a group makes is listed forward in a table. A larger group is searched backward: each value of the
smaller side fixes what the larger side has to make.

Invariant: no value is negative. Nothing is lost by that, since turning a subtraction round changes only a
sign, and neither a card nor a target has one.

All three rulebooks use this search. Under whole-number rules the tables hold no fractions and no fraction is
sought; Countdown asks it about each group of the tiles.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import prod
from typing import Final

from engines.twentyfour.arithmetic import ZERO, Step, Value, fraction
from engines.twentyfour.rulebook import Cards

TABLED: Final = 4
"""Four cards make up to 733 values; five would make 15,907."""
SHARED: Final = 3
"""Work on groups this small is kept from one hand to the next."""

LastStep = tuple["Group", Value, str, "Group", Value]
"""Some cards and what they make, an operator, and the other cards and what those make."""


def splits(cards: Cards) -> list[tuple[Cards, Cards]]:
    """Each way to part the cards in two, the smaller group first, and the most even ways first."""
    found: dict[Cards, Cards] = {}
    for size in range(len(cards) // 2, 0, -1):
        # Combinations come in lexical order, so their complements come in the reverse of it.
        others = list(combinations(cards, len(cards) - size))
        for small in combinations(cards, size):
            large = others.pop()
            if size < len(large) or small <= large:
                found[small] = large
    return list(found.items())


class Table:
    """All that a group of cards makes."""

    def __init__(self, values: set[Value]) -> None:
        self.members = values
        # Dividing ints rounds correctly, so equal fractions give the same float, in lowest terms or not.
        self.floats = {top / bottom for top, bottom in values}
        self._ordered: list[Value] = []

    def simplest_first(self) -> list[Value]:
        """Whole numbers first: the first solution found is then a plain one."""
        if not self._ordered:
            turned = sorted([(bottom, top) for top, bottom in self.members])
            self._ordered = [(top, bottom) for bottom, top in turned]
        return self._ordered


class Group:
    """Some cards, and what is known of them so far. `Search` makes one for each group that it meets."""

    def __init__(self, cards: Cards, search: "Search") -> None:
        self.cards, self.size, self.whole = cards, len(cards), search.whole
        self.halves = [(search.group(small), search.group(large)) for small, large in splits(cards)]
        self._denominator = search.denominator
        self._table: Table | None = None
        self._known: dict[Value, bool] = {}

    def table(self) -> Table:
        if self._table is None:
            self._table = Table(self._values())
        return self._table

    def _values(self) -> set[Value]:
        values = {self.product()} if self.size == 1 else set()
        for small, large in self.halves:
            others = large.table().simplest_first()
            for a, b in small.table().simplest_first():
                for c, d in others:
                    left, right, common = a * d, c * b, b * d
                    values.add(fraction(left + right, common))
                    values.add(fraction(abs(left - right), common))
                    values.add(fraction(a * c, common))
                    if left and right:
                        top, bottom = fraction(left, right)
                        if bottom == 1 or not self.whole:
                            values.add((top, bottom))
                        if top == 1 or not self.whole:
                            values.add((bottom, top))
        return values

    def product(self) -> Value:
        return fraction(prod(self.cards), self._denominator**self.size)

    def makes(self, goal: Value) -> bool:
        if self.size <= SHARED:
            return goal in self.table().members
        known = self._known.get(goal)
        if known is None:
            known = self._known[goal] = any(last_steps(small, large, goal) for small, large in self.halves)
        return known

    def makes_ratio(self, top: int, bottom: int) -> bool:
        """For a goal that need not be in lowest terms. Most tries end at the floats, without a gcd."""
        if self.whole and top % bottom:
            return False
        if self.size > TABLED:
            return self.makes(fraction(top, bottom))
        table = self.table()
        return top / bottom in table.floats and fraction(top, bottom) in table.members

    def last_steps(self, goal: Value) -> Iterator[LastStep]:
        """Each last step of an expression that uses all the cards and makes the goal."""
        for small, large in self.halves:
            yield from last_steps(small, large, goal)

    def routes(self, goal: Value) -> Iterator[list[Step]]:
        """Every way to a goal that the cards make, with each grouping of its steps counted apart."""
        if self.size == 1:
            yield []
        for left, a, operator, right, b in self.last_steps(goal):
            for first in left.routes(a):
                for second in right.routes(b):
                    yield [*first, *second, Step(a, operator, b, goal)]


class Search:
    """The groups of one hand. Each card stands for itself over `denominator`."""

    def __init__(self, whole: bool = False, denominator: int = 1) -> None:
        self.whole, self.denominator = whole, denominator
        self._groups: dict[Cards, Group] = {}

    def group(self, cards: Cards) -> Group:
        if len(cards) <= SHARED:
            return shared_group(cards, self.whole, self.denominator)
        group = self._groups.get(cards)
        if group is None:
            group = self._groups[cards] = Group(cards, self)
        return group


@lru_cache(maxsize=1024)
def shared_group(cards: Cards, whole: bool, denominator: int) -> Group:
    return Group(cards, Search(whole, denominator))


def last_steps(small: Group, large: Group, goal: Value) -> list[LastStep]:
    """The steps that join something made of `small` to something made of `large`."""
    top, bottom = goal
    if top == 0:
        return steps_to_zero(small, large)
    steps: list[LastStep] = []
    for a, b in small.table().simplest_first():
        wanted, held, common = top * b, a * bottom, bottom * b
        if wanted >= held and large.makes_ratio(wanted - held, common):
            steps.append((large, fraction(wanted - held, common), "+", small, (a, b)))
        if wanted < held and large.makes_ratio(held - wanted, common):
            steps.append((small, (a, b), "-", large, fraction(held - wanted, common)))
        if large.makes_ratio(wanted + held, common):
            steps.append((large, fraction(wanted + held, common), "-", small, (a, b)))
        if a and large.makes_ratio(wanted, held):
            steps.append((large, fraction(wanted, held), "*", small, (a, b)))
        if a and large.makes_ratio(top * a, common):
            steps.append((large, fraction(top * a, common), "/", small, (a, b)))
        if (
            a and top != bottom and large.makes_ratio(held, wanted)
        ):  # for 1, it would repeat the division above
            steps.append((small, (a, b), "/", large, fraction(held, wanted)))
    return steps


def steps_to_zero(small: Group, large: Group) -> list[LastStep]:
    """Zero times anything is zero, so the cards' product stands for all that they could make."""
    steps: list[LastStep] = []
    for nothing, rest in ((small, large), (large, small)):
        if nothing.makes(ZERO):
            steps.append((nothing, ZERO, "*", rest, rest.product()))
    for value in small.table().simplest_first():
        if large.makes_ratio(value[0], value[1]):
            steps.append((large, value, "-", small, value))
    return steps
