"""24, as the rest of the program knows it."""

from engines.game import Game, Options, unless
from engines.record import Record
from engines.twentyfour.rules import TwentyFour
from engines.twentyfour.settings import Settings


def share_options(record: Record) -> Options:
    settings = Settings(**record.settings)
    return {
        "mode": unless(Settings.mode, settings.mode),
        "level": settings.mode == "hand" and unless(Settings.level, settings.level),
        "deck": unless(Settings.deck, settings.deck),
        "target": unless(Settings.target, settings.target),
    }


def deal_key(settings: Settings) -> object:
    """A sprint and a daily set both begin with the seed's easy hand."""
    return settings.deck, settings.target, settings.level if settings.mode == "hand" else "easy"


def timed_move(game: TwentyFour, elapsed: int) -> str | None:
    return "time" if game.deadline is not None and elapsed >= game.deadline else None


GAME = Game(
    "24",
    Settings,
    TwentyFour,
    mode=lambda settings: settings.name,
    daily=lambda seed: Settings(mode="daily"),
    share_options=share_options,
    deal_key=deal_key,
    is_preset=lambda settings: (settings.deck, settings.target) == (Settings.deck, Settings.target),
    timed_move=timed_move,
)
