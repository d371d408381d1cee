"""Play a layout by logic, and move mines wherever that gets stuck.

Each stuck region has one number made decisive, by emptying or filling its unknown cells. The mines go
to, or come from, cells that no number sees yet, or failing that, ground that is already cleared.
A move changes numbers that earlier deductions may have used, so a mended layout must be played again.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engines.chance import Chance
from engines.mines.grid import COVERED, MINE, numbers
from engines.mines.knowledge import MINED, OPEN, UNKNOWN
from engines.mines.player import Player
from engines.mines.survey import Survey

NOWHERE: Final = -1


class Mender(Player):
    def __init__(self, width: int, height: int, layout: list[int], free: list[int], chance: Chance) -> None:
        super().__init__(width, height, len(layout), numbers(width, height, layout))
        self.density = len(layout) / (width * height)
        self.free = vec[i64](free)
        self.chance = chance
        self.work: i64 = 20 * width * height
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
            self.work += 3 * survey.work + 2000
            if not self._mend(survey):
                break
            self.faces = bytes(self.draft)
            survey = self.play_safe_moves()
        return False

    def _mend(self, survey: Survey) -> bool:
        knowledge = self.knowledge
        if not survey.regions:
            return self._breach()
        for region in survey.regions:
            fill = float(knowledge.mines_left) > self.density * float(knowledge.unknown_left)
            best, fewest = region.numbers[0], 99.0
            for number in region.numbers:
                need, room = knowledge.need[number], knowledge.room[number]
                moves = float(room - need if fill else need) + self.chance.fraction()
                if moves < fewest:
                    best, fewest = number, moves
            for cell in knowledge.shape.around[best]:
                in_the_way = knowledge.state[cell] == UNKNOWN and (self.draft[cell] == MINE) != fill
                if in_the_way and not self._trade(cell):
                    return False
        return True

    def _breach(self) -> bool:
        """Proven mines wall off the rest of the board, so take one out of the wall."""
        knowledge = self.knowledge
        wall = [
            cell
            for cell in range(knowledge.shape.size)
            if knowledge.state[cell] == MINED and knowledge.room[cell] and self._touches_open(cell)
        ]
        return bool(wall) and self._trade(self.chance.choice(wall))

    def _touches_open(self, cell: i64) -> bool:
        return any(self.knowledge.state[other] == OPEN for other in self.knowledge.shape.around[cell])

    def _trade(self, cell: i64) -> bool:
        partner = self._partner(self.draft[cell] != MINE)
        if partner == NOWHERE:
            return False
        self._flip(partner)
        self._flip(cell)
        return True

    def _partner(self, mined: bool) -> i64:
        """A random mined or clear cell that can change without touching the frontier."""
        knowledge, size = self.knowledge, self.knowledge.shape.size
        fallback: i64 = NOWHERE
        for attempt in range(400):
            cell: i64 = self.chance.below(size)
            self.work += 10
            if (self.draft[cell] == MINE) == mined and cell not in self.free:
                if knowledge.state[cell] == UNKNOWN:
                    if not knowledge.seen_by[cell]:
                        return cell
                elif not knowledge.room[cell]:
                    fallback = cell
            if attempt >= 40 and fallback != NOWHERE:
                break
        return fallback

    def _flip(self, cell: i64) -> None:
        """Add or remove a mine, and keep what the solver knows true."""
        knowledge, draft = self.knowledge, self.draft
        around = knowledge.shape.around[cell]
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
