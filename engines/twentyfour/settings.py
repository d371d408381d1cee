"""What a game of 24 is played with, and the limits on any hand."""

from dataclasses import dataclass

from engines.errors import RefusedError
from engines.twentyfour.problems import Problem

FEWEST_CARDS, MOST_CARDS = 2, 7
HIGHEST_CARD = 9_999
HIGHEST_TARGET = 1_000_000

MODES = ("hand", "sprint", "daily")
"""One hand; as many as the clock allows; a set of five."""
LEVELS = ("easy", "medium", "hard", "real")
"""`real` deals whatever the deck gives, with or without a solution."""
DECKS = {"52": 13, "1-10": 10, "jqk10": 13}
"""The highest rank in each deck. In `jqk10` the jack, queen and king are worth 10."""


def check_target(target: int) -> None:
    if not 0 <= target <= HIGHEST_TARGET:
        raise RefusedError(Problem.TARGET_OUT_OF_RANGE, least=0, most=HIGHEST_TARGET)


@dataclass(frozen=True)
class Settings:
    mode: str = "hand"
    level: str = "medium"
    """Of a single hand. A sprint and a daily set rise from easy to hard whatever this says."""
    deck: str = "52"
    target: int = 24

    def __post_init__(self) -> None:
        for name, choices in (("mode", MODES), ("level", LEVELS), ("deck", DECKS)):
            if (given := getattr(self, name)) not in choices:
                raise RefusedError(Problem.UNKNOWN_CHOICE, name=name, given=given, choices=", ".join(choices))
        check_target(self.target)

    @property
    def name(self) -> str:
        """What it competes under, such as `hard` or `sprint 1-10 to 36`."""
        words = [self.level if self.mode == "hand" else self.mode]
        if self.deck != Settings.deck:
            words.append(self.deck)
        if self.target != Settings.target:
            words.append(f"to {self.target}")
        return " ".join(words)
