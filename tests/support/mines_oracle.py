"""Minesweeper by brute force, sharing no logic with the engine."""

from functools import cache
from itertools import combinations
from random import Random

from engines.mines.position import COVERED, Position


@cache
def touching(width, height, cell):
    x, y = cell % width, cell // width
    columns, rows = range(max(x - 1, 0), min(x + 2, width)), range(max(y - 1, 0), min(y + 2, height))
    return frozenset(row * width + column for row in rows for column in columns) - {cell}


def position_of(width, height, mines, opened):
    mines, cells = set(mines), bytearray([COVERED]) * (width * height)
    for cell in opened:
        cells[cell] = len(touching(width, height, cell) & mines)
    return Position(width, height, len(mines), bytes(cells))


def drawn(mines, *rows):
    """A position from rows of digits, with `.` for a covered cell."""
    cells = bytes(COVERED if face == "." else int(face) for face in "".join(rows))
    return Position(len(rows[0]), len(rows), mines, cells)


def scattered(seed, width, height, mines, opened):
    """A random layout, and the position with that many of its safe cells open at random."""
    cells = Random(seed).sample(range(width * height), mines + opened)
    return set(cells[:mines]), position_of(width, height, cells[:mines], cells[mines:])


def covered_cells(position):
    return [cell for cell, face in enumerate(position.cells) if face == COVERED]


def all_layouts(position):
    width, height, mines, cells = position
    numbers = [(touching(width, height, cell), face) for cell, face in enumerate(cells) if face != COVERED]
    layouts = map(frozenset, combinations(covered_cells(position), mines))
    return [layout for layout in layouts if all(len(near & layout) == face for near, face in numbers)]


def wins_after(position):
    """For each covered cell, how many layouts perfect play wins if it opens that cell first."""
    width, height = position.width, position.height
    covered = covered_cells(position)

    def split(layouts, cell):
        groups = {}
        for layout in layouts:
            if cell not in layout:
                groups.setdefault(len(touching(width, height, cell) & layout), []).append(layout)
        return [tuple(group) for group in groups.values()]

    @cache
    def wins(layouts):
        splits = (split(layouts, cell) for cell in covered)
        return max((sum(map(wins, groups)) for groups in splits if groups != [layouts]), default=0) or 1

    layouts = tuple(all_layouts(position))
    return {cell: sum(map(wins, split(layouts, cell))) for cell in covered}


def open_area(width, height, mines, opened, cell):
    """Add `cell` to the set `opened`, with all that its zeros open."""
    pending = [cell]
    while pending:
        cell = pending.pop()
        if cell not in opened:
            opened.add(cell)
            if mines.isdisjoint(touching(width, height, cell)):
                pending.extend(touching(width, height, cell))
