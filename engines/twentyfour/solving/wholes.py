"""The whole numbers within a range that some cards can make by whole steps.

This is the backward search with a range in place of a goal: each value of the smaller side fixes a range
for the larger side. The neighbors of `nearest.py` would not do here, since a neighbor may not divide evenly.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import prod
from typing import Final

from engines.twentyfour.rulebook import Rulebook
from engines.twentyfour.solving.search import Group, Search

LISTED: Final = 5
"""All that a group this small makes is kept: a few thousand numbers at most."""
WIDENING: Final = 16


class Wholes:
    """Hands that are asked of one instance share the work on their groups."""

    def __init__(self, listed: int = LISTED) -> None:
        self._listed = listed
        self._search = Search(whole=True)
        self._rows: dict[Group, list[int]] = {}

    def within(self, cards: Sequence[int], rules: Rulebook, low: int, high: int) -> set[int]:
        """What an answer can make, from `low` to `high`."""
        found: set[int] = set()
        for group in rules.groups(cards):
            found.update(self._between(self._search.group(group), low, high))
        return found

    def nearest(self, cards: Sequence[int], rules: Rulebook, target: int) -> int:
        """Of two that are equally near, the lower."""
        least, radius = 0 if rules.uses_all or 0 in cards else 1, 1
        while not (found := self.within(cards, rules, max(target - radius, least), target + radius)):
            radius *= WIDENING
        return min((abs(value - target), value) for value in found)[1]

    def _between(self, group: Group, low: int, high: int) -> list[int]:
        if group.size > self._listed:
            return self._joined(group, low, min(high, ceiling(group)))
        row = self._row(group)
        return row[bisect_left(row, low) : bisect_right(row, high)]

    def _row(self, group: Group) -> list[int]:
        row = self._rows.get(group)
        if row is None:
            made = [group.cards[0]] if group.size == 1 else self._joined(group, 0, ceiling(group))
            row = self._rows[group] = sorted(made)
        return row

    def _joined(self, group: Group, low: int, high: int) -> list[int]:
        found: set[int] = set()
        for small, large in group.halves if low <= high else []:
            for a in self._row(small):
                found.update([a + b for b in self._between(large, max(low - a, 0), high - a)])
                found.update([b - a for b in self._between(large, low + a, high + a)])
                found.update([a - b for b in self._between(large, max(a - high, 0), a - low)])
                if a:
                    found.update([a * b for b in self._between(large, -(-low // a), high // a)])
                    found.update([b // a for b in self._between(large, low * a, high * a) if b % a == 0])
                    divisors = self._between(large, max(a // (high + 1), 1), a // max(low, 1))
                    found.update([a // b for b in divisors if a % b == 0 and a // b <= high])
                elif low == 0:
                    found.add(0)
        return list(found)


def ceiling(group: Group) -> int:
    """No less than any whole number that the cards make."""
    return prod([card + 1 for card in group.cards])
