"""One mode's games as Records lists and plots them: narrowed down, in any order, a page at a time."""

from sqlite3 import Connection
from typing import NamedTuple

from tui.figures import TIME
from tui.storage import games, queries
from tui.storage.queries import Finished
from tui.storage.rows import IMPORTED
from tui.storage.schema import figure_sql

WHEN, RESULT, RANK = "when", "result", "rank"
"""The orders that are no figure's key."""


class Selection(NamedTuple):
    game: str
    mode: str
    mark: str = ""
    """Only the games that have this among their figures."""
    ranked: bool = False
    """Only those that count toward a best, or would if they weren't imported."""


def _where(chosen: Selection) -> str:
    tests = ["results.game = :game", "mode = :mode"]
    tests += [f"{figure_sql(chosen.mark)} IS NOT NULL"] if chosen.mark else []
    tests += ["rank IS NOT NULL"] if chosen.ranked else []
    return "WHERE " + " AND ".join(tests)


def _when(chosen: Selection) -> str:
    """Imports come in any order, so they go by their dates. Our own go by their turn, whatever the clock."""
    return (
        "(SELECT played_at FROM games WHERE id = results.id)"
        if chosen.mode.startswith(IMPORTED)
        else "number"
    )


def _value(chosen: Selection, order: str) -> str:
    if order == TIME.key:
        time = "elapsed + paused" if queries.ranks_by_time(chosen.game, chosen.mode) else "elapsed"
        return f"(SELECT {time} FROM games WHERE id = results.id)"
    others = {WHEN: _when(chosen), RESULT: "2 * won + (rank IS NOT NULL)", RANK: "rank"}
    return others.get(order) or figure_sql(order)


def count(db: Connection, chosen: Selection) -> int:
    if not (chosen.mark or chosen.ranked):
        tally = games.tally(db, chosen.game, chosen.mode)
        return tally.played + tally.assisted
    return int(db.execute(f"SELECT count(*) FROM results {_where(chosen)}", chosen._asdict()).fetchone()[0])


def listed(
    db: Connection, chosen: Selection, order: str, descending: bool, most: int, first: int = 0
) -> list[Finished]:
    """Ties go the same way as the order, which lets an index serve it."""
    way = "DESC" if descending else "ASC"
    query = f"""SELECT number FROM results {_where(chosen)}
    ORDER BY {_value(chosen, order)} {way}, number {way} LIMIT {most} OFFSET {first}"""
    return queries.numbered(db, [number for (number,) in db.execute(query, chosen._asdict())])


def top(db: Connection, chosen: Selection, order: str = RANK) -> Finished | None:
    """The best by rank, or the one with the highest such figure."""
    return next(iter(listed(db, chosen._replace(ranked=True), order, order != RANK, 1)), None)


def latest(db: Connection, chosen: Selection, most: int) -> list[tuple[Finished, bool]]:
    """Of the ranked games, oldest first. Each says whether it was the best so far when it was played."""
    chosen = chosen._replace(ranked=True)
    where, when, values = _where(chosen), _when(chosen), chosen._asdict()
    newest = (
        f"SELECT number, rank, {when} FROM results {where} ORDER BY {when} DESC, number DESC LIMIT {most}"
    )
    found = db.execute(newest, values).fetchall()[::-1]
    if not found:
        return []
    earlier = f"SELECT rank FROM results {where} AND +{when} < :since ORDER BY rank LIMIT 1"
    ranks = [rank for (rank,) in db.execute(earlier, values | {"since": found[0][2]})]
    lowest, were_best = min(ranks, default=float("inf")), []
    for _, rank, _ in found:
        were_best.append(rank < lowest)
        lowest = min(lowest, rank)
    return list(zip(queries.numbered(db, [number for number, _, _ in found]), were_best, strict=True))
