"""The store's file, and what is done when it can't be used. The game always goes on."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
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

TROUBLES = (sqlite3.Error, OSError, UnicodeDecodeError, NewerFormatError, DamagedError)
"""What using the file can raise, whatever is in it."""


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_busy(error: Exception) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def is_damage(error: Exception) -> bool:
    # The statements are fixed, so a missing table or column is the file's fault.
    return (
        isinstance(error, DamagedError | UnicodeDecodeError)
        or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or any(
            words in str(error) for words in ("no such table", "no such column", "unsupported file format")
        )
    )


def connect(path: Path | None, options: str = "", wait: float = BUSY_WAIT) -> Connection:
    name = f"{path.absolute().as_uri()}?{options}" if path else ":memory:"
    db = sqlite3.connect(name, timeout=wait, isolation_level=None, check_same_thread=False, uri=True)
    db.execute("PRAGMA foreign_keys = ON")
    return db


def _is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def _connect_to_read(path: Path, can_write: bool) -> Connection:
    """A connection that leaves the file as it is, and nothing new beside it."""
    log = Path(f"{path}-wal")
    with suppress(FileNotFoundError):
        if log.stat().st_size:
            return connect(path, "mode=ro")  # Any other would fold the log into the file as it closed.
    return connect(path, "mode=rw" if can_write else "immutable=1")


@contextmanager
def reading(home: Path) -> Iterator[Connection]:
    """One snapshot of the store, for a command. It creates and mends nothing; no store is an empty one."""
    path = home / FILE_NAME
    try:
        with closing(_connect_to_read(path, _is_writable(path)) if path.exists() else connect(None)) as db:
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
    except (sqlite3.Error, PermissionError, DamagedError) as error:
        cause = "it is damaged" if is_damage(error) else error
        raise InputError(f"can't read {path}: {cause}") from None


def _open_as_it_stands(path: Path) -> Connection | None:
    with suppress(*TROUBLES), ExitStack() as unless_usable:
        if path.exists():
            db = unless_usable.enter_context(closing(_connect_to_read(path, can_write=False)))
            db.execute("PRAGMA query_only = ON")
            if version(db) == len(MIGRATIONS):
                unless_usable.pop_all()
                return db
    return None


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

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction. Another copy may have set the file aside since the last one, or migrated it."""
        with self.db as db:
            db.execute("BEGIN IMMEDIATE")
            if self._path and not self._is_in_place(self._path):
                raise DamagedError
            version(db)
            yield db

    @property
    def is_failing(self) -> bool:
        return "not saving" in self._told

    def succeeded(self) -> None:
        self._busy_since = None

    def failed(self, error: Exception) -> None:
        """Deal with one of `TROUBLES`. The connection may be a new one afterwards."""
        if self._path and (is_damage(error) or isinstance(error, NewerFormatError)):
            self.db.close()
            self.db = self._open(damaged=is_damage(error))
        elif not self._worth_waiting(error):
            self._not_saving(error)

    def _worth_waiting(self, error: Exception) -> bool:
        if not is_busy(error):
            return False
        self._busy_since = self._busy_since or time.monotonic()
        return time.monotonic() - self._busy_since < PATIENCE

    def _open(self, damaged: bool = False) -> Connection:
        while path := self._path:
            try:
                if damaged:
                    self._set_aside(path)
                return self._open_file(path)
            except TROUBLES as error:
                if is_damage(error) and not damaged:
                    damaged = True
                elif self._worth_waiting(error):
                    time.sleep(0.01)
                else:
                    self._not_saving(error)
                    self._path = None
                    if not isinstance(error, NewerFormatError) and (db := _open_as_it_stands(path)):
                        return db
        migrate(db := connect(None))
        return db

    def _open_file(self, path: Path) -> Connection:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.exists():
            self._opened = path.stat()
            if not _is_writable(path):
                raise PermissionError("it is read-only")
            with closing(_connect_to_read(path, can_write=True)) as db:
                version(db)
        db = connect(path)
        try:
            self._opened = path.stat()
            # Commit by appending to a log: a killed process loses no commit, and none waits for the disk.
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = NORMAL")
            db.execute("PRAGMA wal_autocheckpoint = 250")
            db.execute("PRAGMA journal_size_limit = 1048576")
            migrate(db)
            db.execute("PRAGMA cache_size = -512")
            if self._quota is not None:
                (page_size,) = db.execute("PRAGMA page_size").fetchone()
                db.execute(f"PRAGMA max_page_count = {max(1, self._quota // page_size)}")
        except BaseException:
            db.close()
            raise
        return db

    def _is_in_place(self, path: Path) -> bool:
        return self._opened is not None and path.exists() and os.path.samestat(self._opened, path.stat())

    def _set_aside(self, path: Path) -> None:
        if not self._is_in_place(path):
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
