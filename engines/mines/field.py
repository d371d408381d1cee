"""What a board draws and a coach reads: a game in play, or a position that is being typed in."""

from typing import Protocol

from engines.mines.position import Position


class Field(Protocol):
    """`Minefield` says what each of these is."""

    width: int
    height: int
    shown: bytearray
    seen: bytearray
    flags: set[int]
    clicks: int
    started: bool

    @property
    def start(self) -> int | None: ...

    @property
    def over(self) -> bool: ...

    def position(self) -> Position: ...
