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
from contextlib import suppress
from contextvars import Context
from select import select
from time import monotonic
from typing import Any

from textual import constants, events
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message
from textual.messages import InBandWindowResize
from typing_extensions import override

from tui.terminal.output import Output
from tui.terminal.parser import Parser

INVALID = "\N{REPLACEMENT CHARACTER}"
OUR_GROUP = 0
"""In place of a process id, for `os.kill`."""
FAREWELL_SECONDS = 1.0
"""How long quitting waits for a slow terminal: once for its answers, and once for the last output."""
BACKGROUND_SECONDS = 0.1
"""How long the app runs when it is continued in the background: enough to heed the shell's `kill`."""


class TerminalDriver(LinuxDriver):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.output: Output | None = None
        self._reading = False
        self._parser = Parser()
        # Replaced rather than skipped, so that a legacy mouse report keeps its length and eats no key.
        self._decode = getincrementaldecoder("utf-8")("replace").decode
        self._escape_timer: asyncio.TimerHandle | None = None
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            self._loop.add_signal_handler(number, self._app.exit)
        self._loop.add_signal_handler(signal.SIGTSTP, self._suspend, os.getpid())
        self._loop.add_signal_handler(signal.SIGCONT, self._continue)

    @override
    def start_application_mode(self) -> None:
        assert sys.__stdout__
        self.output = Output(sys.__stdout__.fileno())
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._reading = True
        # In a context of its own, as a thread would be: input must not inherit a handler's `prevent`.
        Context().run(self._loop.add_reader, self.fileno, self._read)
        self.output.ask(every=0)

    @override
    def stop_application_mode(self) -> None:
        """An answer still on its way would otherwise be typed at the shell's prompt."""
        if self.output is None:  # Suspended, and the terminal is the shell's.
            return
        deadline = monotonic() + FAREWELL_SECONDS
        while self._reading and self.output.owes_answer and monotonic() < deadline:
            if select([self.fileno], [], [], FAREWELL_SECONDS / 10)[0]:
                self._read()
        self._stop_reading()
        super().stop_application_mode()

    @override
    def disable_input(self) -> None:
        if self.output:
            super().disable_input()

    @override
    def close(self) -> None:
        super().close()
        if self.output:
            self.output.close(FAREWELL_SECONDS)
            self.output = None

    @override
    def write(self, data: str) -> None:
        if self.output:
            self.output.write(data)

    @override
    def flush(self) -> None:
        if self.output and self._reading:
            self.output.ask()

    @override
    def run_input_thread(self) -> None:
        """`_read` does this work."""

    @override
    def _query_in_band_window_resize(self) -> None:
        """That mode lets input set any size, and reports the mouse by the pixel, which floods a slow link."""

    @override
    def process_message(self, message: Message) -> None:
        """Textual would make up a release that the terminal kept to itself, and that would open a cell."""
        message.set_sender(self._app)
        self._app.post_message(message)

    # Suspending.

    def suspend_job(self) -> None:
        """As Ctrl+Z does, stop the whole process group: the shell may be waiting for a launcher."""
        self._suspend(OUR_GROUP)

    def _suspend(self, target: int) -> None:
        """Unlike SIGSTOP, the system ignores SIGTSTP where there is no shell that could continue the app."""
        self._app._suspend_signal()
        self.suspend_application_mode()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(target, signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        self._loop.call_later(BACKGROUND_SECONDS, self._resume)

    def _continue(self) -> None:
        if self.output:  # SIGSTOP gives no warning, and the shell has since had its way with the terminal.
            self._app._suspend_signal()
            self._stop_reading()
            self.suspend_application_mode()
            self._resume()
        elif self._is_in_foreground():
            self._resume()

    def _resume(self) -> None:
        if self.output or self._app._exit:
            return
        if self._is_in_foreground():
            self.resume_application_mode()
            self._app._resume_signal()
            self._app.refresh(layout=True)
        else:
            self.suspend_job()

    def _is_in_foreground(self) -> bool:
        with suppress(OSError):  # It is not our controlling terminal, or it has gone.
            return os.tcgetpgrp(self.fileno) == os.getpgrp()
        return True

    # Reading.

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
            self._parser = Parser()
