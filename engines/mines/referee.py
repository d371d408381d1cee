"""The rule of Strict play: a cell may be guessed only when none is proven safe."""

from typing import NamedTuple

from engines.mines.coach.clues import nearest_first
from engines.mines.solver.knowledge import SAFE, Knowledge, geometry_of
from engines.mines.solver.region import Region
from engines.mines.solver.survey import deduce


class Foul(NamedTuple):
    guessed: list[int]
    proven: int
    """The safe cell nearest to the first guess."""


class Referee:
    """Knows what the open numbers prove, and that the start is safe. Its knowledge grows with the game."""

    def __init__(self, width: int, height: int, mines: int, start: int) -> None:
        self._knowledge = Knowledge(geometry_of(width, height), mines)
        self._regions: list[Region] = []
        self._knowledge.settle(start, SAFE)

    def learn(self, cell: int, number: int) -> None:
        self._knowledge.open(cell, number)

    def judge(self, cells: list[int]) -> Foul | None:
        """In a position too tangled to count, a proof may be missed, so the player is believed."""
        knowledge = self._knowledge
        knowledge.compare()
        if all(knowledge.state[cell] == SAFE for cell in cells):
            return None
        survey = deduce(knowledge, self._regions)
        self._regions = survey.regions
        guessed = [cell for cell in cells if knowledge.state[cell] != SAFE]
        safe = list(knowledge.cells_in(SAFE))
        if not (guessed and safe and survey.exact):
            return None
        return Foul(guessed, nearest_first(safe, guessed[0], knowledge.geometry.width)[0])
