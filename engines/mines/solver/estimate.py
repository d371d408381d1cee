"""Estimated risks for a position too tangled to count, by belief propagation.

Each number tells each of its cells how much likelier it is satisfied with a mine there than without,
given what the other numbers say of its other cells. A prior that all cells share is steered toward the
mine count. The result is close where numbers form few loops, and proves nothing.
"""

from math import sqrt
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engines.mines.grid import MOST_AROUND
from engines.mines.solver.knowledge import UNKNOWN, Knowledge
from engines.mines.solver.region import Region

ROUNDS: Final = 12
STEERING_ROUNDS: Final = 3
SLACK: Final = 0.01
"""Added to counts of mines and of clear cells, so that neither is ever zero."""
SUREST: Final = 1000.0
"""The strongest odds that one number may claim, and that an estimate may show."""


def estimate(knowledge: Knowledge, regions: list[Region]) -> vec[float]:
    """A risk for each unknown cell, strictly between 0 and 1."""
    size = knowledge.geometry.size
    unknown = knowledge.cells_in(UNKNOWN)
    evidence = vec[float]([1.0] * size)
    # For each number in turn, what it last told each of its cells.
    told = vec[float]([1.0] * (MOST_AROUND * size))
    prior = _steer(1.0, evidence, unknown, knowledge.mines_left)
    for _ in range(ROUNDS):
        for region in regions:
            for number in region.numbers:
                _tell_cells(knowledge, number, prior, evidence, told)
        prior = _steer(prior, evidence, unknown, knowledge.mines_left)
    risks = vec[float]([0.0] * size)
    for cell in unknown:
        odds = _bounded(prior * evidence[cell])
        risks[cell] = odds / (1.0 + odds)
    return risks


def _tell_cells(
    knowledge: Knowledge, number: i64, prior: float, evidence: vec[float], told: vec[float]
) -> None:
    cells = vec[i64]([cell for cell in knowledge.geometry.around[number] if knowledge.state[cell] == UNKNOWN])
    need, room = knowledge.need[number], len(cells)
    if not 0 < need < room:
        return
    first = MOST_AROUND * number
    odds = vec[float]([prior * evidence[cells[place]] / told[first + place] for place in range(room)])
    ways = vec[float]([0.0] * (need + 1))
    for place in range(room):
        for mines in range(need + 1):
            ways[mines] = 0.0 if mines else 1.0
        for other in range(room):
            if other != place:
                for mines in range(need, 0, -1):
                    ways[mines] += ways[mines - 1] * odds[other]
        # Going only halfway to the new message damps the swings that loops cause.
        change = sqrt(_bounded(ways[need - 1] / ways[need]) / told[first + place])
        told[first + place] *= change
        evidence[cells[place]] *= change


def _steer(prior: float, evidence: vec[float], unknown: vec[i64], mines: i64) -> float:
    for _ in range(STEERING_ROUNDS):
        expected = 0.0
        for cell in unknown:
            odds = prior * evidence[cell]
            expected += odds / (1.0 + odds)
        wanted_odds = (float(mines) + SLACK) / (float(len(unknown) - mines) + SLACK)
        prior = _bounded(prior * wanted_odds * (float(len(unknown)) - expected + SLACK) / (expected + SLACK))
    return prior


def _bounded(odds: float) -> float:
    return max(1.0 / SUREST, min(SUREST, odds))
