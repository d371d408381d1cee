"""How a game is raced: one deal for everyone, a finish line, and a price for a slip in place of a loss.

A *course* is settings that can be raced. A *slip* is a move that would have lost. The move that is made
instead is an ordinary one, so a racer's record replays under the game's own rules.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from engines.chance import Chance
from engines.record import Record, State

Settings = TypeVar("Settings")

FINISH = 100
"""Progress is in whole percents."""


class Slip(NamedTuple):
    instead: str | None = None
    """The move to make. With none, the game stands still until the racer's next move."""
    back: int = 0
    """How many moves are first taken back, where the game can't go on from here."""


@dataclass(frozen=True)
class Racing(Generic[Settings, State]):
    courses: Mapping[str, Settings]
    nearest: Callable[[Settings], str]
    """The course that is most like these settings."""
    progress: Callable[[State], int]
    """From 0 to FINISH."""
    slip: Callable[[State, Record, str], Slip | None]
    """What happens in place of that action, if it is one."""
    slip_seconds: int
    """What each adds to the racer's time."""
    solver: Callable[[State, float, Chance], Iterator[tuple[float, str]]]
    """The seconds that a person would take over each move, and the move, from what a player sees.

    The caller makes each move before it asks for the next. The number is how slow: 1 for a quick player.
    """
    prepare: Callable[[Record], None] = lambda record: None
    """Deal, and make the moves that every racer is given."""
