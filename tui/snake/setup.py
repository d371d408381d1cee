"""The settings form of Snake."""

from dataclasses import replace
from typing import Any

from engines.snake.mazes import MAZES
from engines.snake.settings import LONGEST_SIDE, SHORTEST_SIDE, Settings
from tui.widgets.settings_dialog import YES_OR_NO, Choice, Number, SettingsDialog

FIELDS: list[Choice | Number] = [
    Number("width", "Width", SHORTEST_SIDE, LONGEST_SIDE),
    Number("height", "Height", SHORTEST_SIDE, LONGEST_SIDE),
    Choice("maze", "Maze", {"None": None} | {maze.title(): maze for maze in MAZES}),
    Choice("wrap", "Wrap around", YES_OR_NO),
    Choice("speedup", "Speed up", {"No": False, "As the snake grows": True}),
]


def settings_dialog(settings: Settings) -> SettingsDialog[Settings]:
    def build(values: dict[str, Any]) -> Settings:
        return replace(settings, **values)

    return SettingsDialog("Snake", FIELDS, vars(settings), build, "maze")
