"""The errors that are the player's to mend."""

from enum import Enum
from typing import Any


class InputError(ValueError):
    """Input that can't be used. The interface raises it with one line that names the cause."""


class RefusedError(InputError):
    """An engine's objection, as data: one of that game's problems, and the values that it is about."""

    def __init__(self, problem: Enum, **details: Any) -> None:
        super().__init__(problem)
        self.problem, self.details = problem, details
