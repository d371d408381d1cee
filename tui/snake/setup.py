"""The settings form of Snake."""

from dataclasses import replace
from typing import Any

from engines.snake.mazes import MAZES
from engines.snake.settings import LONGEST_SIDE, SHORTEST_SIDE, Settings
from tui.locale import later, tr
from tui.widgets.settings_dialog import YES_OR_NO, Choice, Number, SettingsDialog

MAZE_TITLES = {
    "pillars": later("Pillars"),
    "cross": later("Cross"),
    "rooms": later("Rooms"),
    "courtyard": later("Courtyard"),
    "zigzag": later("Zigzag"),
    "pinwheel": later("Pinwheel"),
    "diamond": later("Diamond"),
}
FIELDS: list[Choice | Number] = [
    Number("width", later("Width"), SHORTEST_SIDE, LONGEST_SIDE),
    Number("height", later("Height"), SHORTEST_SIDE, LONGEST_SIDE),
    Choice("maze", later("Maze"), {later("None"): None} | {MAZE_TITLES[maze]: maze for maze in MAZES}),
    Choice("wrap", later("Wrap around"), YES_OR_NO),
    Choice("speedup", later("Speed up"), {later("No"): False, later("As the snake grows"): True}),
]


def settings_dialog(settings: Settings) -> SettingsDialog[Settings]:
    def build(values: dict[str, Any]) -> Settings:
        return replace(settings, **values)

    return SettingsDialog(tr("Snake"), FIELDS, vars(settings), build, "maze")
