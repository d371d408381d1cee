"""Change the language of a running app. No widget is made anew, so nothing in progress is lost.

A `Tool` or a `Readout` that holds what `tr` gave needs nothing more. A widget that has put such texts
together has a method `reword`, which does that once more from its state.
"""

from typing import Any

from textual.app import App
from textual.widget import Widget

from tui.locale import ENGLISH, LANGUAGES, language
from tui.locale.wrapping import break_between_characters


def next_language() -> str:
    codes = list(LANGUAGES)
    return codes[(codes.index(language()) + 1) % len(codes)]


def prepare_wrapping() -> None:
    if language() != ENGLISH:
        break_between_characters()


def reword_all(app: App[Any]) -> None:
    """Each widget before the one that holds it."""
    prepare_wrapping()
    for screen in list(app.screen_stack):
        for widget in screen.walk_children(Widget, with_self=True, reverse=True):
            if widget.is_mounted and (reword := getattr(widget, "reword", None)):
                reword()
            widget.refresh(layout=True)
