"""Perfect play when few layouts are left, by searching the whole game tree.

A layout is a mask over the unknown cells. A set of layouts is worth as many of them as the best play wins.
Safe cells are opened for nothing and split the set by the numbers they show; when none is left, each
guess is tried, safest first, until the rest can't win more even if they never lose again.
"""

from math import log
from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from engines.mines.solver.knowledge import UNKNOWN, Knowledge, count_bits
from engines.mines.solver.region import Region, placements
from engines.mines.solver.survey import Survey

MOST_CELLS: Final = 62
MOST_LAYOUTS: Final = 10_000
MOST_WORK: Final = 12_000_000
"""In layouts looked at."""
NO_GUESS: Final = -1


class Endgame:
    def __init__(self, knowledge: Knowledge, cells: vec[i64]) -> None:
        one: i64 = 1
        self.cells = cells
        self.around = vec[i64]([0] * len(cells))
        for place in range(len(cells)):
            for other in range(len(cells)):
                if cells[other] in knowledge.geometry.around[cells[place]]:
                    self.around[place] |= one << other
        self.work_left: i64 = MOST_WORK
        # For each set met at a guess: its worth, or minus a bound that its worth does not exceed.
        self.known: dict[tuple[int, int], int] = {}
        self.choice: i64 = 0

    def best_guess(self, layouts: vec[i64]) -> i64:
        """The cell that wins most often, or NO_GUESS if the search runs out of work."""
        self._guess(layouts, 0, 0)
        return self.cells[self.choice] if self.work_left > 0 else NO_GUESS

    def _worth(self, layouts: vec[i64], opened: i64, beat: i64) -> i64:
        """The set's worth if that is over `beat`; otherwise some bound on it that is not."""
        if len(layouts) == 1:
            return 1
        self.work_left -= len(layouts) + 20
        ever: i64 = 0
        always: i64 = -1
        for layout in layouts:
            ever |= layout
            always &= layout
        one: i64 = 1
        for place in range(len(self.cells)):
            if not (ever | opened) >> place & 1:
                opened |= one << place
                if self.around[place] & ever & ~always and self._tells(layouts, place):
                    return self._open(layouts, place, len(layouts), opened, beat)
        if len(layouts) == 2:
            return 1
        # The set is all the layouts that show what its first does on the safe cells, so this names it.
        key = (int(ever), int(layouts[0]))
        known: i64 = self.known.get(key, -len(layouts))
        if known > 0 or -known <= beat:
            return max(known, -known)
        worth = self._guess(layouts, opened, beat)
        self.known[key] = worth if worth > beat else -worth
        return worth

    def _guess(self, layouts: vec[i64], opened: i64, beat: i64) -> i64:
        """As `_worth`, for a set with no safe cell left to open. The best place is left in `choice`."""
        one: i64 = 1
        survivors = vec[i64]([0] * len(self.cells))
        for place in range(len(self.cells)):
            if not opened >> place & 1:
                self.work_left -= len(layouts) // 4 + 1
                mined: i64 = 0
                for layout in layouts:
                    mined += layout >> place & 1
                survivors[place] = len(layouts) - mined
        best: i64 = 1
        choice = self._safest(survivors)
        while self.work_left > 0:
            place = self._safest(survivors)
            count, survivors[place] = survivors[place], 0
            if count <= max(best, beat):
                best = max(best, count)
                break
            if self._tells(layouts, place):
                worth = self._open(layouts, place, count, opened | one << place, max(best, beat))
                if worth > best:
                    best, choice = worth, place
        self.choice = choice
        return best

    def _safest(self, survivors: vec[i64]) -> i64:
        safest: i64 = 0
        for place in range(len(survivors)):
            lead = survivors[place] - survivors[safest]
            if lead > 0 or (lead == 0 and self.cells[place] < self.cells[safest]):
                safest = place
        return safest

    def _tells(self, layouts: vec[i64], place: i64) -> bool:
        """Whether the cell can show more than one number. A guess that can't is dead, and never helps."""
        around = self.around[place]
        first: i64 = -1
        for layout in layouts:
            self.work_left -= 1
            if not layout >> place & 1:
                number = count_bits(layout & around)
                if first >= 0 and number != first:
                    return True
                first = number
        return False

    def _open(self, layouts: vec[i64], place: i64, survivors: i64, opened: i64, beat: i64) -> i64:
        """As `_worth`, if the cell at `place` is opened first."""
        around = self.around[place]
        self.work_left -= 2 * len(layouts) + 20
        numbers = vec[i64]([-1] * len(layouts))
        sizes = vec[i64]([0] * 9)
        for index in range(len(layouts)):
            if not layouts[index] >> place & 1:
                numbers[index] = count_bits(layouts[index] & around)
                sizes[numbers[index]] += 1
        bound = survivors
        for number in range(9):
            size = sizes[number]
            if size > 1 and bound > beat:
                group = vec[i64](capacity=size)
                for index in range(len(layouts)):
                    if numbers[index] == number:
                        group = append(group, layouts[index])
                bound += self._worth(group, opened, beat - bound + size) - size
        return bound


