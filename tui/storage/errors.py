"""What using a file can raise, and which kind of trouble each error stands for."""

import errno
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager


class NewerFormatError(Exception):
    """The file was written by a later version of the program."""


class DamagedError(Exception):
    """SQLite can read the file, but it doesn't hold what a store holds."""


class HeldError(Exception):
    """Another copy of the app has that `Hold`."""


TROUBLES = (sqlite3.Error, OSError, UnicodeDecodeError, NewerFormatError, DamagedError, HeldError)
"""What using the file can raise, whatever is in it."""


@contextmanager
def decoding() -> Iterator[None]:
    """A row that doesn't decode is damage."""
    try:
        yield
    except (ValueError, TypeError, LookupError, zlib.error) as error:
        raise DamagedError from error


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_busy(error: Exception) -> bool:
    return isinstance(error, HeldError) or _code(error) == sqlite3.SQLITE_BUSY


def is_read_only(error: Exception) -> bool:
    """The file itself is, by its permissions or by its header."""
    return getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY


def is_full(error: Exception) -> bool:
    return _code(error) == sqlite3.SQLITE_FULL or getattr(error, "errno", None) == errno.ENOSPC


def is_damage(error: Exception) -> bool:
    """The statements are fixed, so one that SQLite rejects, as for a missing table, is the file's fault."""
    return (
        isinstance(error, DamagedError | UnicodeDecodeError | sqlite3.IntegrityError)
        or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
        or "Could not decode" in str(error)
    )


def check_structure(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise DamagedError
