"""A server's leaderboards: one SQLite file that every player's process writes its own results to."""

import hmac
import json
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from math import inf
from pathlib import Path
from sqlite3 import Connection
from threading import Lock
from typing import Any, NamedTuple

from engines.catalog import GAMES, game_called
from engines.errors import InputError
from engines.record import Record, Result
from tui.launch import Host
from tui.locale import tr
from tui.storage import backup
from tui.storage.errors import TROUBLES, DamagedError, check_structure, decoding, is_busy, is_damage
from tui.storage.files import PATIENCE, connect, connect_to_read, set_aside
from tui.storage.hold import alone
from tui.storage.queries import with_time
from tui.storage.rows import compact, figures_in, time_in
from tui.storage.shelf import Shelf, packed

FILE_NAME = "leaderboard.sqlite3"
PLACES = 100
"""Players kept on each board."""
DAYS_KEPT = 7
BACKUP_EVERY = 60
"""Seconds, at the least."""
DAILY = "daily "
"""What a daily board's name starts with; the date follows."""
RACE = "race "
"""Each race is kept as a board of its own, for the weekly table. One who did not finish has no figures."""
PASSING = f"(board LIKE '{DAILY}%' OR board LIKE '{RACE}%')"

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
    OR {PASSING} AND finished_at < :finished_at - {DAYS_KEPT} * 86400
)"""


class Place(NamedTuple):
    """A row."""

    game: str
    board: str
    player: str
    name: str
    rank: float
    finished_at: float
    figures: str


class Leader(NamedTuple):
    name: str
    tag: str
    """Tells apart players of one name. The server's secret goes into it, so no key can be bred to match."""
    is_me: bool
    finished_at: float
    figures: dict[str, int | float]
    record_key: str
    """For `Leaderboard.record`."""


class Runner(NamedTuple):
    player: str
    name: str
    seconds: float | None
    """None for one who did not finish."""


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
        self._path = host.leaderboard
        self._backup = self._path.with_stem(f"{self._path.stem}-backup")
        self._on_problem = on_problem
        self.on_posted: Callable[[], None] = lambda: None
        """Called once a result has been entered, perhaps on another thread."""
        self._shelf = Shelf(host.shelf)
        self._offers: list[tuple[Place, bytes]] = []
        self._posting = Lock()
        self._complained = False

    def offer(self, record: Record, result: Result, finished_at: float) -> None:
        """Queue an unassisted first attempt for `post`, if it ranks anywhere."""
        host = self._host
        if host.player and (board := board_for(record, result, finished_at, host.salt)):
            figures = compact(
                with_time(record.game, result.mode, result.figures, record.elapsed, record.paused)
            )
            assert result.rank is not None
            place = Place(record.game, board, host.player, host.name, result.rank, finished_at, figures)
            self._offers.append((place, packed(record)))

    def post(self) -> None:
        with self._posting:
            if not (offers := self._offers[:]):
                return
            places = [place for place, _ in offers]
            if self._use(lambda db: _enter(db, places)):  # Otherwise the offers wait for the next save.
                del self._offers[: len(offers)]
                for place, blob in offers:
                    self._shelve(place, blob)
                self.on_posted()
                self._back_up()

    def _shelve(self, place: Place, blob: bytes) -> None:
        """A board keeps the records of its places, and no others."""
        keys, section = set(map(_record_key, self._board(place.game, place.board))), "/".join(place[:2])
        if _record_key(place) in keys:
            lasting = DAYS_KEPT * 86400 if place.board.startswith(DAILY) else inf
            self._shelf.put(_record_key(place), section, blob, place.finished_at, lasting)
            self._shelf.keep_only(section, keys)

    def enter_race(self, game: str, number: int, runners: Sequence[Runner], finished_at: float) -> None:
        """In the order of their places. It counts only if at least two have keys, and one finished."""
        if len(runners) < 2 or runners[0].seconds is None:
            return
        board = f"{RACE}{finished_at:.0f}-{number}"
        places = [
            Place(game, board, player, name, rank, finished_at, compact({"seconds": took} if took else {}))
            for rank, (player, name, took) in enumerate(runners, 1)
        ]
        with self._posting:
            if self._use(lambda db: _enter(db, places)):
                self._back_up()

    def rank_of(self, record: Record, result: Result, now: float) -> tuple[int, int] | None:
        """Where a result that counts stands among the other players', and out of how many."""
        me = self._host.player
        if not (
            me and result.rank is not None and (board := board_for(record, result, now, self._host.salt))
        ):
            return None
        others = [place.rank for place in self._board(record.game, board) if place.player != me]
        ahead = sum(rank <= result.rank for rank in others)
        return (ahead + 1, len(others) + 1) if ahead < PLACES else None

    def record(self, leader: Leader) -> Record | None:
        """None if it is not kept."""
        return self._shelf.get(leader.record_key, time.time())

    def of_the_week(self) -> list[Place]:
        self.post()
        return self._places(f"WHERE {PASSING}")

    def presets(self) -> list[tuple[str, str]]:
        """Each game and mode that has a board."""
        self.post()
        boards = self._places(f"WHERE NOT {PASSING} GROUP BY game, board")
        return [(place.game, place.board) for place in boards]

    def leaders(self, game: str, board: str) -> list[Leader]:
        self.post()
        return [
            Leader(
                place.name,
                self.tag(place.player),
                place.player == self._host.player,
                place.finished_at,
                json.loads(place.figures),
                _record_key(place),
            )
            for place in self._board(game, board)
        ]

    def tag(self, player: str) -> str:
        return hmac.digest(self._host.salt.encode(), f"player/{player}".encode(), "sha256")[:3].hex()

    def _board(self, game: str, board: str) -> list[Place]:
        return self._places("WHERE game = ? AND board = ? ORDER BY rank, finished_at", game, board)

    def _places(self, clause: str, *values: str) -> list[Place]:
        found: list[Place] = []
        self._use(lambda db: found.extend(_read(db, clause, *values)))
        return found

    def _use(self, task: Callable[[Connection], object], may_mend: bool = True) -> bool:
        """Run the task, once more after mending the file if need be, and say whether it was done."""
        try:
            with closing(connect(self._path, wait=PATIENCE)) as db, db:
                db.execute(TABLE)
                task(db)
            return True
        except TROUBLES as error:
            trouble: Exception = error
        if may_mend and is_damage(trouble):
            return self._mend() and self._use(task, may_mend=False)
        self._complain(trouble)
        return False

    def _back_up(self) -> None:
        with suppress(OSError):
            if self._backup.exists() and backup.age(self._backup) < BACKUP_EVERY:
                return
        if not backup.copy_if_sound(self._path, self._backup, _check):
            self._mend()

    def _mend(self) -> bool:
        try:
            with alone(self._path.parent, "mending"):
                if backup.is_damaged(self._path, _check):  # Another player may have mended it since.
                    self._rebuild(set_aside(self._path, "damaged-leaderboard"))
        except TROUBLES as error:
            self._complain(error)
            return False
        return True

    def _rebuild(self, aside: Path) -> None:
        read, spare = _salvaged(aside), _salvaged(self._backup) if self._backup.exists() else {}
        places = list((spare | read).values())
        with closing(connect(self._path, wait=PATIENCE)) as db, db:
            db.execute(TABLE)
            _enter(db, places)
        _log(
            f"the leaderboard was damaged, and is kept as {aside}; "
            f"{len(read)} places were read from it, and {len(places) - len(read)} more from its backup"
        )

    def _complain(self, error: Exception) -> None:
        if not (self._complained or is_busy(error)):
            self._complained = True
            _log(f"the leaderboard {self._path} is out of order: {error}")
            self._on_problem(
                tr("The server's leaderboards are out of order. Your own records are not affected.")
            )


