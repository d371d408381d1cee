"""What the store can say of a game: how its result compares, or why it can't be opened."""

from enum import Enum
from math import inf
from sqlite3 import Connection
from typing import NamedTuple

from engines.daily import date_at
from engines.record import Result
from tui.locale import later
from tui.storage import fairness, games, queries
from tui.storage.draft import Save
from tui.storage.fairness import Unranked as Unranked
from tui.storage.queries import Finished

RECENT = 100


class Unavailable(Enum):
    """A value is a message, for `tr`."""

    MISSING = later("That game can't be read just now.")
    ELSEWHERE = later("That game is open in another window.")
    REPLAY_LOST = later("The moves of that game are no longer stored.")


class Standing(NamedTuple):
    """How a result compares with the earlier ones of its mode."""

    is_best: bool = False
    unranked: Unranked | None = None
    """What would keep it from being a best, however good it was."""
    best: Finished | None = None
    """Before this game."""
    place: int | None = None
    """From 1, if it counts toward a best."""
    counted: int = 0
    """How many games do, with this one."""
    recent: tuple[Finished, ...] = ()
    """The latest of the earlier ones that do, newest first."""
    streak: int = 0
    """Wins in a row, after this game."""
    daily_streak: int | None = None
    """After this game, if it is a daily puzzle."""
    previewed: bool = False
    """It is a daily puzzle whose deal was seen before, so it extends no streak."""
    on_server: tuple[int, int] | None = None
    """Its rank among a server's players, and how many have one."""


def standing_of(db: Connection, save: Save, result: Result) -> Standing:
    record = save.record
    mode = (record.game, result.mode)
    unranked = fairness.why_unranked(db, save)
    place = None if unranked or result.rank is None else queries.as_good(db, *mode, result.rank) + 1
    standing = Standing(
        is_best=place == 1,
        unranked=unranked,
        best=queries.best(db, *mode),
        place=place,
        counted=queries.as_good(db, *mode, inf) + (place is not None),
        recent=tuple(reversed(queries.progress(db, *mode, RECENT))),
        streak=games.tally(db, *mode).after(result.won, record.assisted).streak,
    )
    if not record.daily:
        return standing
    first = games.first_attempt(db, record.game, record.daily)
    is_first = first is None or first.identity == record.identity
    done = bool(first and first.daily_done) or fairness.completes_daily(db, save._replace(result=result))
    today = max(record.daily, date_at(save.moment.wall))
    return standing._replace(
        daily_streak=queries.daily_streak(db, record.game, today, (record.daily, done) if is_first else None),
        previewed=is_first and not done and fairness.was_seen(db, record),
    )
