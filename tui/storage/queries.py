"""What the Records tab and the `records` command ask. Only `all_finished` slows as the store grows."""

import json
from collections.abc import Iterator
from sqlite3 import Connection
from typing import Any, NamedTuple

from engines import daily
from engines.catalog import game_called
from tui.storage.games import unpack
from tui.storage.schema import decoding


class Finished(NamedTuple):
    id: int
    game: str
    mode: str
    finished_at: float
    won: bool
    assisted: bool
    known_deal: bool
    counted: bool
    """It counts toward a best."""
    seed: int
    daily: str | None
    figures: dict[str, int | float]
    """The game's own, and `seconds`."""


class Unfinished(NamedTuple):
    id: int
    game: str
    settings: dict[str, Any]
    played_at: float
    elapsed: int
    daily: str | None


class Tally(NamedTuple):
    """The totals of one mode. Assisted games are in `assisted` and nowhere else."""

    game: str
    mode: str
    latest: int
    """Higher for a mode that was played more recently."""
    assisted: int
    played: int
    won: int
    streak: int
    longest_streak: int


class DailyStanding(NamedTuple):
    streak: int
    attempts: dict[str, Finished]
    """The finished first attempts of the last week, by date."""
    unfinished: bool
    """Today's first attempt is in progress."""


WEEK = 7
GRACE = 3600
"""Seconds past midnight in which the last day's puzzle can still be finished for a streak."""


def _finished(db: Connection, clause: str, *values: object) -> Iterator[Finished]:
    rows = db.execute(
        f"""SELECT id, results.game, mode, played_at, won, assisted, known_deal, rank IS NOT NULL,
            seed, daily, figures, elapsed
        FROM results JOIN games USING (id) {clause}""",
        values,
    )
    with decoding():
        for id, game, mode, at, *flags, seed, date, text, elapsed in rows:
            won, assisted, known_deal, counted = map(bool, flags)
            figures = json.loads(text)
            figures["seconds"] = elapsed / 1000
            yield Finished(id, game, mode, at, won, assisted, known_deal, counted, int(seed), date, figures)


def all_finished(db: Connection) -> Iterator[Finished]:
    """Oldest first."""
    return _finished(db, "ORDER BY number")


def recent(db: Connection, game: str, mode: str, count: int) -> list[Finished]:
    """Newest first."""
    return list(
        _finished(db, "WHERE results.game = ? AND mode = ? ORDER BY number DESC LIMIT ?", game, mode, count)
    )


COUNTED = "WHERE results.game = ? AND mode = ? AND rank IS NOT NULL"


def bests(db: Connection, game: str, mode: str, count: int) -> list[Finished]:
    """Best first. A tie goes to the earlier game."""
    return list(_finished(db, f"{COUNTED} ORDER BY rank, number LIMIT ?", game, mode, count))


def progress(db: Connection, game: str, mode: str, count: int) -> list[Finished]:
    """The latest games that count toward a best, oldest first."""
    return list(_finished(db, f"{COUNTED} ORDER BY number DESC LIMIT ?", game, mode, count))[::-1]


def tallies(db: Connection) -> list[Tally]:
    """The most recently played mode first."""
    return [
        Tally(*row)
        for row in db.execute(f"SELECT {', '.join(Tally._fields)} FROM tallies ORDER BY latest DESC")
    ]


@decoding()
def unfinished(db: Connection, count: int) -> list[Unfinished]:
    rows = db.execute(
        """SELECT id, game, deal, played_at, elapsed, daily
        FROM games INDEXED BY unfinished_games JOIN deals USING (id)
        WHERE NOT finished ORDER BY played_at DESC LIMIT ?""",
        (count,),
    )
    return [Unfinished(id, game, unpack(deal)[0], *rest) for id, game, deal, *rest in rows]


def completes_daily(attempt: Finished) -> bool:
    in_time = daily.date_at(attempt.finished_at - GRACE) <= (attempt.daily or "")
    completed = game_called(attempt.game).completes_daily(attempt.won, attempt.figures)
    return in_time and completed and not attempt.assisted


def daily_standing(db: Connection, game: str, today: str) -> DailyStanding:
    def first_attempts(since: str) -> Iterator[Finished]:
        clause = """WHERE games.game = ? AND daily BETWEEN ? AND ?
        AND id = (SELECT min(id) FROM games AS day WHERE day.game = games.game AND day.daily = games.daily)
        ORDER BY daily DESC"""
        return _finished(db, clause, game, since, today)

    days = ((attempt.daily or "", completes_daily(attempt)) for attempt in first_attempts(""))
    week = {attempt.daily or "": attempt for attempt in first_attempts(daily.days_before(today, WEEK - 1))}
    begun = db.execute("SELECT 1 FROM games WHERE game = ? AND daily = ?", (game, today)).fetchone()
    return DailyStanding(daily.streak(days, today), week, bool(begun) and today not in week)


def figure_names(db: Connection) -> list[str]:
    """Of every finished game."""
    names = "SELECT key FROM results, json_each(figures) GROUP BY key ORDER BY min(game), key"
    return [name for (name,) in db.execute(names)]
