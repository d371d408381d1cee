"""A server's leaderboards: one SQLite file that every player's process writes its own results to."""

import hmac
import json
from collections.abc import Callable
from contextlib import closing
from sqlite3 import Connection
from threading import Lock
from typing import Any, NamedTuple

from engines.catalog import game_called
from engines.record import Record, Result
from tui.launch import Host
from tui.storage.errors import TROUBLES, is_busy
from tui.storage.files import PATIENCE, connect
from tui.storage.queries import with_time
from tui.storage.rows import compact

PLACES = 100
"""Players kept on each board."""
DAYS_KEPT = 7
DAILY = "daily "
"""What a daily board's name starts with; the date follows."""

TABLE = """CREATE TABLE IF NOT EXISTS places (
    game TEXT NOT NULL,
    board TEXT NOT NULL,
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    rank REAL NOT NULL,
    finished_at REAL NOT NULL,
    figures TEXT NOT NULL,
    PRIMARY KEY (game, board, player)
) WITHOUT ROWID"""
# A better result takes a player's place, except on a daily board, where the first one stands.
ENTER = f"""INSERT INTO places VALUES (:game, :board, :player, :name, :rank, :finished_at, :figures)
ON CONFLICT (game, board, player) DO UPDATE
SET (name, rank, finished_at, figures) = (:name, :rank, :finished_at, :figures)
WHERE :rank < rank AND board NOT LIKE '{DAILY}%'"""
TRIM = f"""DELETE FROM places WHERE game = :game AND (
    board = :board AND player NOT IN (
        SELECT player FROM places WHERE game = :game AND board = :board
        ORDER BY rank, finished_at LIMIT :places
    )
    OR board LIKE '{DAILY}%' AND finished_at < :finished_at - {DAYS_KEPT} * 86400
)"""


class Leader(NamedTuple):
    name: str
    tag: str
    """Tells apart players of one name. The server's secret goes into it, so no key can be bred to match."""
    is_me: bool
    finished_at: float
    figures: dict[str, int | float]


def board_for(record: Record, result: Result, finished_at: float, salt: str) -> str | None:
    """The board that a game ranks on: a daily's if it ended on its own day, or a preset's."""
    from engines.daily import daily_record, date_at

    if record.known_deal:
        return None
    game = game_called(record.game)
    if record.daily:
        puzzle = daily_record(record.game, date_at(finished_at), salt)
        same = puzzle.seed == record.seed and game.settings_of(puzzle) == game.settings_of(record)
        return DAILY + record.daily if same else None
    return result.mode if game.is_preset(game.settings_of(record)) else None


class Leaderboard:
    """The file is opened for each use, so an idle player holds no descriptor and no lock."""

    def __init__(self, host: Host, on_problem: Callable[[str], None]) -> None:
        self._host = host
        self._on_problem = on_problem
        self._offers: list[dict[str, object]] = []
        self._posting = Lock()
        self._complained = False

    def offer(self, record: Record, result: Result, finished_at: float) -> None:
        """Queue an unassisted first attempt for `post`, if it ranks anywhere."""
        host = self._host
        if host.player and (board := board_for(record, result, finished_at, host.salt)):
            figures = compact(
                with_time(record.game, result.mode, result.figures, record.elapsed, record.paused)
            )
            who = {"player": host.player, "name": host.name}
            what = {"game": record.game, "board": board, "rank": result.rank, "figures": figures}
            self._offers.append({**who, **what, "finished_at": finished_at})

    def post(self) -> None:
        with self._posting:
            if not (offers := self._offers[:]):
                return
            try:
                with closing(self._connect()) as db, db:
                    db.execute("BEGIN IMMEDIATE")
                    db.executemany(ENTER, offers)
                    db.executemany(TRIM, (offer | {"places": PLACES} for offer in offers))
            except TROUBLES as error:
                if is_busy(error):
                    return  # The offers wait for the next save.
                self._complain()
            del self._offers[: len(offers)]

    def presets(self) -> list[tuple[str, str]]:
        """Each game and mode that has a board."""
        return self._rows(f"SELECT DISTINCT game, board FROM places WHERE board NOT LIKE '{DAILY}%'")

    def leaders(self, game: str, board: str) -> list[Leader]:
        rows = self._rows(
            """SELECT player, name, finished_at, figures FROM places
            WHERE game = ? AND board = ? ORDER BY rank, finished_at""",
            game,
            board,
        )
        return [
            Leader(name, self._tag(player), player == self._host.player, finished_at, json.loads(figures))
            for player, name, finished_at, figures in rows
        ]

    def _tag(self, player: str) -> str:
        return hmac.digest(self._host.salt.encode(), f"player/{player}".encode(), "sha256")[:3].hex()

    def _connect(self) -> Connection:
        db = connect(self._host.leaderboard, wait=PATIENCE)
        db.execute(TABLE)
        return db

    def _rows(self, query: str, *values: str) -> list[Any]:
        self.post()
        try:
            with closing(self._connect()) as db:
                return db.execute(query, values).fetchall()
        except TROUBLES:
            self._complain()
            return []

    def _complain(self) -> None:
        if not self._complained:
            self._complained = True
            self._on_problem("The server's leaderboards are out of order. Your own records are not affected.")
