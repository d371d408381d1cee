"""All that a solver may know: what the player sees, without the player's flags."""

from typing import NamedTuple

from engines.errors import RefusedError
from engines.mines.grid import COVERED

__all__ = ["COVERED", "ImpossiblePositionError", "Position"]


class Position(NamedTuple):
    width: int
    height: int
    mines: int
    """How many the whole board holds."""
    cells: bytes
    """Row by row: 0 to 8 for an open cell, otherwise COVERED."""


class ImpossiblePositionError(RefusedError):
    """No layout of the mines fits the numbers."""
