"""A store's games and totals in words. The tab and the `records` command share these."""

from typing import Any

from engines.catalog import game_called
from tui.catalog import entry_of
from tui.figures import NOTHING, Scoring
from tui.locale import tr
from tui.storage.queries import Finished, Tally


def title(game: str) -> str:
    return tr(entry_of(game).title)


def scoring(game: str, mode: str) -> Scoring:
    return entry_of(game).scoring(mode)


def mode_label(game: str, mode: str) -> str:
    return entry_of(game).mode_label(mode)


def mode_of(name: str, settings: dict[str, Any]) -> str:
    game = game_called(name)
    return game.mode(game.settings(**settings))


def best_of(tally: Tally, bests: list[Finished]) -> str:
    return scoring(tally.game, tally.mode).headline(bests[0].figures) if bests else NOTHING


def win_rate(tally: Tally) -> str:
    return f"{tally.won / tally.played:.0%}" if tally.played else NOTHING
