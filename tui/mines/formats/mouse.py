"""Turn a replay's presses and releases into moves, as the classic mouse controls do.

The left button opens on release and the right one flags on press. Letting go of either while both are
down chords, and so does letting go of the middle one.
"""

from engines.mines.grid import COVERED
from engines.mines.rules import FLAG, Minefield, chord_action, flag_action, open_action

BUTTON_EVENTS = frozenset(("lc", "lr", "l", "rc", "rr", "r", "mc", "mr", "m", "cc", "pf"))
"""In ms-toollib's words: `lc` and `lr` press and release the left button and `l` does whichever is next, and
likewise `r` and `m`. `cc` presses the second of left and right. `pf` is a flag from before the start."""


class Mouse:
    def __init__(self, field: Minefield, question_marks: bool) -> None:
        self._field = field
        self._question_marks = question_marks
        self._questioned: set[int] = set()
        self._down: set[str] = set()
        self._on_left_release = False
        """False after a chord, so that the button that is let go last does nothing more."""
        self._opened: int | None = None
        """The last cell that a left click opened, or found open."""
        self._idle_right: int | None = None
        """The open cell that the right button went down on: a wasted click, unless a chord follows."""

    def action(self, event: str, cell: int | None) -> str | None:
        """What the event does at `cell`, which is None outside the board."""
        button = event[0]
        if event == "pf":
            return None if cell is None else flag_action(cell)
        if event == "cc":
            self._down |= {"l", "r"}
            return None
        if event == f"{button}c" or (event == button and button not in self._down):
            return self._press(button, cell)
        return self._release(button, cell)

    def _press(self, button: str, cell: int | None) -> str | None:
        held = self._down - {"m"}
        self._down.add(button)
        if button == "l" and not held:
            self._on_left_release = True
        if button != "r" or held or cell is None:
            return None
        if self._field.shown[cell] not in (COVERED, FLAG):
            self._idle_right = cell
            return None
        if cell in self._questioned:
            self._questioned.remove(cell)
            return chord_action(cell)  # on a covered cell, that is a click that changes nothing
        if self._question_marks and self._field.shown[cell] == FLAG:
            self._questioned.add(cell)
        return flag_action(cell)

    def _release(self, button: str, cell: int | None) -> str | None:
        if button not in self._down:
            return None
        chords = button == "m" or self._down >= {"l", "r"}
        self._down.remove(button)
        if chords:
            if button != "m":
                self._on_left_release, self._idle_right = False, None
            return None if cell is None else chord_action(cell)
        if button == "r":
            wasted, self._idle_right = self._idle_right, None
            return None if wasted is None else flag_action(wasted)
        if not self._on_left_release:
            return None
        if cell is None:
            # Players' statistics count a click that slid off the board, so it becomes one that does nothing.
            return None if self._opened is None else open_action(self._opened)
        if self._field.shown[cell] != FLAG:
            self._opened = cell
        return open_action(cell)
