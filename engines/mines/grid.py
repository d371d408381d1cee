"""The geometry of a board. A cell is the integer `y * width + x`; a board's faces are one byte a cell."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

MOST_AROUND: Final = 8
"""A cell's neighbors, away from the edge."""
MINE: Final = 9
COVERED: Final = 10
"""The faces other than the numbers 0 to 8."""

Neighbors = list[tuple[int, ...]]


@lru_cache(maxsize=10)
def neighbors(width: int, height: int) -> Neighbors:
    """For each cell, the cells that touch it, in rising order."""
    rows = [list(range(y * width, (y + 1) * width)) for y in range(height)]
    table: Neighbors = []
    for y, row in enumerate(rows):
        band = rows[max(y - 1, 0) : y + 2]
        # Zipping shifted rows gives all the inner cells at once, which keeps 255x255 quick.
        shifted = [line[x:] for line in band for x in range(3) if line is not row or x != 1]
        table.append(tuple(cell for line in band for cell in line[:2] if cell != row[0]))
        if width > 1:
            table.extend(zip(*shifted, strict=False))
            table.append(tuple(cell for line in band for cell in line[-2:] if cell != row[-1]))
    return table


def numbers(width: int, height: int, mines: Iterable[int]) -> bytes:
    """What each cell shows once it is open: 0 to 8, or MINE."""
    around = neighbors(width, height)
    faces = bytearray(width * height)
    for mine in mines:
        faces[mine] = MINE
        for cell in around[mine]:
            if faces[cell] != MINE:
                faces[cell] += 1
    return bytes(faces)


def cascade(around: Neighbors, faces: bytes, shown: bytearray, cell: int) -> list[int]:
    """Open `cell` and all that its zeros open, by copying `faces` into `shown`.

    Only cells that show COVERED open, so any other mark stops the spread. Returns them, nearest first.
    """
    if shown[cell] != COVERED:
        return []
    shown[cell] = faces[cell]
    opened = [cell]
    for reached in opened:
        if faces[reached] == 0:
            for other in around[reached]:
                if shown[other] == COVERED:
                    shown[other] = faces[other]
                    opened.append(other)
    return opened


def bbbv(width: int, height: int, mines: Iterable[int]) -> int:
    """The board's 3BV: the fewest clicks that clear it, one an opening and one a number beside none."""
    around, faces = neighbors(width, height), numbers(width, height, mines)
    shown = bytearray([COVERED]) * len(faces)
    openings = sum(1 for cell, face in enumerate(faces) if face == 0 and cascade(around, faces, shown, cell))
    return openings + sum(1 for cell, face in enumerate(faces) if face != MINE and shown[cell] == COVERED)
