"""50/50s, present and to come.

A *swap* is two equal sets of cells, one mined and the other clear. Only its *watchers*, the cells that
touch more of one set than of the other, could tell which is which. In a layout where they are all mines,
nothing ever will, and half of those layouts are lost whatever the player does. So a guess inside the
swap, or on a watcher, risks less than it seems to: part of its risk had to be run anyway. So does a
guess on any cell that is more often a mine in those layouts than in the others.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from engines.mines.grid import MOST_AROUND
from engines.mines.solver.knowledge import MINED, OPEN, SAFE, UNKNOWN, Knowledge
from engines.mines.solver.survey import CERTAIN, Survey

MOST_UNKNOWN_WATCHERS: Final = 3
MOST_WORK: Final = 4_000_000
"""In the units of `Survey.work`."""


class Swaps:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.work: i64 = 0
        size = survey.knowledge.geometry.size
        # For each cell, the part of its risk that a 50/50 would take anyway. It may be negative.
        self.excused = vec[float]([0.0] * size)
        # The cells that are mines only as half of a 50/50. Guessing one of them first costs nothing.
        self.forced = vec[i64]()
        # Zero between uses: for each cell, how many more of one set it touches than of the other.
        self.lean = vec[i64]([0] * size)
        self._find_pairs_and_squares()
        self._find_chains()

    def _find_pairs_and_squares(self) -> None:
        knowledge = self.survey.knowledge
        state, room, width = knowledge.state, knowledge.room, knowledge.geometry.width
        for cell in range(len(state)):
            if state[cell] == UNKNOWN:
                right, below = cell + 1, cell + width
                has_right = right % width != 0 and state[right] == UNKNOWN
                has_below = below < len(state) and state[below] == UNKNOWN
                # A cell with eight unknown neighbors gives its pair three unknown watchers already.
                if has_right and room[cell] + room[right] < 2 * MOST_AROUND:
                    self._weigh(vec[i64]([cell, right]))
                if has_below and room[cell] + room[below] < 2 * MOST_AROUND:
                    self._weigh(vec[i64]([cell, below]))
                square = has_right and has_below and state[below + 1] == UNKNOWN
                if square and room[cell] + room[right] + room[below] + room[below + 1] < 4 * MOST_AROUND:
                    self._weigh(vec[i64]([cell, right, below + 1, below]))

    def _find_chains(self) -> None:
        """Cells linked by numbers that have one mine in two cells are mined and clear by turns."""
        knowledge = self.survey.knowledge
        side = vec[i64]([0] * knowledge.geometry.size)
        for region in self.survey.regions:
            for first in region.cells:
                if not side[first]:
                    chain = _chain_from(knowledge, first, side)
                    mined = vec[i64]([cell for cell in chain if side[cell] > 0])
                    clear = vec[i64]([cell for cell in chain if side[cell] < 0])
                    if len(mined) == len(clear) and not _is_pair_or_square(chain, knowledge.geometry.width):
                        for index in range(len(mined)):
                            chain[2 * index], chain[2 * index + 1] = mined[index], clear[index]
                        self._weigh(chain)

    def _weigh(self, cells: vec[i64]) -> None:
        """Take account of the swap whose sets are the even and the odd places of `cells`."""
        survey, state = self.survey, self.survey.knowledge.state
        watchers = self._watchers(cells)
        if len(watchers) > MOST_UNKNOWN_WATCHERS:
            return
        for watcher in watchers:
            if state[watcher] != UNKNOWN:
                return
        chance = self._chance(cells, watchers)
        for watcher in watchers:
            self.excused[watcher] += chance
        for cell in cells:
            self.excused[cell] += chance
            if chance > survey.risk[cell] * CERTAIN:
                self.forced = append(self.forced, cell)

    def _watchers(self, cells: vec[i64]) -> vec[i64]:
        """Those that are not proven mines."""
        knowledge, lean = self.survey.knowledge, self.lean
        for index in range(len(cells)):
            for other in knowledge.geometry.around[cells[index]]:
                lean[other] += 1 if index % 2 else -1
        for cell in cells:
            lean[cell] = 0
        watchers = vec[i64](capacity=MOST_AROUND)
        for cell in cells:
            for other in knowledge.geometry.around[cell]:
                if lean[other] and knowledge.state[other] != MINED:
                    watchers = append(watchers, other)
                lean[other] = 0
        return watchers

    def _chance(self, cells: vec[i64], watchers: vec[i64]) -> float:
        """The chance that the watchers are mines and the swap lies one given way.

        Other cells are excused by how much likelier they then are to be mines.
        """
        survey, seen_by = self.survey, self.survey.knowledge.seen_by
        if not any(seen_by[cell] for cell in cells) and not any(seen_by[cell] for cell in watchers):
            return self._interior_chance(
                len(watchers) + len(cells) // 2, len(cells) // 2, survey.risk[cells[0]]
            )
        if self.work > MOST_WORK:
            return 0.0
        knowledge = survey.knowledge.copy()
        for watcher in watchers:
            knowledge.settle(watcher, MINED)
        for index in range(len(cells)):
            knowledge.settle(cells[index], SAFE if index % 2 else MINED)
        supposed = survey.suppose(knowledge)
        self.work += supposed.work
        if not supposed.exact or not supposed.possible:
            return 0.0
        chance = survey.chance_of(supposed)
        supposed.weigh()
        for cell in range(knowledge.geometry.size):
            if survey.knowledge.state[cell] == UNKNOWN and cell not in cells and cell not in watchers:
                self.excused[cell] += chance * (_risk_of(supposed, cell) - survey.risk[cell])
        return chance

    def _interior_chance(self, mined: i64, clear: i64, risk: float) -> float:
        """As if the cells were independent, which is near enough away from the numbers."""
        chance = 1.0
        for index in range(mined + clear):
            chance *= risk if index < mined else 1.0 - risk
        return chance


def _risk_of(survey: Survey, cell: i64) -> float:
    state = survey.knowledge.state[cell]
    return survey.risk[cell] if state == UNKNOWN else 1.0 if state == MINED else 0.0


def _chain_from(knowledge: Knowledge, first: i64, side: vec[i64]) -> vec[i64]:
    around, state = knowledge.geometry.around, knowledge.state
    chain = vec[i64]([first])
    side[first] = 1
    done: i64 = 0
    while done < len(chain):
        for number in around[chain[done]]:
            if state[number] == OPEN and knowledge.room[number] == 2:
                for other in around[number]:
                    if state[other] == UNKNOWN and not side[other]:
                        side[other] = -side[chain[done]]
                        chain = append(chain, other)
        done += 1
    return chain


def _is_pair_or_square(cells: vec[i64], width: i64) -> bool:
    ordered = sorted(cells)
    steps = [cell - ordered[0] for cell in ordered]
    return steps in ([0, 1], [0, width], [0, 1, width, width + 1])
