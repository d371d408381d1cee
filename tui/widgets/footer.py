"""Textual's footer, rebuilt only when its keys change."""

from typing import Any

from textual.screen import Screen
from textual.widgets import Footer


class KeyFooter(Footer):
    """The stock one makes all its widgets anew at each change of focus, for about 20 ms each time."""

    def __init__(self) -> None:
        super().__init__(compact=True)
        self._keys: list[object] = []

    def bindings_changed(self, screen: Screen[Any]) -> None:
        self.call_after_refresh(self._catch_up, screen)  # by then, the focus has settled

    def _catch_up(self, screen: Screen[Any]) -> None:
        keys: list[object] = [each.binding for each in screen.active_bindings.values() if each.binding.show]
        if keys != self._keys and screen.app.app_focus:
            self._keys = keys
            super().bindings_changed(screen)
