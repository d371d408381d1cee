"""Play a layout by logic, and move mines wherever that gets stuck.

Each stuck region has one number made decisive, by emptying or filling its unknown cells. The mines go
to, or come from, cells that no number sees yet, or failing that, ground that is already cleared.
A move changes numbers that earlier deductions may have used, so a mended layout must be played again.
"""

from math import inf
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engines.chance import Chance
from engines.mines.grid import COVERED, MINE, numbers
from engines.mines.solver.knowledge import MINED, OPEN, UNKNOWN
from engines.mines.solver.player import Player
from engines.mines.solver.survey import Survey

NOWHERE: Final = -1
USUAL_DRAWS: Final = 40
MOST_DRAWS: Final = 400
"""How many random cells are tried for the other end of a move."""
CELL_WORK: Final = 20
DRAW_WORK: Final = 10
STUCK_WORK: Final = 2000
"""What a cell of the board, a random draw and getting stuck are charged, in the units of `Survey.work`."""


class Mender(Player):
    def __init__(self, width: int, height: int, layout: list[int], free: list[int], chance: Chance) -> None:
        super().__init__(width, height, len(layout), numbers(width, height, layout))
        self.density = len(layout) / (width * height)
        self.free = vec[i64](free)
        self.chance = chance
        self.work: i64 = CELL_WORK * width * height
        # The faces as the moves change them. Play takes them up after each round of mending.
        self.draft = bytearray(self.faces)

    def layout(self) -> list[int]:
        return [cell for cell in range(len(self.draft)) if self.draft[cell] == MINE]

    def clear(self, start: int, most_work: i64) -> bool:
        """Play to the end, or until the work is spent. True if the layout needed no mending."""
        self.click(start)
        survey = self.play_safe_moves()
        if survey is None:
            return True
        while survey is not None and self.work < most_work:
            self.work += 3 * survey.work + STUCK_WORK
            if not self._mend(survey):
                break
            self.faces = bytes(self.draft)
            survey = self.play_safe_moves()
        return False

    def _mend(self, survey: Survey) -> bool:
        """False if a mine had to move and there was nowhere to move it."""
        knowledge = self.knowledge
        if not survey.regions:
            return self._breach()
        for region in survey.regions:
            number, fill = self._smallest_change(region.numbers)
            for cell in knowledge.geometry.around[number]:
                in_the_way = knowledge.state[cell] == UNKNOWN and (self.draft[cell] == MINE) != fill
                if in_the_way and not self._trade(cell):
                    return False
        return True

    def _smallest_change(self, numbers: vec[i64]) -> tuple[i64, bool]:
        """The number that the fewest moves make decisive, and whether that is by filling its cells."""
        knowledge = self.knowledge
        # Filling builds walls, so it is a last resort unless the mines are piling up ahead.
        crowded = float(knowledge.mines_left) > self.density * float(knowledge.unknown_left)
        reluctance = 0 if crowded else 1
        best, fill, fewest = numbers[0], False, inf
        for number in numbers:
            need, room = knowledge.need[number], knowledge.room[number]
            for filling in (False, True):
                moves = float(room - need + reluctance if filling else need) + self.chance.fraction()
                if moves < fewest:
                    best, fill, fewest = number, filling, moves
        return best, fill

    def _breach(self) -> bool:
        """Proven mines wall off the rest of the board, so take one out of the wall."""
        knowledge = self.knowledge
        wall = [
            cell
            for cell in range(knowledge.geometry.size)
            if knowledge.state[cell] == MINED and knowledge.room[cell] and self._touches_open(cell)
        ]
        return bool(wall) and self._trade(self.chance.choice(wall))

    def _touches_open(self, cell: i64) -> bool:
        return any(self.knowledge.state[other] == OPEN for other in self.knowledge.geometry.around[cell])

    def _trade(self, cell: i64) -> bool:
        """Move a mine from or to the cell."""
        partner = self._partner(self.draft[cell] != MINE)
        if partner == NOWHERE:
            return False
        self._flip(partner)
        self._flip(cell)
        return True

    def _partner(self, mined: bool) -> i64:
        """A random mined or clear cell that can change without touching the frontier, or NOWHERE.

        On cleared ground it is the lowest number drawn, where a new mine is least likely to do harm.
        """
        knowledge, draft = self.knowledge, self.draft
        cleared: i64 = NOWHERE
        for draws in range(MOST_DRAWS):
            if draws >= USUAL_DRAWS and cleared != NOWHERE:
                break
            cell: i64 = self.chance.below(len(draft))
            self.work += DRAW_WORK
            if (draft[cell] == MINE) != mined or cell in self.free:
                continue
            if knowledge.state[cell] == UNKNOWN:
                if not knowledge.seen_by[cell]:
                    return cell
            elif not knowledge.room[cell] and (cleared == NOWHERE or draft[cell] < draft[cleared]):
                cleared = cell
        return cleared

    def _flip(self, cell: i64) -> None:
        """Add or remove a mine, and keep what the solver knows true."""
        knowledge, draft = self.knowledge, self.draft
        around = knowledge.geometry.around[cell]
        change: i64 = -1 if draft[cell] == MINE else 1
        mines: i64 = 0
        for other in around:
            if draft[other] == MINE:
                mines += 1
            else:
                draft[other] += change
        draft[cell] = MINE if change > 0 else mines
        if knowledge.state[cell] == UNKNOWN:
            knowledge.mines_left += change
            for other in around:
                if knowledge.state[other] == OPEN:
                    knowledge.need[other] += change
                    knowledge.review(other)
            return
        for other in around:
            if knowledge.state[other] != OPEN:
                knowledge.need[other] -= change
        if change > 0:
            knowledge.state[cell] = MINED
            knowledge.need[cell] = -mines
            self.shown[cell] = COVERED
        else:
            knowledge.open(cell, mines)
            self.shown[cell] = mines


class PlainMender(Mender):
    """Mends wherever one number alone proves no safe cell, or with `pairs`, wherever two don't."""

    def __init__(
        self, width: int, height: int, layout: list[int], free: list[int], chance: Chance, pairs: bool
    ) -> None:
        super().__init__(width, height, layout, free, chance)
        self.pairs = pairs

    def play_safe_moves(self) -> Survey | None:
        knowledge = self.knowledge
        while True:
            knowledge.propagate()
            if self.pairs and not len(knowledge.safe):
                knowledge.compare()
            if self.cleared():
                return None
            if not len(knowledge.safe):
                survey = Survey(knowledge, self.regions, 0)
                self.regions = survey.regions
                return survey
            self.open_safe_cells()
