"""A race through five hands, from easy to hard. A hand that is skipped costs time."""

from collections.abc import Iterator

from engines.chance import Chance
from engines.racing import FINISH, Racing, Slip
from engines.twentyfour.rulebook import Rulebook
from engines.twentyfour.rules import TwentyFour
from engines.twentyfour.settings import Settings

THOUGHT = {"easy": 4.0, "medium": 9.0, "hard": 20.0}
MERGE = 1.0
"""A quick player's seconds: to see a hand's solution, and to make each step of it."""
COURSES = {
    "standard": Settings(mode="daily"),
    "whole": Settings(mode="daily", rules=Rulebook.WHOLE.value),
    "1-10": Settings(mode="daily", deck="1-10"),
}


def nearest(settings: Settings) -> str:
    return (
        "whole" if settings.rulebook is Rulebook.WHOLE else "1-10" if settings.deck == "1-10" else "standard"
    )


def solver(game: TwentyFour, slowness: float, chance: Chance) -> Iterator[tuple[float, str]]:
    while not game.over:
        thought = 0 if game.board.steps else THOUGHT[game.level] * (0.5 + chance.fraction())
        yield (thought + MERGE) * slowness, game.board.next_move()


RACING: Racing[Settings, TwentyFour] = Racing(
    COURSES,
    nearest=nearest,
    progress=lambda game: FINISH * len(game.played) // (game.count or 1),
    slip=lambda game, record, action: Slip(action) if action == "skip" else None,
    slip_seconds=60,
    solver=solver,
)
