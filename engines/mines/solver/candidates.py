"""Which guesses are worth a look, and the order in which they get one.

Chances are compared in coarse steps and ties go by a fixed order, so rounding never picks a move.
"""

from typing import Final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from engines.mines.grid import MOST_AROUND
from engines.mines.solver.knowledge import SAFE, UNKNOWN, Knowledge

STEPS: Final = 1e6
STEP_OFFSET: Final = 0.318309886
"""1/π. Chances are often simple fractions, and this keeps them off the edge between two steps."""
INTERIOR_CANDIDATES: Final = 12


def coarse(chance: float) -> i64:
    """A chance in steps of a millionth."""
    return int(chance * STEPS + STEP_OFFSET)


def candidates(knowledge: Knowledge) -> list[int]:
    """The frontier's living cells, then the interior cells that touch the fewest other interior cells."""
    state, seen_by = knowledge.state, knowledge.seen_by
    frontier: list[int] = []
    interior: list[tuple[int, int, int]] = []
    for cell in range(knowledge.geometry.size):
        if state[cell] != UNKNOWN:
            continue
        if seen_by[cell]:
            if not knowledge.is_dead(cell):
                frontier.append(cell)
        elif knowledge.room[cell]:
            unseen: i64 = 0
            for other in knowledge.geometry.around[cell]:
                if state[other] == UNKNOWN and not seen_by[other]:
                    unseen += 1
            if unseen < MOST_AROUND:
                interior.append((unseen, knowledge.room[cell], cell))
    living = frontier + [cell for _, _, cell in sorted(interior)[:INTERIOR_CANDIDATES]]
    return living or list(knowledge.cells_in(UNKNOWN))


def best_first(scores: dict[int, float]) -> list[int]:
    """The cells by falling score, and otherwise in the order that they came in."""
    return sorted(scores, key=lambda cell: -coarse(scores[cell]))


def pop_safest(cells: vec[i64], risk: vec[float]) -> tuple[vec[i64], i64]:
    """The other cells, and the safest."""
    safest: i64 = 0
    least = coarse(risk[cells[0]])
    for place in range(i64(1), len(cells)):
        step = coarse(risk[cells[place]])
        if step < least or (step == least and cells[place] < cells[safest]):
            safest, least = place, step
    return pop(cells, safest)


def living_safe(knowledge: Knowledge, most: i64) -> vec[i64]:
    """Up to that many of the covered cells that are proven safe and not dead."""
    found = vec[i64]()
    for cell in knowledge.safe:
        if len(found) < most and knowledge.state[cell] == SAFE and not knowledge.is_dead(cell):
            found = append(found, cell)
    return found
