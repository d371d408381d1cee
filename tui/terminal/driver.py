"""Textual's POSIX driver, made to survive bad input, a stalled terminal and a vanished one.

It reads on the event loop instead of in a polling thread, so an idle app never wakes, and it writes through
`Output`, which never blocks.
"""

import asyncio
import os
import signal
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterable
from contextvars import Context
from select import select
from time import monotonic
from typing import Any

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message
from textual.messages import InBandWindowResize

from tui.terminal.output import Output

INVALID = "\N{REPLACEMENT CHARACTER}"
FAREWELL_SECONDS = 1.0
"""How long quitting waits for a slow terminal: once for its answers, and once for the last output."""


class TerminalDriver(LinuxDriver):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.output: Output | None = None
        self._reading = False
        self._parser = XTermParser()
        # Replaced rather than skipped, so that a legacy mouse report keeps its length and eats no key.
        self._decode = getincrementaldecoder("utf-8")("replace").decode
        self._escape_timer: asyncio.TimerHandle | None = None
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            self._loop.add_signal_handler(number, self._app.exit)

    def start_application_mode(self) -> None:
        if self._reading:  # Continued without having been suspended: the modes to restore are already saved.
            return
        assert sys.__stdout__
        self.output = Output(sys.__stdout__.fileno())
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._reading = True
        # In a context of its own, as a thread would be: input must not inherit a handler's `prevent`.
        Context().run(self._loop.add_reader, self.fileno, self._read)
        self.output.ask(every=0)

    def stop_application_mode(self) -> None:
        """An answer still on its way would otherwise be typed at the shell's prompt."""
        deadline = monotonic() + FAREWELL_SECONDS
        while self._reading and self.output and self.output.owes_answer and monotonic() < deadline:
            if select([self.fileno], [], [], FAREWELL_SECONDS / 10)[0]:
                self._read()
        self._stop_reading()
        super().stop_application_mode()

    def close(self) -> None:
        super().close()
        if self.output:
            self.output.close(FAREWELL_SECONDS)

    def write(self, data: str) -> None:
        if self.output:
            self.output.write(data)

    def flush(self) -> None:
        if self.output and self._reading:
            self.output.ask()

    def run_input_thread(self) -> None:
        """`_read` does this work."""

    def _query_in_band_window_resize(self) -> None:
        """That mode lets input set any size, and reports the mouse by the pixel, which floods a slow link."""

    def _stop_reading(self) -> None:
        self._reading = False
        self._loop.remove_reader(self.fileno)

    def _read(self) -> None:
        try:
            data = os.read(self.fileno, 4096)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self._stop_reading()
            self._app.exit()
        elif text := self._decode(data):
            self._deliver(self._parser.feed(text))
            if self._escape_timer:
                self._escape_timer.cancel()
            self._escape_timer = self._loop.call_later(constants.ESCAPE_DELAY + 0.005, self._end_escape)

    def _end_escape(self) -> None:
        """Nothing has followed, so a pending ESC was the key and not the start of a sequence."""
        self._deliver(self._parser.tick())

    def _deliver(self, messages: Iterable[Message]) -> None:
        try:
            for message in messages:
                match message:
                    case events.CursorPosition() if self.output:
                        self.output.answered()
                    case events.Resize() | InBandWindowResize():
                        self._parser.mouse_pixels = False
                    case events.Key(character=character) if character == INVALID:
                        pass
                    case events.Paste(text=text):
                        self.process_message(events.Paste(text.replace(INVALID, "")))
                    case _:
                        self.process_message(message)
        except (ValueError, ArithmeticError):  # A malformed sequence, such as a key beyond Unicode.
            self._parser = XTermParser()
