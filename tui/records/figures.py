"""Which of a game's figures are shown, and in what words. The tab and the `records` command share these."""

import time
from collections.abc import Callable
from datetime import date, datetime
from typing import Any, NamedTuple

from engines.mines import settings as mines
from engines.snake import settings as snake
from engines.twentyfour import settings as twentyfour
from tui.storage.queries import Finished, Tally

TITLES = {"mines": "Mines", "24": "24", "snake": "Snake"}
NOTHING = "–"


def duration(seconds: float) -> str:
    if seconds < 1000:
        return f"{seconds:.2f} s"
    minutes = int(seconds) // 60
    return f"{minutes} min" if minutes < 600 else f"{minutes // 60} h"


class Figure(NamedTuple):
    key: str
    title: str
    format: Callable[[float], str] = "{:,.0f}".format

    def of(self, figures: dict[str, int | float]) -> str:
        return self.format(figures[self.key]) if self.key in figures else NOTHING


TIME = Figure("seconds", "Time", duration)
RATE = Figure("bbbv_per_second", "3BV/s", "{:.2f}".format)
PACE = Figure("seconds_per_hand", "A hand", duration)
SOLVED = Figure("solved", "Solved")
SCORE = Figure("score", "Score")
LENGTH = Figure("length", "Length")


class Scoring(NamedTuple):
    columns: tuple[Figure, ...]
    """Bests are ranked by the first."""
    plots: tuple[Figure, ...]
    won: str = "Won"
    lost: str = "Lost"

    def headline(self, figures: dict[str, int | float]) -> str:
        """Such as `41.20 s` or `length 58`."""
        first = self.columns[0]
        return first.of(figures) if first is TIME else f"{first.title.lower()} {first.of(figures)}"


def scoring(game: str, mode: str) -> Scoring:
    if game == "mines":
        return Scoring((TIME, Figure("bbbv", "3BV"), RATE), (TIME, RATE))
    if game == "snake":
        return Scoring((LENGTH, Figure("steps", "Steps"), TIME), (LENGTH,), "Filled", "Ended")
    if mode.startswith("sprint"):
        return Scoring((SCORE, SOLVED, PACE), (SCORE, PACE), "Finished", "Ended")
    return Scoring((TIME, SOLVED, PACE), (PACE,), "Solved", "Missed")


def mode_of(game: str, settings: dict[str, Any]) -> str:
    if game == "24":
        return twentyfour.Settings(**settings).name
    return mines.Settings(**settings).mode if game == "mines" else snake.Settings(**settings).mode


def best_of(tally: Tally, bests: list[Finished]) -> str:
    return scoring(tally.game, tally.mode).headline(bests[0].figures) if bests else NOTHING


def win_rate(tally: Tally) -> str:
    return f"{tally.won / tally.played:.0%}" if tally.played else NOTHING


def when(timestamp: float) -> str:
    """In local time, and only as exactly as its age calls for."""
    moment, today = datetime.fromtimestamp(timestamp), date.fromtimestamp(time.time())
    age = (today - moment.date()).days
    if 0 <= age < 7:
        return f"{moment:%a %H:%M}" if age else f"{moment:%H:%M}"
    return f"{moment.day} {moment:%b}" if 0 < age < 300 else f"{moment:%b %Y}"