def pocket_guess(survey: Survey) -> i64:
    """The best guess in a region that nothing outside it can ever shed light on, or NO_GUESS."""
    pockets = {
        min(list(region.cells)): region for region in survey.regions if _is_pocket(survey.knowledge, region)
    }
    if not pockets:
        return NO_GUESS
    pocket = pockets[min(pockets)]
    return Endgame(survey.knowledge, pocket.cells).best_guess(pocket.layouts(pocket.fewest, 0))


def endgame_guess(survey: Survey) -> i64:
    """The guess that wins most often, or NO_GUESS if there are too many layouts to tell."""
    knowledge = survey.knowledge
    if knowledge.unknown_left > MOST_CELLS or survey.balance.log_layouts() > log(MOST_LAYOUTS + 0.5):
        return NO_GUESS
    cells = vec[i64]()
    parts: list[dict[int, vec[i64]]] = []
    shares = survey.balance.shares()
    for index, region in enumerate(survey.regions):
        counts = [region.fewest + extra for extra in range(len(region.counts)) if shares[index][extra] > 0.0]
        parts.append({mines: region.layouts(mines, len(cells)) for mines in counts})
        cells = extend(cells, region.cells)
    balance = survey.balance
    counts = [balance.spare - extra for extra in range(len(balance.rest)) if balance.weight_of(extra) > 0.0]
    parts.append({mines: placements(survey.interior, mines, len(cells)) for mines in counts})
    for cell in range(knowledge.geometry.size):
        if knowledge.state[cell] == UNKNOWN and not knowledge.seen_by[cell]:
            cells = append(cells, cell)
    return Endgame(knowledge, cells).best_guess(_joined(parts, knowledge.mines_left, {}))


def _joined(parts: list[dict[int, vec[i64]]], mines: int, made: dict[tuple[int, int], vec[i64]]) -> vec[i64]:
    """Every layout with that many mines that takes one layout from each part."""
    if not parts:
        return vec[i64]([0] * (1 if mines == 0 else 0))
    if (len(parts), mines) not in made:
        joined = vec[i64]()
        for own_mines, layouts in parts[0].items():
            for rest in _joined(parts[1:], mines - own_mines, made):
                for own in layouts:
                    joined = append(joined, own | rest)
        made[len(parts), mines] = joined
    return made[len(parts), mines]


def _is_pocket(knowledge: Knowledge, region: Region) -> bool:
    if len(region.counts) > 1 or region.counts[0] > MOST_LAYOUTS or len(region.cells) > MOST_CELLS:
        return False
    for cell in region.cells:
        for other in knowledge.geometry.around[cell]:
            if knowledge.state[other] == UNKNOWN and other not in region.cells:
                return False
    return True
