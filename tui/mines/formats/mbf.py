"""MBF boards: width, height, a two-byte mine count, then x and y for each mine."""

from struct import Struct
from typing import NamedTuple

from engines.errors import InputError
from engines.mines.settings import Settings

MOST_MEGABYTES = 1
HEADER = Struct(">BBH")


class Board(NamedTuple):
    width: int
    height: int
    mines: list[int]


def read_mbf(data: bytes) -> Board:
    if len(data) < HEADER.size:
        raise InputError(f"the MBF board is truncated: it ends inside its {HEADER.size}-byte header")
    width, height, count = HEADER.unpack_from(data)
    Settings(width, height, count)  # raises if no board can be like that
    size = HEADER.size + 2 * count
    if len(data) != size:
        fault = "is truncated" if len(data) < size else "is too long, or not an MBF board"
        raise InputError(f"the file {fault}: {count} mines take {size} bytes, and it has {len(data)}")
    mines: set[int] = set()
    for x, y in zip(data[HEADER.size :: 2], data[HEADER.size + 1 :: 2], strict=True):
        if x >= width or y >= height:
            raise InputError(f"the mine at {x},{y} is outside the {width}x{height} board")
        if y * width + x in mines:
            raise InputError(f"the mine at {x},{y} is listed twice")
        mines.add(y * width + x)
    return Board(width, height, sorted(mines))


def write_mbf(board: Board) -> bytes:
    places = (part for mine in board.mines for part in (mine % board.width, mine // board.width))
    return HEADER.pack(board.width, board.height, len(board.mines)) + bytes(places)
