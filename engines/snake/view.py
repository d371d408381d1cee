"""What an agent is shown and what it answers. All of it is plain data that can cross to the worker."""

from collections.abc import Sequence
from typing import NamedTuple

from engines.snake.losses import Loss

DIRECTIONS = "UDLR"
OPPOSITE = {"U": "D", "D": "U", "L": "R", "R": "L"}


class Board(NamedTuple):
    """The part of a game that never changes. A cell is `y * width + x`."""

    width: int
    height: int
    wrap: bool
    walls: tuple[int, ...]


class View(NamedTuple):
    """What a player sees: no seed, and no future food."""

    board: Board
    body: tuple[int, ...]
    """Head first."""
    heading: str
    """The last step's direction; empty before the first."""
    food: int


class Plan(NamedTuple):
    """An agent's next steps. They end at the food or before it."""

    moves: str
    route: Sequence[int]
    """The cell that each move enters."""
    searched: Sequence[int] = ()
    """The cells that `dfs` looked at, in order."""
    proven: bool = False
    """From here on, this agent cannot lose."""
    forfeit: Loss | None = None
    """Why the agent gives the game up, if it does."""
