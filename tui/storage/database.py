"""The store's file, and what is done when it can't be used. The game always goes on."""

import json
import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from sqlite3 import Connection

from engines.errors import InputError
from tui.storage.schema import MIGRATIONS, DamagedError, NewerFormatError, migrate, version

FILE_NAME = "store.sqlite3"
BUSY_WAIT = 0.2
"""Seconds that one statement waits for another copy of the app."""
PATIENCE = 3.0
"""Seconds for which a locked store is tried again before the player is told."""

UNDECODABLE = (DamagedError, json.JSONDecodeError, UnicodeDecodeError, zlib.error)
TROUBLES = (sqlite3.Error, OSError, NewerFormatError, ValueError, TypeError, *UNDECODABLE)
"""What using the file can raise, whatever is in it."""


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_busy(error: Exception) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def is_damage(error: Exception) -> bool:
    # SQLITE_ERROR is a missing table or column, since the statements are fixed.
    codes = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return _code(error) in codes or isinstance(error, UNDECODABLE)


def connect(path: Path | None, options: str = "", wait: float = BUSY_WAIT) -> Connection:
    name = f"{path.absolute().as_uri()}?{options}" if path else ":memory:"
    db = sqlite3.connect(name, wait, isolation_level=None, check_same_thread=False, uri=True)
    db.execute("PRAGMA foreign_keys = ON")
    return db


def connect_to_read(path: Path) -> Connection:
    """A connection that changes nothing, and needs no right to write in the folder."""
    if Path(f"{path}-wal").exists():
        return connect(path, "mode=ro")
    return connect(path, "mode=rw" if os.access(path.parent, os.W_OK) else "immutable=1")


@contextmanager
def reading(home: Path) -> Iterator[Connection]:
    """One snapshot of the store, for a command. It creates and mends nothing; no store is an empty one."""
    path = home / FILE_NAME
    try:
        with closing(connect_to_read(path) if path.exists() else connect(None)) as db:
            db.execute(f"PRAGMA busy_timeout = {PATIENCE * 1000:.0f}")
            if version(db) == len(MIGRATIONS):
                db.execute("BEGIN")
                yield db
            else:
                with closing(connect(None)) as copy:
                    db.backup(copy)
                    migrate(copy)
                    yield copy
    except NewerFormatError:
        raise InputError(f"{path} is from a newer version of puzzle-tui") from None
    except (sqlite3.Error, PermissionError, *UNDECODABLE) as error:
        cause = "it is damaged" if is_damage(error) else error
        raise InputError(f"can't read {path}: {cause}") from None


def use_log(db: Connection) -> None:
    """Commit by appending to a log: a killed process loses no commit, and no commit waits for the disk."""
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = NORMAL")
    db.execute("PRAGMA wal_autocheckpoint = 250")
    db.execute("PRAGMA journal_size_limit = 1048576")


class Database:
    """Holds a connection that works: to the file, else read-only to the file, else to memory."""

    def __init__(self, home: Path | None, quota: int | None, tell: Callable[[str], None]) -> None:
        self._path = home / FILE_NAME if home else None
        self._quota = quota
        self._tell = tell
        self._opened: os.stat_result | None = None
        self._busy_since: float | None = None
        self._told: set[str] = set()
        self.db = self._open()

    def succeeded(self) -> None:
        self._busy_since = None

    def failed(self, error: Exception) -> bool:
        """Deal with one of `TROUBLES`, and say whether that has brought a new connection."""
        if self._path and (is_damage(error) or isinstance(error, NewerFormatError)):
            self.db.close()
            self.db = self._open(damaged=is_damage(error))
            return True
        if not self._worth_waiting(error):
            self._not_saving(error)
        return False

    def _worth_waiting(self, error: Exception) -> bool:
        if not is_busy(error):
            return False
        self._busy_since = self._busy_since or time.monotonic()
        return time.monotonic() - self._busy_since < PATIENCE

    def _open(self, damaged: bool = False) -> Connection:
        while self._path:
            try:
                if damaged:
                    self._set_aside(self._path)
                return self._open_file(self._path)
            except TROUBLES as error:
                if is_damage(error) and not damaged:
                    damaged = True
                elif self._worth_waiting(error):
                    time.sleep(0.01)
                else:
                    self._not_saving(error)
                    with suppress(*TROUBLES):
                        if self._path.exists() and version(db := connect_to_read(self._path)) == len(
                            MIGRATIONS
                        ):
                            return db
                    self._path = None
        migrate(db := connect(None))
        return db

    def _open_file(self, path: Path) -> Connection:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.exists():
            self._opened = path.stat()
            with closing(connect_to_read(path)) as db:
                version(db)
        db = connect(path)
        try:
            self._opened = path.stat()
            use_log(db)
            migrate(db)
            db.execute("PRAGMA cache_size = -512")
            if self._quota is not None:
                (page_size,) = db.execute("PRAGMA page_size").fetchone()
                db.execute(f"PRAGMA max_page_count = {max(1, self._quota // page_size)}")
        except BaseException:
            db.close()
            raise
        return db

    def _set_aside(self, path: Path) -> None:
        if not (self._opened and path.exists() and os.path.samestat(self._opened, path.stat())):
            return  # Another copy has already done it, and this file is the new store.
        names = (path.with_name(f"damaged-{number}.sqlite3") for number in count(1))
        aside = next(name for name in names if not name.exists())
        for suffix in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
        kept = f"as {aside}" if self._quota is None else "on the server"
        self._tell_once(
            "damage", f"Your saved games were damaged, so saving starts afresh. They are kept {kept}."
        )

    def _not_saving(self, error: Exception) -> None:
        self._tell_once("not saving", f"Nothing is being saved: {self._cause(error)}. You can still play.")

    def _cause(self, error: Exception) -> str:
        if isinstance(error, NewerFormatError):
            return "your saved games are from a newer version of puzzle-tui, and are left untouched"
        if is_busy(error):
            return "another program has locked your saved games"
        if self._quota is not None:  # A server's paths and errors are not for its players.
            full = _code(error) == sqlite3.SQLITE_FULL
            return "your space on this server is full" if full else "the server can't write your games"
        if _code(error) == sqlite3.SQLITE_FULL:
            return "the disk is full"
        folder = self._path.parent if self._path else "memory"
        return f"can't write to {folder} ({getattr(error, 'strerror', None) or error})"

    def _tell_once(self, trouble: str, sentence: str) -> None:
        if trouble not in self._told:
            self._told.add(trouble)
            self._tell(sentence)
