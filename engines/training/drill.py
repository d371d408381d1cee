"""What a game tells the training, and how a drill is drawn from it."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple
from zlib import crc32

from engines.chance import Chance
from engines.record import Record


class Drill(NamedTuple):
    theme: str
    rating: int
    key: str
    """The puzzle, as one line of the game's own ASCII. It is stored."""
    question: Any
    """The puzzle as it is shown, with all that it takes to judge and explain an answer."""

    @property
    def digest(self) -> int:
        """Enough to know it again."""
        return crc32(self.key.encode())


class Order(NamedTuple):
    theme: str
    seed: int
    settings: Mapping[str, Any] = {}
    """The player's own, for that game."""
    aim: float | None = None
    """The rating that is wanted."""
    variant: str = ""
    """What a lesson asks for within the theme, in the game's own terms."""


class Findings(NamedTuple):
    """What one finished game has to teach."""

    keys: list[str]
    """A puzzle for each mistake and hint, in the order of play."""
    mistakes: int
    hints: int


@dataclass(frozen=True)
class Trainer:
    """It goes to the worker process, so its functions can't be lambdas."""

    themes: Mapping[str, tuple[int, int]]
    """Those that are rated, each with the ratings between which most of its drills lie."""
    themes_under: Callable[[Mapping[str, Any]], list[str]]
    """Which of them have drills under a player's settings."""
    drills: Callable[[Order], Iterator[Drill]]
    """Those that fit, in the seed's order: each once, or else without end."""
    choices: int
    """How many are looked at for the one that is nearest to an aim."""
    study: Callable[[Record], Findings]
    again: Callable[[str, int], Drill]
    """A puzzle of the findings, when it has been practiced so often. It never looks as it did last time."""


def draw(trainer: Trainer, order: Order, had: Collection[int] = ()) -> Drill:
    """One whose digest was `had` comes only when no other is left."""
    fresh = (drill for drill in trainer.drills(order) if drill.digest not in had)
    most = 1 if order.aim is None else trainer.choices
    choices = list(islice(fresh, most)) or list(islice(trainer.drills(order), most))
    return min(choices, key=lambda drill: abs(drill.rating - (order.aim or 0)))


def stream(trainer: Trainer, themes: list[str], seed: int, settings: Mapping[str, Any]) -> Iterator[Drill]:
    """Endless. A theme repeats a drill only once it has given them all."""

    def rounds(theme: str) -> Iterator[Drill]:
        chance = Chance(seed, "rounds", theme)
        while True:
            yield from trainer.drills(Order(theme, chance.below(2**50), settings))

    streams, chance = [rounds(theme) for theme in themes], Chance(seed, "themes")
    while True:
        yield next(chance.choice(streams))


def study_all(trainer: Trainer, records: list[Record]) -> list[Findings]:
    return [trainer.study(record) for record in records]