def read_places(path: Path) -> list[Place]:
    """All of them, for a command. It creates and mends nothing."""
    try:
        if not path.exists() or not path.stat().st_size:
            return []
        with closing(connect_to_read(path, PATIENCE)) as db:
            return _read(db)
    except TROUBLES as error:
        if is_damage(error):
            message = tr(
                "can't read {path}: it is damaged; the server mends it when it is next used", path=path
            )
            raise InputError(message) from None
        raise InputError(tr("can't read {path}: {cause}", path=path, cause=error)) from None


def _enter(db: Connection, places: Sequence[Place]) -> None:
    rows = [place._asdict() | {"places": PLACES} for place in places]
    db.execute("BEGIN IMMEDIATE")
    db.executemany(ENTER, rows)
    db.executemany(TRIM, rows)


def _record_key(place: Place) -> str:
    return "/".join((*place[:3], repr(float(place.finished_at))))


def _log(line: str) -> None:
    """A player's process has the server's log as its own stderr. Textual has replaced `sys.stderr`."""
    with suppress(OSError):
        print(time.strftime("%Y-%m-%d %H:%M:%S"), line, file=sys.__stderr__, flush=True)


@decoding()
def _place(values: Sequence[Any]) -> Place:
    """A row, if it makes sense."""
    place = Place(*values)
    texts = (place.board, place.player, place.name)
    if place.game not in GAMES or not all(isinstance(text, str) for text in texts):
        raise DamagedError
    figures_in(place.figures)
    return place._replace(rank=float(place.rank), finished_at=time_in(place.finished_at))


def _read(db: Connection, clause: str = "", *values: str) -> list[Place]:
    return [
        _place(row)
        for row in db.execute(f"SELECT {', '.join(Place._fields)} FROM places {clause}", values).fetchall()
    ]


def _check(db: Connection) -> None:
    check_structure(db)
    _read(db)


def _salvaged(path: Path) -> dict[tuple[str, ...], Place]:
    from tui.storage import wreck

    places = {}
    for _, values in wreck.rows_in(wreck.contents(path)):
        with suppress(DamagedError):
            places[values[:3]] = _place(values)
    return places
