"""What a game of 24 is played with, and the limits on any hand."""

from dataclasses import dataclass, replace

from engines.errors import RefusedError
from engines.twentyfour.problems import Problem
from engines.twentyfour.puzzle import Puzzle
from engines.twentyfour.rulebook import Rulebook

FEWEST_CARDS, MOST_CARDS = 2, 7
HIGHEST_CARD = 9_999
HIGHEST_TARGET = 1_000_000
COUNTDOWN_TARGETS = range(101, 1000)
MOST_LARGE = 4
LONGEST_SPRINT = 3_600

MODES = ("hand", "sprint", "daily")
"""One hand; as many as the clock allows; a set of five."""
LEVELS = ("easy", "medium", "hard", "real")
"""`real` deals whatever comes, with or without a solution; under `whole` rules, any hand that has one."""
SPRINT_LEVELS = ("rising", "easy", "medium", "hard")
DECKS = {"52": 13, "1-10": 10, "jqk10": 13}
"""The highest rank in each deck. In `jqk10` the jack, queen and king are worth 10."""
RULES = tuple(rules.value for rules in Rulebook)
CHOICES = {"mode": MODES, "level": LEVELS, "deck": DECKS, "rules": RULES, "sprint_level": SPRINT_LEVELS}


def check_target(target: int) -> None:
    if not 0 <= target <= HIGHEST_TARGET:
        raise RefusedError(Problem.TARGET_OUT_OF_RANGE, least=0, most=HIGHEST_TARGET)


def check_countdown_target(target: int) -> None:
    if target not in COUNTDOWN_TARGETS:
        raise RefusedError(Problem.COUNTDOWN_TARGET, least=COUNTDOWN_TARGETS[0], most=COUNTDOWN_TARGETS[-1])


@dataclass(frozen=True)
class Settings:
    """A setting's default is how games were before it existed, since a stored game may lack it."""

    mode: str = "hand"
    level: str = "medium"
    """Of a single hand."""
    deck: str = "52"
    target: int = 24
    """Countdown draws its own, unless this is one of `COUNTDOWN_TARGETS`."""
    rules: str = Rulebook.STANDARD.value
    seconds: int = 120
    """A sprint's length; with 0, it goes on until the player stops."""
    sprint_level: str = "rising"
    large: int = 2
    """How many of Countdown's tiles."""
    clock: bool = False
    """Whether a single game of Countdown has 30 seconds."""
    chosen: str = ""
    """Hands to play in place of a deal: each one's `Puzzle.text`, with commas between."""

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (given := getattr(self, name)) not in choices:
                raise RefusedError(Problem.UNKNOWN_CHOICE, name=name, given=given, choices=", ".join(choices))
        for name, most in (("seconds", LONGEST_SPRINT), ("large", MOST_LARGE)):
            if not 0 <= (given := getattr(self, name)) <= most:
                raise RefusedError(Problem.NUMBER_OUT_OF_RANGE, name=name, given=given, most=most)
        check_target(self.target)

    @property
    def rulebook(self) -> Rulebook:
        return Rulebook(self.rules)

    @property
    def puzzles(self) -> list[Puzzle]:
        return [Puzzle.from_text(text) for text in self.chosen.split(",") if text]

    def lasting(self) -> "Settings":
        """Those of one game, as they hold for the games after it."""
        return replace(self, mode="hand", target=self.target if self.rulebook.uses_all else Settings.target)

    def under(self, rules: str) -> "Settings":
        """With other rules. A target that was chosen for cards is not one for tiles, nor the other way."""
        same_kind = Rulebook(rules).uses_all == self.rulebook.uses_all
        return replace(self, rules=rules, target=self.target if same_kind else Settings.target)

    def in_effect(self) -> dict[str, object]:
        """The settings that bear on this game, and that are not at their defaults."""
        tiles, single, sprint = not self.rulebook.uses_all, self.mode == "hand", self.mode == "sprint"
        bearing = {
            "mode": True,
            "level": single,
            "seconds": sprint,
            "sprint_level": sprint,
            "rules": True,
            "large": tiles,
            "clock": tiles and single,
            "deck": not tiles,
            "target": not tiles or self.target in COUNTDOWN_TARGETS,
        }
        values = {name: getattr(self, name) for name, bears in bearing.items() if bears}
        return {name: value for name, value in values.items() if value != getattr(Settings, name)}

    @property
    def name(self) -> str:
        """What it competes under, such as `hard`, `sprint 300s whole` or `sprint 1-10 to 36`."""
        if self.chosen:
            return "chosen"
        spellings = {"seconds": "{}s", "large": "{}-large", "clock": "timed", "target": "to {}"}
        rest = {name: value for name, value in self.in_effect().items() if name not in ("mode", "level")}
        words = (spellings.get(name, "{}").format(value) for name, value in rest.items())
        return " ".join([self.level if self.mode == "hand" else self.mode, *words])
