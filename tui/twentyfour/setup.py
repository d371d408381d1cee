"""The ways to choose what is dealt: the levels' menu and the settings form."""

from dataclasses import replace
from typing import Any

from engines.chance import Chance
from engines.twentyfour.dealing.cards import deal_hand
from engines.twentyfour.settings import HIGHEST_TARGET, Settings
from tui.widgets.settings_dialog import Choice, Number, SettingsDialog

LEVELS = {"Easy": "easy", "Medium": "medium", "Hard": "hard", "Real deck: maybe unsolvable": "real"}
FIELDS: list[Choice | Number] = [
    Choice("level", "Level", LEVELS),
    Choice(
        "deck", "Deck", {"52 cards, A to K": "52", "40 cards, 1 to 10": "1-10", "J, Q, K count 10": "jqk10"}
    ),
    Number("target", "Target", 0, HIGHEST_TARGET),
]


def settings_dialog(settings: Settings) -> SettingsDialog[Settings]:
    def build(values: dict[str, Any]) -> Settings:
        chosen = replace(settings, **values)
        deal_hand(chosen, "easy", Chance(0))  # refuses a target that the deck can't make
        return chosen

    return SettingsDialog("24", FIELDS, vars(settings), build, "target")
