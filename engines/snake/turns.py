"""A player's turns, waiting for the steps that will make them."""

from collections import deque

from engines.snake.view import OPPOSITE

MOST_WAITING = 3


class Turns:
    def __init__(self) -> None:
        self._waiting: deque[str] = deque()

    def last(self, heading: str) -> str:
        """Where the snake will be heading once the waiting turns are made."""
        return self._waiting[-1] if self._waiting else heading

    def press(self, direction: str, heading: str) -> None:
        """Queue a turn, unless it repeats the one before it (a held key) or would reverse the snake."""
        turning = self.last(heading) not in (direction, OPPOSITE[direction])
        if turning and len(self._waiting) < MOST_WAITING:
            self._waiting.append(direction)

    def take(self, heading: str) -> str:
        """The direction of the next step; empty until a new snake has had its first key."""
        return self._waiting.popleft() if self._waiting else heading

    def clear(self) -> None:
        self._waiting.clear()
