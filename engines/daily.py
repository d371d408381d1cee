"""The daily puzzles: one deal for each game and UTC date, the same on every machine."""

import hmac
from collections.abc import Iterable
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

from engines.chance import Chance
from engines.mines import settings as mines
from engines.record import Record
from engines.snake import settings as snake
from engines.twentyfour import settings as twentyfour

GAMES = ("mines", "24", "snake")
COURSES = ("pillars", "cross", "rooms", "courtyard", "zigzag", "pinwheel", "diamond")
"""Listed here, so that a new maze doesn't change the course of a past day."""
SNAKE_GOAL = 25
"""Hardly anyone fills a board, so this length is what completes the day's course."""


def date_at(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp, UTC).date().isoformat()


def days_before(date: str, days: int) -> str:
    return (datetime.fromisoformat(date) - timedelta(days)).date().isoformat()


def daily_seed(game: str, date: str, salt: str) -> int:
    """Without a salt, the date's digits. With one, 63 bits, the most that `--seed` takes.

    A past day's seed tells nothing of the salt, and there are too many seeds to match a deal against.
    """
    if not salt:
        return int(date.replace("-", ""))
    digest = hmac.digest(salt.encode(), f"daily/{game}/{date}".encode(), "sha256")
    return int.from_bytes(digest[:8]) >> 1


def daily_record(game: str, date: str, salt: str = "") -> Record:
    seed = daily_seed(game, date, salt)
    settings = {
        "mines": asdict(mines.Settings(16, 16, 40, no_guess=True, start=8 * 16 + 8)),
        "24": asdict(twentyfour.Settings(mode="daily")),
        "snake": asdict(snake.Settings(18, 18, maze=Chance(seed, "course").choice(COURSES), speed=10)),
    }
    return Record(game, settings[game], seed, daily=date)


def is_completed(won: bool, figures: dict[str, int | float]) -> bool:
    return won or figures.get("length", 0) >= SNAKE_GOAL


def streak(days: Iterable[tuple[str, bool]], today: str) -> int:
    """Completed days in a row, from the finished first attempts, newest first.

    Today breaks a streak only once it has been tried and failed.
    """
    length, expected = 0, {today, days_before(today, 1)}
    for date, completed in days:
        if date not in expected or not completed:
            break
        length, expected = length + 1, {days_before(date, 1)}
    return length
