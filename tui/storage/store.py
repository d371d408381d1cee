"""The player's preferences and games. Saving only notes what changed; a thread writes it."""

import json
import time
import weakref
from collections.abc import Callable
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from threading import Event, Lock, RLock, Thread
from typing import Any, TypeVar

from engines.record import Record, Result
from tui.launch import Host
from tui.storage import games
from tui.storage.database import PATIENCE, TROUBLES, Database, is_busy, is_damage
from tui.storage.draft import Draft, Place
from tui.storage.leaderboard import Leaderboard
from tui.storage.schema import decoding

GATHER = 0.05
"""Seconds that the writer lets pass first: the click gets drawn, and a fast game's moves share one write."""
RETRY_WHEN_BUSY, RETRY_WHEN_REFUSED = 0.1, 5.0
"""Seconds before the next attempt, while another copy is writing and at a game that the disk refused."""
MOST_UNWRITTEN = 200
"""Games that wait in memory for a full disk to clear. Past that, the oldest are let go."""

Answer = TypeVar("Answer")


class Store:
    """Nothing here raises. `on_problem` gets one sentence for each trouble, perhaps on another thread."""

    def __init__(
        self, home: Path | None, host: Host | None = None, on_problem: Callable[[str], None] = lambda _: None
    ) -> None:
        self.host = host
        self.leaderboard = Leaderboard(host, on_problem) if host else None
        self._file = Database(home, host.quota if host else None, on_problem)
        self._file_lock = RLock()
        self._lock = Lock()
        """Guards the drafts and what is unwritten. It is never held during I/O."""
        self._drafts: dict[int, Draft | None] = {}
        """By the `id` of each live record. None marks a finished game."""
        self._unwritten: dict[int, Draft] = {}
        self._unwritten_preferences: dict[tuple[str, str], str] = {}
        self._wake, self._closed = Event(), Event()
        self._writer: Thread | None = None
        self._preferences = self.ask(_read_preferences) or {}

    def preferences(self, section: str) -> dict[str, Any]:
        return {name: json.loads(text) for (part, name), text in self._preferences.items() if part == section}

    def remember(self, section: str, **values: Any) -> None:
        texts = {(section, name): games.compact(value) for name, value in values.items()}
        if changed := dict(texts.items() - self._preferences.items()):
            with self._lock:
                self._preferences |= changed
                self._unwritten_preferences |= changed
            self._wake_writer()

    def save(self, record: Record, result: Result | None = None) -> None:
        """Save the game as it stands. With a result it is finished, and later saves are ignored."""
        with self._lock:
            if id(record) not in self._drafts:
                self._track(record, draft := Draft.of(record))
            elif (known := self._drafts[id(record)]) and (known.follow(record) or result):
                draft = known
            else:
                return
            draft.result = result
            if result:
                self._drafts[id(record)] = None
            self._unwritten[id(draft)] = draft
            if len(self._unwritten) > MOST_UNWRITTEN and self._file.is_failing:
                del self._unwritten[min(self._unwritten, key=lambda key: self._unwritten[key].played_at)]
        self._wake_writer()

    def unfinished(self, game: str) -> Record | None:
        """The most recently played unfinished game."""
        return self._load(lambda db: games.latest_unfinished(db, game))

    def daily(self, game: str, date: str) -> Record | None:
        """The first attempt at that date's puzzle, finished or not."""
        return self._load(lambda db: games.first_attempt(db, game, date))

    def load(self, game_id: int) -> Record | None:
        return self._load(lambda _: game_id)

    def is_finished(self, record: Record) -> bool:
        return id(record) in self._drafts and self._drafts[id(record)] is None

    def is_best(self, record: Record, result: Result) -> bool:
        """Whether the game, once saved with this result, will be the best in its mode."""
        draft = self._drafts.get(id(record))
        return bool(self.ask(lambda db: games.beats_best(db, draft.place if draft else None, record, result)))

    def ask(self, question: Callable[[Connection], Answer]) -> Answer | None:
        """Run a query on one snapshot that holds everything saved so far. None if the store fails."""
        with self._file_lock:
            if self._closed.is_set():
                return None
            self._write()
            try:
                with self._file.db as db:
                    db.execute("BEGIN")
                    return question(db)
            except TROUBLES as error:
                self._file.failed(error)
                return None

    def close(self) -> None:
        """Write what is left."""
        with self._file_lock:
            if self._closed.is_set():
                return
            deadline = time.monotonic() + PATIENCE
            self._write(everything=True)  # A failure here may bring a fresh file, so there is a second go.
            while self._write(everything=True) and time.monotonic() < deadline:
                pass
            self._closed.set()
            self._wake.set()
            self._file.db.close()
        if self.leaderboard:
            self.leaderboard.post()

    def _track(self, record: Record, draft: Draft | None) -> None:
        self._drafts[id(record)] = draft
        weakref.finalize(record, self._drafts.pop, id(record))

    def _load(self, find: Callable[[Connection], int | None]) -> Record | None:
        if not (found := self.ask(lambda db: games.read(db, find(db)))):
            return None
        record, place = found
        self._track(record, Draft.of(record, place) if place else None)
        return record

    def _wake_writer(self) -> None:
        if self._writer is None:
            self._writer = Thread(target=self._keep_writing, name="store", daemon=True)
            self._writer.start()
        self._wake.set()

    def _keep_writing(self) -> None:
        delay = None
        while not self._closed.is_set():
            self._wake.wait(delay)
            self._closed.wait(GATHER)
            self._wake.clear()
            busy = self._write()
            if self.leaderboard:
                self.leaderboard.post()
            waiting = self._unwritten or self._unwritten_preferences
            delay = RETRY_WHEN_BUSY if busy else RETRY_WHEN_REFUSED if waiting else None

    def _write(self, everything: bool = False) -> bool:
        """Write what is waiting, and say whether a lock was in the way.

        Each game has a transaction of its own, so one that is too big for the disk holds up no other.
        """
        with self._file_lock:
            if self._closed.is_set():
                return False
            with self._lock:
                now = time.monotonic()
                jobs = [self._write_preferences] if self._unwritten_preferences else []
                due = (draft for draft in self._unwritten.values() if everything or draft.retry_at <= now)
                jobs += [partial(self._write_game, draft) for draft in due]
            for job in jobs:
                try:
                    job()
                    self._file.succeeded()
                except TROUBLES as error:
                    self._file.failed(error)
                    if is_busy(error):
                        return True
            return False

    def _write_preferences(self) -> None:
        with self._lock:
            texts = dict(self._unwritten_preferences)
        with self._file.writing() as db:
            rows = [(*key, games.pack(json.loads(text))) for key, text in texts.items()]
            db.executemany("REPLACE INTO preferences VALUES (?, ?, ?)", rows)
        with self._lock:
            self._unwritten_preferences = dict(self._unwritten_preferences.items() - texts.items())

    def _write_game(self, draft: Draft) -> None:
        try:
            with self._file.writing() as db:
                # If another copy has played on in this game, that row is theirs and ours becomes a new one.
                place = draft.place if draft.place and games.is_untouched(db, draft.place) else None
                if not (update := self._take_update(draft, place)):
                    return
                place, counted = games.write(db, place.id if place else None, update)
        except TROUBLES as error:
            with self._lock:
                draft.moves_written, draft.deal_written = 0, False
                refused = not (is_busy(error) or is_damage(error))
                draft.retry_at = time.monotonic() + RETRY_WHEN_REFUSED if refused else 0
                self._unwritten.setdefault(id(draft), draft)
            raise
        draft.place = place
        if counted and update.result and self.leaderboard:
            self.leaderboard.offer(update.record, update.result, update.played_at)
            self._wake.set()

    def _take_update(self, draft: Draft, place: Place | None) -> games.Update | None:
        """What is to be written. Nothing is, if another copy has taken the game and ours has no new move."""
        with self._lock:
            self._unwritten.pop(id(draft), None)
            record, whole = draft.record, place is None or draft.result is not None
            if draft.place and not place and draft.moves_written == len(record.moves):
                return None
            first = 0 if whole else draft.moves_written
            with_deal = whole or not draft.deal_written
            draft.moves_written, draft.deal_written = len(record.moves), True
            return games.Update(
                record, draft.played_at, first, record.moves.since(first), with_deal, draft.result
            )


@decoding()
def _read_preferences(db: Connection) -> dict[tuple[str, str], str]:
    rows = db.execute("SELECT section, name, value FROM preferences")
    return {(section, name): games.compact(games.unpack(value)) for section, name, value in rows}
