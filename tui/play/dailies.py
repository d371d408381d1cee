"""Today's daily puzzles, as this player has them."""

import time
from enum import Enum, auto

from engines.daily import daily_record, date_at
from engines.record import Record
from tui.storage.standing import Unavailable
from tui.storage.store import Store


class Progress(Enum):
    WAITING = auto()
    DONE = auto()
    FAILED = auto()


def of_today(store: Store, game: str) -> Record | Unavailable:
    """The first attempt, finished or not, or else the puzzle."""
    today = date_at(time.time())
    return store.daily(game, today) or daily_record(game, today, store.host.salt if store.host else "")


def progress(store: Store, game: str) -> Progress:
    today = date_at(time.time())
    standing = store.daily_standing(game, today)
    if today in standing.completed:
        return Progress.DONE
    return Progress.FAILED if today in standing.attempts else Progress.WAITING
