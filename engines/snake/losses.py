"""The ways to lose a game of Snake."""

from enum import StrEnum, auto
from typing import NamedTuple


class Reason(StrEnum):
    """Its values are what `snake bench --json` prints."""

    WALL = auto()
    BODY = auto()
    STALLED = auto()
    UNUSABLE = auto()
    TIMEOUT = auto()
    ERROR = auto()
    EXITED = auto()


class Loss(NamedTuple):
    reason: Reason
    detail: str = ""
    """What was answered, the traceback, the exit code, or the seconds allowed and then any traceback."""


class ForfeitError(Exception):
    """An agent has no answer that can be played, and so loses."""

    def __init__(self, loss: Loss) -> None:
        super().__init__(loss)
        self.loss = loss
