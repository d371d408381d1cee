"""The value nearest to a target that some cards can make.

With one operand fixed, a step's result moves steadily with the other. So the results nearest to a goal come
from the operands nearest to the one that would hit it, and the backward search needs only those neighbors.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cmp_to_key

from engines.twentyfour.arithmetic import Value, fraction, less
from engines.twentyfour.rulebook import Rulebook
from engines.twentyfour.solving.search import TABLED, Group, Search
from engines.twentyfour.solving.wholes import Wholes


def nearest_value(cards: Sequence[int], target: int, rules: Rulebook = Rulebook.STANDARD) -> Value:
    """Of two that are equally near, the lower."""
    if rules.whole:
        return Wholes().nearest(cards, rules, target), 1
    best, *others = Neighbors().around(Search().group(tuple(sorted(cards))), (target, 1))
    for value in others:
        if less(distance(value, target), distance(best, target)):
            best = value
    return fraction(best[0], best[1])


def distance(value: Value, target: int) -> Value:
    return abs(value[0] - target * value[1]), value[1]


def compare(left: Value, right: Value) -> int:
    return left[0] * right[1] - right[0] * left[1]


class Neighbors:
    """Fractions here need not be in lowest terms, and a denominator of 0 is a goal beyond every value."""

    def __init__(self) -> None:
        self._rows: dict[Group, tuple[list[Value], list[float]]] = {}

    def around(self, group: Group, goal: Value) -> list[Value]:
        """What the cards make next below the goal, at it and next above it, in that order."""
        if group.size <= TABLED:
            return self._looked_up(group, goal)
        closest = Closest(goal)
        for small, large in group.halves:
            for a, b in small.table().simplest_first():
                self._add_and_subtract(a, b, large, goal, closest)
                self._multiply_and_divide(a, b, large, goal, closest)
        return closest.values()

    def _add_and_subtract(self, a: int, b: int, rest: Group, goal: Value, closest: "Closest") -> None:
        """Join a/b to each c/d that the rest make near the one that would hit the goal."""
        wanted, held, common = goal[0] * b, a * goal[1], goal[1] * b  # goal and a/b, over one denominator
        for c, d in self.around(rest, (max(wanted - held, 0), common)):  # goal - a/b
            closest.offer(a * d + c * b, b * d)
        for c, d in self.around(rest, (max(held - wanted, 0), common or 1)):  # a/b - goal
            closest.offer(abs(a * d - c * b), b * d)
        for c, d in self.around(rest, (wanted + held, common)):  # goal + a/b
            closest.offer(abs(c * b - a * d), b * d)

    def _multiply_and_divide(self, a: int, b: int, rest: Group, goal: Value, closest: "Closest") -> None:
        if a == 0:
            closest.offer(0, 1)
            return
        top, bottom = goal
        for c, d in self.around(rest, (top * b, bottom * a)):  # goal ÷ a/b
            closest.offer(a * c, b * d)
        for c, d in self.around(rest, (top * a, bottom * b)):  # goal × a/b
            closest.offer(c * b, d * a)
        for c, d in self.around(rest, (a * bottom, b * top)):  # a/b ÷ goal
            if c:
                closest.offer(a * d, b * c)

    def _looked_up(self, group: Group, goal: Value) -> list[Value]:
        if group not in self._rows:
            row = sorted(group.table().members, key=cmp_to_key(compare))
            self._rows[group] = row, [top / bottom for top, bottom in row]
        row, floats = self._rows[group]
        if goal[1] == 0:
            return row[-1:]
        point = goal[0] / goal[1]
        first = last = bisect_left(floats, point)
        while last < len(row) and floats[last] == point:
            last += 1
        return row[max(first - 1, 0) : last + 1]


class Closest:
    """Keeps the nearest of the values offered on each side of a goal."""

    def __init__(self, goal: Value) -> None:
        self._goal = goal
        self._below: Value = (-1, 1)
        self._above: Value = (1, 0)
        self._hit = False

    def offer(self, top: int, bottom: int) -> None:
        side = compare((top, bottom), self._goal)
        if side == 0:
            self._hit = True
        elif side < 0:
            if less(self._below, (top, bottom)):
                self._below = (top, bottom)
        elif less((top, bottom), self._above):
            self._above = (top, bottom)

    def values(self) -> list[Value]:
        kept = (
            (self._below, self._below[0] >= 0),
            (self._goal, self._hit),
            (self._above, self._above[1] > 0),
        )
        return [value for value, found in kept if found]
