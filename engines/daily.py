"""The daily puzzles: one deal for each game and UTC date, the same on every machine."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from engines.catalog import game_called
from engines.record import Record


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
    import hmac  # only a server needs it

    digest = hmac.digest(salt.encode(), f"daily/{game}/{date}".encode(), "sha256")
    return int.from_bytes(digest[:8]) >> 1


def daily_record(name: str, date: str, salt: str = "") -> Record:
    game, seed = game_called(name), daily_seed(name, date, salt)
    return game.record(game.daily(seed), seed, daily=date)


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
