"""What the rest of the game asks of the solver: odds and proofs for a position, as plain data."""

from collections.abc import Collection, Iterable
from typing import Final, NamedTuple

from engines.mines.grid import COVERED, neighbors
from engines.mines.position import ImpossiblePositionError, Position
from engines.mines.problems import Problem
from engines.mines.solver.estimate import estimate
from engines.mines.solver.frontier import Frontier
from engines.mines.solver.knowledge import MINED, OPEN, SAFE, UNKNOWN, Knowledge, geometry_of, read_position
from engines.mines.solver.survey import SPARE_WORK, Survey, deduce, local_risks, tiles

__all__ = [
    "ImpossiblePositionError",
    "Odds",
    "Proof",
    "analyze",
    "forced",
    "region_proofs",
    "survey_position",
]

LEAST_WINDOW: Final = 16
"""The side of a window is a power of two from here up, so that few geometries are ever made."""


class Odds(NamedTuple):
    probabilities: list[float | None]
    """Each cell's chance of a mine; None where it is open. Exactly 0 or 1 only where that is proven."""
    exact: bool
    """False if the position is too tangled: the figures are then estimates, and some proofs may be missed."""
    safe: tuple[int, ...]
    mined: tuple[int, ...]


class Proof(NamedTuple):
    """What some numbers prove together, without the mine count, about the unknown cells around them."""

    numbers: tuple[int, ...]
    cells: tuple[int, ...]
    safe: tuple[int, ...]
    mined: tuple[int, ...]


def survey_position(position: Position) -> Survey:
    survey = deduce(read_position(position), [])
    if not survey.knowledge.possible:
        raise ImpossiblePositionError(Problem.NUMBERS_CONTRADICT)
    if not survey.possible:
        raise ImpossiblePositionError(Problem.NUMBERS_MISS_COUNT, mines=position.mines)
    return survey


def analyze(position: Position) -> Odds:
    survey = survey_position(position)
    state = survey.knowledge.state
    risk = survey.risk if survey.exact else estimate(survey.knowledge, survey.regions)
    probabilities: list[float | None] = []
    safe: list[int] = []
    mined: list[int] = []
    for cell in range(len(state)):
        if state[cell] == OPEN:
            probabilities.append(None)
        elif state[cell] == UNKNOWN:
            probabilities.append(risk[cell])
        else:
            probabilities.append(1.0 if state[cell] == MINED else 0.0)
            (mined if state[cell] == MINED else safe).append(cell)
    return Odds(probabilities, survey.exact, tuple(safe), tuple(mined))


def region_proofs(position: Position, mined: Iterable[int] = ()) -> list[Proof]:
    """What each independent region of a possible position proves, given mines already known.

    A region too tangled to count is taken in parts.
    """
    knowledge = read_position(position)
    for cell in set(mined):
        knowledge.settle(cell, MINED)
    return _local_proofs(knowledge)


def forced(position: Position, numbers: list[int], mines: Collection[int]) -> tuple[list[int], list[int]]:
    """The safe and mined cells that those open cells alone prove, given some known `mines`.

    The work is done in a window around the numbers, so it does not grow with the board.
    """
    if not numbers:
        return [], []
    width, around = position.width, neighbors(position.width, position.height)
    cells = {cell for number in numbers for cell in around[number]}.union(numbers)
    left, top = min([cell % width for cell in cells]), min(cells) // width
    span = max(max([cell % width for cell in cells]) - left, max(cells) // width - top, LEAST_WINDOW - 1)
    side = 1 << span.bit_length()
    inside = {cell: (cell // width - top) * side + cell % width - left for cell in cells}
    knowledge = Knowledge(geometry_of(side, side), position.mines)
    for cell, place in inside.items():
        if position.cells[cell] != COVERED or cell in mines:
            knowledge.settle(place, MINED if cell in mines else SAFE)
    for number in set(numbers):
        # On the board's edge the window has cells that the board has not.
        for place in knowledge.geometry.around[inside[number]]:
            if knowledge.state[place] == UNKNOWN and (
                left + place % side >= width or top + place // side >= position.height
            ):
                knowledge.settle(place, SAFE)
        knowledge.open(inside[number], position.cells[number])
    proofs = _local_proofs(knowledge)
    safe = {place for proof in proofs for place in proof.safe}
    mined = {place for proof in proofs for place in proof.mined}
    return sorted([cell for cell in cells if inside[cell] in safe]), sorted(
        [cell for cell in cells if inside[cell] in mined]
    )


def _local_proofs(knowledge: Knowledge) -> list[Proof]:
    frontier = Frontier(knowledge, SPARE_WORK)
    proofs = []
    for whole in frontier.regions([]):
        for region in (
            [frontier.build(tile) for tile in tiles(knowledge, whole)] if whole.tangled else [whole]
        ):
            if len(region.counts):
                risks = sorted(zip(list(region.cells), list(local_risks(region)), strict=True))
                proofs.append(
                    Proof(
                        tuple(sorted(region.numbers)),
                        tuple(cell for cell, _ in risks),
                        tuple(cell for cell, risk in risks if risk == 0.0),
                        tuple(cell for cell, risk in risks if risk == 1.0),
                    )
                )
    return sorted(proofs)
