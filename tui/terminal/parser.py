"""Textual's reader of terminal input, less two misreadings."""

from collections.abc import Iterable

from textual._xterm_parser import XTermParser
from textual.events import Key
from textual.message import Message
from typing_extensions import override

ESCAPE = "\x1b"
AFTER_ESCAPE = "[O\t\x7fbf"
"""These go on from ESC: a sequence, the Linux console's Shift+Tab, and macOS's keys for editing by words."""
EXTRA_BUTTONS = 128
"""The bit that marks Back, Forward and the buttons after them."""


class Parser(XTermParser):
    @override
    def parse_mouse_code(self, code: str) -> Message | None:
        """Textual would take Back for the left button, and Forward for the middle one."""
        report = self._re_sgr_mouse.match(code)
        return None if report and int(report[1]) & EXTRA_BUTTONS else super().parse_mouse_code(code)

    @override
    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[Key]:
        """Esc and the key after it, arriving together, look like Alt and that key. Nothing here uses Alt."""
        if len(sequence) == 2 and sequence[0] == ESCAPE and sequence[1] not in AFTER_ESCAPE:
            return [Key("escape", ESCAPE), *super()._sequence_to_key_events(sequence[1])]
        return super()._sequence_to_key_events(sequence, alt)
