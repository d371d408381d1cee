"""Minesweeper games and positions from small drawings."""

from dataclasses import asdict
from itertools import combinations

from engines.mines.position import COVERED, Position
from engines.mines.settings import Settings
from engines.record import Move, Moves, Record


def game(drawing: str, actions: str = "", start: int | None = None) -> Record:
    """Rows with `*` for a mine. The moves are a second apart, and the first one names the start."""
    rows = drawing.split()
    mines = [cell for cell, mark in enumerate("".join(rows)) if mark == "*"]
    settings = Settings(len(rows[0]), len(rows), len(mines), no_guess=False)
    moves = Moves(Move(1000 * index, action) for index, action in enumerate(actions.split()))
    if start is None:
        start = int(moves[0].action[1:]) if moves else 0
    deal = {"start": [start], "mines": mines}
    return Record("mines", asdict(settings), 0, deal, moves, elapsed=1000 * len(moves))


def seen(drawing: str, mines: int) -> tuple[Position, set[int]]:
    """Rows of digits, `H` for a covered cell and `F` for a flag."""
    rows = drawing.split()
    marks = "".join(rows)
    cells = bytes(int(mark) if mark.isdigit() else COVERED for mark in marks)
    flags = {cell for cell, mark in enumerate(marks) if mark == "F"}
    return Position(len(rows[0]), len(rows), mines, cells), flags


def touching(position: Position, cell: int) -> set[int]:
    y, x = divmod(cell, position.width)
    columns = range(max(x - 1, 0), min(x + 2, position.width))
    rows = range(max(y - 1, 0), min(y + 2, position.height))
    return {row * position.width + column for row in rows for column in columns} - {cell}


def every_layout(position: Position) -> list[set[int]]:
    """By brute force, so only for a few covered cells."""
    covered = [cell for cell, face in enumerate(position.cells) if face == COVERED]
    clues = [(face, touching(position, cell)) for cell, face in enumerate(position.cells) if face != COVERED]
    layouts = map(set, combinations(covered, position.mines))
    return [mines for mines in layouts if all(len(mines & cells) == face for face, cells in clues)]


def turnings(drawing: str) -> list[str]:
    """The drawing in each rotation and mirror image."""
    rows, found = drawing.split(), []
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        found += " ".join(rows), " ".join(reversed(rows))
    return found
