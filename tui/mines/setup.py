"""The ways to choose a board: the presets' menu and the settings form."""

from typing import Any

from engines.mines.settings import MAX_SIDE, PRESETS, Settings
from tui.widgets.settings_dialog import Choice, Number, SettingsDialog

BOARDS = {
    f"{name.title():<13}{width}×{height}, {mines} mines": name
    for name, (width, height, mines) in PRESETS.items()
}
NUMBERS = ("width", "height", "mines")
FIELDS: list[Choice | Number] = [
    Choice(
        "preset",
        "Board",
        {name.title(): name for name in (*PRESETS, "custom")},
        {name: dict(zip(NUMBERS, board, strict=True)) for name, board in PRESETS.items()},
    ),
    Number("width", "Width", 1, MAX_SIDE),
    Number("height", "Height", 1, MAX_SIDE),
    Number("mines", "Mines", 0, MAX_SIDE**2 - 1),
    Choice("no_guess", "Kind", {"No-guess: logic alone wins": True, "Classic: may need luck": False}),
]


def settings_dialog(settings: Settings) -> SettingsDialog[Settings]:
    def build(values: dict[str, Any]) -> Settings:
        return Settings(values["width"], values["height"], values["mines"], values["no_guess"])

    return SettingsDialog(
        "Mines", FIELDS, vars(settings) | {"preset": settings.preset or "custom"}, build, "mines"
    )
