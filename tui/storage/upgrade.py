"""The part of a migration that SQL can't do."""

import json
from sqlite3 import Connection

from engines.catalog import GAMES, game_called
from tui.storage import fairness, games, parts, replays, rows
from tui.storage.errors import DamagedError, decoding
from tui.storage.rows import GameRow, ResultRow, Tally


@decoding()
def fill_version_2(db: Connection) -> None:
    """Give each game its identity, turn, daily mark and parts, and seal the rows."""
    # The identity comes from the stamp, so that two copies of one file agree on it.
    db.create_function("identity_of", 1, lambda stamp: int.from_bytes(stamp) >> 1)
    db.create_function("seal_of", -1, lambda *values: rows.seal(values))
    db.execute("UPDATE games SET identity = identity_of(stamp)")
    waiting = db.execute("SELECT id FROM games WHERE NOT finished ORDER BY played_at, id").fetchall()
    db.executemany("UPDATE games SET turn = ? WHERE id = ?", ((n, id) for n, (id,) in enumerate(waiting, 1)))
    columns = ", ".join(f"games.{name}" for name in GameRow._fields)
    finished = f"SELECT {columns}, won, figures FROM results JOIN games USING (id)"
    for *stored, won, figures in db.execute(f"{finished} WHERE daily IS NOT NULL").fetchall():
        if (row := GameRow(*stored)).game not in GAMES:
            raise DamagedError
        if fairness.ended_completed(row, won, json.loads(figures)):
            db.execute("UPDATE games SET daily_done = 1 WHERE id = ?", (row.id,))
    played = {game for (game,) in db.execute("SELECT game FROM tallies")}
    for game in (game for game in GAMES if game in played and game_called(game).has_parts):
        for *stored, _, _ in db.execute(
            f"{finished} WHERE games.game = ? ORDER BY number", (game,)
        ).fetchall():
            row = GameRow(*stored)
            record = replays.whole(row, replays.read(db, row.id))
            if result := record and games.result_by_replay(record):
                parts.add(db, row.id, game, result.parts)
    for kind in (GameRow, ResultRow, Tally):
        db.execute(f"UPDATE {rows.TABLES[kind]} SET seal = seal_of({', '.join(kind._fields)})")
