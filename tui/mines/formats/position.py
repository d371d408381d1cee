"""A position as text, as JSMinesweeper saves it: a line `30x16x99`, then a row a line."""

import re

from engines.errors import InputError
from engines.mines.position import COVERED, Position
from engines.mines.settings import Settings

MOST_MEGABYTES = 1
HEADER = re.compile(r"([0-9]{1,9})[X×*]([0-9]{1,9})[X×*/]([0-9]{1,9})")
SPACING = re.compile(r"""[\s,;|"\u200b\ufeff]+""")
"""What people and spreadsheets put between cells."""
FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
FACES = {str(number): number for number in range(9)} | dict.fromkeys("FH?", COVERED)


def read_position(data: bytes) -> tuple[Position, set[int]]:
    """The position, and beside it the flags, which are only the player's opinion."""
    try:
        text = data.decode("utf-8-sig").translate(FULL_WIDTH).upper()
    except UnicodeDecodeError:
        raise InputError("a position is UTF-8 text, and this file is not") from None
    lines = ((number, SPACING.sub("", line)) for number, line in enumerate(text.splitlines(), 1))
    header = next(filter(None, (HEADER.fullmatch(line) for _, line in lines)), None)
    if header is None:
        raise InputError("a position starts with a line of width, height and mines, such as 30x16x99")
    width, height, mines = map(int, header.groups())
    Settings(width, height, mines)  # raises if no board can be like that
    rows = [_checked_row(number, line, width) for number, line in lines if line]
    if len(rows) != height:
        raise InputError(f"the header says {height} rows, but there are {len(rows)}")
    marks = "".join(rows)
    flags = {cell for cell, mark in enumerate(marks) if mark == "F"}
    return Position(width, height, mines, bytes(map(FACES.__getitem__, marks))), flags


def _checked_row(number: int, line: str, width: int) -> str:
    if strange := next((mark for mark in line if mark not in FACES), None):
        raise InputError(f"line {number} holds {strange!r}, but a cell is 0 to 8, F, H or ?")
    if len(line) != width:
        raise InputError(f"line {number} has {len(line)} cells, but the header says {width}")
    return line
