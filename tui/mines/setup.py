"""The ways to choose a board: the presets' menu and the settings form."""

from typing import Any

from rich.cells import set_cell_size

from engines.mines.settings import MAX_SIDE, PRESETS, Settings
from tui.locale import later, tr
from tui.widgets.settings_dialog import Choice, Number, SettingsDialog

TITLES = {
    "beginner": later("Beginner"),
    "standard": later("Standard"),
    "intermediate": later("Intermediate"),
    "expert": later("Expert"),
    "evil": later("Evil"),
    "custom": later("Custom"),
}
NUMBERS = ("width", "height", "mines")
FIELDS: list[Choice | Number] = [
    Choice(
        "preset",
        later("Board"),
        {title: name for name, title in TITLES.items()},
        {name: dict(zip(NUMBERS, board, strict=True)) for name, board in PRESETS.items()},
    ),
    Number("width", later("Width"), 1, MAX_SIDE),
    Number("height", later("Height"), 1, MAX_SIDE),
    Number("mines", later("Mines"), 0, MAX_SIDE**2 - 1),
    Choice(
        "no_guess",
        later("Kind"),
        {later("No-guess: logic alone wins"): True, later("Classic: may need luck"): False},
    ),
]


def boards() -> dict[str, str]:
    """The presets' menu."""
    return {
        set_cell_size(tr(TITLES[name]), 13)
        + tr("{width}×{height}, {mines} mines", width=width, height=height, mines=mines): name
        for name, (width, height, mines) in PRESETS.items()
    }


def settings_dialog(settings: Settings) -> SettingsDialog[Settings]:
    def build(values: dict[str, Any]) -> Settings:
        return Settings(values["width"], values["height"], values["mines"], values["no_guess"])

    return SettingsDialog(
        later("Mines"), FIELDS, vars(settings) | {"preset": settings.preset or "custom"}, build, "mines"
    )
