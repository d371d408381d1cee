"""Why a position is impossible: a few numbers that no layout fits, or else the mine count."""

from collections.abc import Callable
from typing import NamedTuple

from engines.mines.position import COVERED, Position
from engines.mines.solver.knowledge import SAFE, Knowledge, geometry_of, read_position
from engines.mines.solver.survey import deduce


class Clash(NamedTuple):
    numbers: tuple[int, ...]
    """Open cells that can't all be right, though any fewer can. Empty if the mine count is at fault."""
    fewest: int = 0
    most: int = 0
    """If it is: the fewest and most mines that the numbers allow. Some counts between may not fit."""


def clash(position: Position) -> Clash | None:
    """None if the position is possible, as far as `analyze` can tell."""
    survey = deduce(read_position(position), [])
    if not survey.knowledge.possible:
        return Clash(tuple(_clashing_numbers(position)))
    if survey.possible:
        return None
    fewest = position.mines - survey.balance.spare
    return Clash((), fewest, fewest + survey.balance.spread + survey.interior)


def _clashing_numbers(position: Position) -> list[int]:
    faces = position.cells
    numbers = [cell for cell, face in enumerate(faces) if face != COVERED]
    blank = Knowledge(geometry_of(position.width, position.height), position.mines)
    for number in numbers:
        blank.settle(number, SAFE)

    def fit(heeded: list[int]) -> bool:
        knowledge = blank.copy()
        for number in heeded:
            knowledge.open(number, faces[number])
        return deduce(knowledge, []).knowledge.possible

    crowded = [number for number in numbers if faces[number] > blank.room[number]]
    return crowded[:1] or _culprits(fit, [], [number for number in numbers if blank.room[number]])


def _culprits(fit: Callable[[list[int]], bool], heeded: list[int], suspects: list[int]) -> list[int]:
    """Those of the suspects that clash with the `heeded` numbers, with none to spare.

    This is Junker's QuickXplain: halving finds k culprits among n suspects in about 2k log n checks.
    """
    if len(suspects) == 1:
        return suspects
    first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
    found = _culprits(fit, heeded + first, second) if fit(heeded + first) else []
    return (_culprits(fit, heeded + found, first) if fit(heeded + found) else []) + found
