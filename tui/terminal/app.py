"""A Textual app that ends cleanly however its terminal goes away, and never runs far ahead of it."""

import asyncio
import os
import sys
import traceback
from typing import Any, cast

from rich.console import RenderableType
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.css.stylesheet import StylesheetParseError
from textual.driver import Driver
from textual.screen import Screen
from textual.worker import WorkerFailed

from tui.terminal.mirror import LightUpdate, Mirror
from tui.terminal.output import Output

TRUE_COLOR_TERMS = ("alacritty", "contour", "-direct", "foot", "ghostty", "iterm", "kitty", "rio", "wezterm")
"""Parts of TERM that promise true color. Rich goes by COLORTERM, which SSH and sudo don't pass on."""
CATCH_UP_SECONDS = 0.03
TRACEBACK_FRAMES = 8


class TerminalApp(App[None]):
    def __init__(self, **options: Any) -> None:
        for stale in ("COLUMNS", "LINES"):
            os.environ.pop(stale, None)
        if any(part in os.environ.get("TERM", "").lower() for part in TRUE_COLOR_TERMS):
            os.environ.setdefault("COLORTERM", "truecolor")
        super().__init__(**options)
        self._frames_dropped = False
        self._mirror = Mirror()

    def play(self) -> int:
        """Run until the app exits, and return the exit code. An internal error is told on stderr."""
        asyncio.run(self.run_async())
        error = self._exception
        if error is None:
            return self.return_code or 0
        print("puzzle-tui: internal error", file=sys.stderr)
        cause = error.error if isinstance(error, WorkerFailed) else error
        traceback.print_exception(cause, limit=-TRACEBACK_FRAMES)
        return 1

    @property
    def congested(self) -> bool:
        """Whether the terminal has yet to show earlier output. An animation should skip its frame."""
        return self._output is not None and self._output.congested

    @property
    def _output(self) -> Output | None:
        return getattr(self._driver, "output", None)

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from tui.terminal.driver import TerminalDriver

        return TerminalDriver

    def panic(self, *renderables: RenderableType) -> None:
        """Textual's own report lists local variables, which would give away the mines."""
        super().panic(*(error for error in renderables if isinstance(error, StylesheetParseError)))

    def _fatal_error(self) -> None:
        self.panic()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Drop the frames that a slow link has no room for, as from a held key, and repaint once it has."""
        if renderable is not None and not self._frames_dropped and self._output and self._output.overdrawn:
            self._frames_dropped = True
            self._catch_up()
        if self._frames_dropped:
            renderable = None
        elif isinstance(renderable, LayoutUpdate | ChopsUpdate):
            renderable = cast(RenderableType, LightUpdate(renderable, self._mirror))
        super()._display(screen, renderable)

    def _catch_up(self) -> None:
        if self.congested:
            asyncio.get_running_loop().call_later(CATCH_UP_SECONDS, self._catch_up)
        else:
            self._frames_dropped = False
            self.refresh()
