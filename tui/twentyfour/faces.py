"""Draw a playing card at any size. The stylesheet gives it its paper, ink and edge."""

from math import ceil

from rich.cells import cell_len, set_cell_size
from textual.content import Content
from textual.geometry import Size

from engines.twentyfour.arithmetic import Value, written
from tui.twentyfour.wording import SUITS

SIZES = [Size(23, 17), Size(19, 15), Size(15, 11), Size(11, 9), Size(9, 7), Size(7, 5)]
"""With the edge. Odd both ways, so that one character can be in the very middle."""

DIGITS = "0123456789-"
FONT = "75557 26227 71747 71717 55711 74717 74757 71111 75757 75717 00700"
"""Each has five rows of three pixels, written as one octal digit a row."""
GLYPHS = dict(zip(DIGITS, FONT.split(), strict=True))


def size_within(width: int, height: int) -> Size:
    return next((size for size in SIZES if size.width <= width and size.height <= height), SIZES[-1])


def corner_text(rank: str, suit: int, ascii: bool) -> str:
    """What a card's corners say. In ASCII a suit would look like a multiplication sign."""
    return rank if ascii else rank + SUITS[suit]


def pixels(number: str) -> list[str]:
    return ["0".join(f"{int(GLYPHS[digit][row]):03b}" for digit in number) for row in range(5)]


def large(number: str) -> list[str]:
    return [row.replace("0", "  ").replace("1", "██") for row in pixels(number)]


def medium(number: str) -> list[str]:
    """Two pixels to a character."""
    rows = pixels(number)
    rows.append("0" * len(rows[0]))
    return [
        "".join(" ▄▀█"[int(top + bottom, 2)] for top, bottom in zip(rows[row], rows[row + 1], strict=True))
        for row in (0, 2, 4)
    ]


def small(number: str) -> list[str]:
    return [number]


def figure(value: Value, room: Size, ascii: bool) -> list[str]:
    """The value in the largest type that fits, a fraction with one number over the other."""
    for font in (large, small) if ascii else (large, medium, small):
        if len(font("13")[0]) > room.width:  # all dealt cards share one type
            continue
        rows = font(str(value[0]))
        if value[1] > 1:
            under = font(str(value[1]))
            rows += ["─" * max(len(rows[0]), len(under[0]), 3), *under]
        if len(rows) <= room.height and max(map(len, rows)) <= room.width:
            return rows
    return [written(value)]


def fitted(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def placed(text: str, width: int, share: float) -> str:
    """Within the width, with that share of the spare cells before it."""
    text = fitted(text, width)
    return " " * ceil((width - cell_len(text)) * share) + text


def face(size: Size, middle: Value | str, top: str, bottom: str, ascii: bool) -> Content:
    """A value or a word in the middle, with small print in two corners."""
    width, room = size.width, size - Size(0, 2)
    rows = [middle] if isinstance(middle, str) else figure(middle, room, ascii)
    above = (room.height - len(rows)) // 2
    rows = [""] * above + rows + [""] * (room.height - above - len(rows))
    lines = [fitted(top, width), *(placed(row, width, 1 / 2) for row in rows)]
    return Content("\n".join([*lines, placed(bottom, width, 1)]))


def back(size: Size) -> Content:
    return Content("\n".join(["▒" * size.width] * size.height))
