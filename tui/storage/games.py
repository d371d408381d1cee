"""Records to rows and back.

A game in progress gains one short run of moves at each save. A finished game has a single run.
"""

import json
import os
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from operator import sub
from sqlite3 import Connection
from typing import Any

from engines.record import Move, Moves, Record, Result
from tui.storage.draft import Place
from tui.storage.schema import DamagedError, decoding


@dataclass(frozen=True)
class Update:
    """One save. The record's own moves are not read: `moves` takes their place from number `first` on."""

    record: Record
    played_at: float
    first: int
    moves: Iterable[Move]
    with_deal: bool
    result: Result | None


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def pack(value: object) -> bytes:
    """Compressed JSON. Its checksum keeps a damaged game or preference from reaching the app."""
    return zlib.compress(compact(value).encode())


def unpack(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))


def _pack_run(moves: Iterable[Move]) -> bytes:
    """The gaps between moves repeat where their times don't, so it is the gaps that are stored."""
    times, actions = [], []
    for at, action in moves:
        times.append(at)
        actions.append(action)
    return pack([list(map(sub, times, [0, *times])), actions])


def is_untouched(db: Connection, place: Place) -> bool:
    """Whether no other copy of the app has written this game since we last did."""
    return bool(
        db.execute("SELECT 1 FROM games WHERE id = ? AND stamp = ?", (place.id, place.stamp)).fetchone()
    )


def write(db: Connection, id: int | None, update: Update) -> tuple[Place, bool]:
    """Bring game `id` up to date, or add a game. Also say whether it has finished as one that `counts`."""
    record, stamp = update.record, os.urandom(8)
    state = (record.elapsed, record.assisted, record.known_deal, update.result is not None, update.played_at)
    columns = "elapsed, assisted, known_deal, finished, played_at, stamp"
    if id is None:
        row = (record.game, str(record.seed), record.daily, *state, stamp)
        added = db.execute(
            f"INSERT INTO games (game, seed, daily, {columns}) VALUES (?,?,?,?,?,?,?,?,?)", row
        )
        id = added.lastrowid or 0
    else:
        db.execute(f"UPDATE games SET ({columns}) = (?,?,?,?,?,?) WHERE id = ?", (*state, stamp, id))
    if update.with_deal:
        db.execute("REPLACE INTO deals VALUES (?, ?)", (id, pack([record.settings, record.deal])))
    db.execute("DELETE FROM moves WHERE id = ? AND first >= ?", (id, update.first))
    db.execute("INSERT INTO moves VALUES (?, ?, ?)", (id, update.first, _pack_run(update.moves)))
    if update.result is None:
        return Place(id, stamp), False
    counted = counts(db, id, record, update.result)
    _add_result(db, id, record, update.result, update.result.rank if counted else None)
    return Place(id, stamp), counted


def _add_result(db: Connection, id: int, record: Record, result: Result, rank: float | None) -> None:
    number = db.execute(
        "INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        (id, record.game, result.mode, result.won, rank, compact(result.figures)),
    ).lastrowid
    if record.assisted:
        change = "assisted = assisted + 1"
    elif result.won:
        change = """played = played + 1, won = won + 1,
            streak = streak + 1, longest_streak = max(longest_streak, streak + 1)"""
    else:
        change = "played = played + 1, streak = 0"
    tally = (number, record.game, result.mode)
    db.execute("INSERT OR IGNORE INTO tallies (latest, game, mode) VALUES (?, ?, ?)", tally)
    db.execute(f"UPDATE tallies SET latest = ?, {change} WHERE game = ? AND mode = ?", tally)


def counts(db: Connection, id: int | None, record: Record, result: Result) -> bool:
    """Whether the game can be a best: unassisted, and the only attempt at its seed so far, in any mode.

    An unfinished attempt counts as one, or a second window could be used to scout the deal.
    """
    from_a_file = record.known_deal and record.seed == 0
    if record.assisted or from_a_file or result.rank is None:
        return False
    other_attempt = "SELECT 1 FROM games WHERE seed = ? AND game = ? AND id IS NOT ?"
    return db.execute(other_attempt, (str(record.seed), record.game, id)).fetchone() is None


def beats_best(db: Connection, place: Place | None, record: Record, result: Result) -> bool:
    id = place.id if place and is_untouched(db, place) else None
    as_good = "SELECT 1 FROM results WHERE game = ? AND mode = ? AND rank <= ?"
    return (
        counts(db, id, record, result)
        and db.execute(as_good, (record.game, result.mode, result.rank)).fetchone() is None
    )


@decoding()
def read(db: Connection, id: int | None, *, with_moves: bool = True) -> tuple[Record, Place | None] | None:
    """The game, and its place if it can still be written to."""
    row = db.execute(
        """SELECT game, seed, deal, elapsed, assisted, known_deal, daily, finished, stamp
        FROM games JOIN deals USING (id) WHERE id = ?""",
        (id,),
    ).fetchone()
    if id is None or row is None:
        return None
    game, seed, deal, elapsed, assisted, known_deal, daily, finished, stamp = row
    settings, dealt = unpack(deal)
    record = Record(game, settings, int(seed), dealt, elapsed=elapsed, daily=daily)
    record.assisted, record.known_deal = bool(assisted), bool(known_deal)
    if with_moves:
        record.moves = _read_moves(db, id)
    return record, None if finished else Place(id, stamp)


def _read_moves(db: Connection, id: int) -> Moves:
    moves = Moves()
    for first, run in db.execute("SELECT first, run FROM moves WHERE id = ? ORDER BY first", (id,)):
        if not 0 <= first <= len(moves):
            raise DamagedError
        while len(moves) > first:
            moves.pop()
        gaps, actions = unpack(run)
        for move in map(Move, accumulate(gaps), actions):
            moves.append(move)
    return moves


def latest_unfinished(db: Connection, game: str) -> int | None:
    latest = "SELECT id FROM games WHERE game = ? AND NOT finished ORDER BY played_at DESC, id DESC"
    return next((id for (id,) in db.execute(latest, (game,))), None)


def first_attempt(db: Connection, game: str, date: str) -> int | None:
    first = "SELECT id FROM games WHERE game = ? AND daily = ? ORDER BY id"
    return next((id for (id,) in db.execute(first, (game, date))), None)
