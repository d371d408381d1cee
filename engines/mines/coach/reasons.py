"""Why a cell is safe or a mine, in the fewest numbers that show it.

The solver has already proven the cells; this finds a reason that a player can follow on the screen.
Invariant: a reason rests only on open numbers and on `known`, the flags that are proven to be mines.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engines.mines.grid import COVERED, neighbors
from engines.mines.odds import Proof, forced, region_proofs
from engines.mines.position import Position

CELLS_TRIED = 6
"""For how many provable cells a small region is looked for."""
REACHES = (4, 8, 16, 32)
"""How many of the numbers nearest to such a cell are tried, before its region is shown whole."""


class Reason(NamedTuple):
    numbers: tuple[int, ...]
    """Of two numbers, the first limits the cells that they share and the second owns the settled cells."""
    safe: frozenset[int]
    mined: frozenset[int]
    shared: int = 0
    """The mines in the cells that two numbers share."""

    def settles(self, cell: int) -> bool:
        return cell in self.safe or cell in self.mined


NOTHING: frozenset[int] = frozenset()


class Reasons:
    """Each search takes proven cells, the most wanted first, and gives a reason for one of them."""

    def __init__(self, position: Position, known: set[int]) -> None:
        self._position = position
        self._known = known
        self._around = neighbors(position.width, position.height)

    def by_one_number(self, goals: list[int]) -> Reason | None:
        for goal in goals:
            for number in self._numbers_beside(goal):
                need, cells = self._clue(number)
                if need == 0:
                    return Reason((number,), cells, NOTHING)
                if need == len(cells):
                    return Reason((number,), NOTHING, cells)
        return None

    def by_two_numbers(self, goals: list[int]) -> Reason | None:
        for goal in goals:
            for owner in self._numbers_beside(goal):
                need, cells = self._clue(owner)
                for other in sorted({number for cell in cells for number in self._numbers_beside(cell)}):
                    other_need, other_cells = self._clue(other)
                    own = cells - other_cells
                    if goal not in own:
                        continue
                    if other_need - len(other_cells - cells) == need:
                        return Reason((other, owner), own, NOTHING, need)
                    if need - other_need == len(own):
                        return Reason((other, owner), NOTHING, own, other_need)
        return None

    def by_region(self, goals: list[int]) -> Reason | None:
        proofs = region_proofs(self._position, mined=self._known)
        region_of = {cell: proof for proof in proofs for cell in proof.safe + proof.mined}
        provable = [goal for goal in goals if goal in region_of][:CELLS_TRIED]
        found = [self._trimmed(goal, region_of[goal]) for goal in provable]
        return min(found, key=lambda reason: len(reason.numbers), default=None)

    def _trimmed(self, goal: int, region: Proof) -> Reason:
        """Widen from the goal until the numbers settle it, then drop each one that it can do without."""
        numbers = nearest_first(region.numbers, goal, self._position.width)
        widening = (self._proven_by(numbers[:reach]) for reach in REACHES)
        reason = next((reason for reason in widening if reason.settles(goal)), None)
        if reason is None:
            return Reason(region.numbers, frozenset(region.safe), frozenset(region.mined))
        for spare in reversed(reason.numbers):
            smaller = self._proven_by([number for number in reason.numbers if number != spare])
            if smaller.settles(goal):
                reason = smaller
        return reason

    def _proven_by(self, numbers: list[int]) -> Reason:
        safe, mined = forced(self._position, numbers, self._known)
        return Reason(tuple(numbers), frozenset(safe), frozenset(mined))

    def _numbers_beside(self, cell: int) -> Iterator[int]:
        return (other for other in self._around[cell] if self._position.cells[other] != COVERED)

    def _clue(self, number: int) -> tuple[int, frozenset[int]]:
        """How many more mines a number needs, and the cells where they may be."""
        faces = self._position.cells
        covered = [cell for cell in self._around[number] if faces[cell] == COVERED]
        cells = frozenset(covered) - self._known
        return faces[number] - len(covered) + len(cells), cells


def nearest_first(cells: Iterable[int], center: int, width: int) -> list[int]:
    y, x = divmod(center, width)
    return sorted(cells, key=lambda cell: ((cell % width - x) ** 2 + (cell // width - y) ** 2, cell))
