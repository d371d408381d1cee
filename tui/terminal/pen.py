"""Shorten a frame: Textual sets and resets a whole style for each piece of text, where changes would do."""

import re
from functools import lru_cache
from typing import NamedTuple

PIECE = re.compile(r"\x1b\[([\d;]+)m([^\x1b]*)\x1b\[0m")
CODE = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")
CURSOR_MOVES = re.compile(r"(?:\n|\x1b\[\d+;\d+H)*")
RESET = "\x1b[0m"


class Pen(NamedTuple):
    effects: tuple[str, ...] = ()
    color: str = "39"
    background: str = "49"


PLAIN = Pen()


def shortened(frame: str) -> str:
    """Output that draws the same, and leaves the terminal's pen plain as it found it."""
    parts, pen = iter(PIECE.split(frame)), PLAIN
    output = [next(parts)]
    for codes, text, after in zip(parts, parts, parts, strict=True):
        change, pen = _change(pen, codes, text.isspace())
        output += change, text
        if after and not CURSOR_MOVES.fullmatch(after):
            output.append(RESET)
            pen = PLAIN
        output.append(after)
    return "".join(output) + ("" if pen == PLAIN else RESET)


@lru_cache(maxsize=1024)
def _change(pen: Pen, codes: str, blank: bool) -> tuple[str, Pen]:
    wanted = _pen(codes)
    if wanted.effects != pen.effects:
        return f"\x1b[0;{codes}m", wanted
    if blank and not pen.effects:  # A plain blank shows only its background.
        wanted = wanted._replace(color=pen.color)
    differing = [new for old, new in zip(pen[1:], wanted[1:], strict=True) if new != old]
    return f"\x1b[{';'.join(differing)}m" if differing else "", wanted


def _pen(codes: str) -> Pen:
    pen = PLAIN
    for code in CODE.findall(codes):
        match int(code.partition(";")[0]) // 10:
            case 3 | 9:
                pen = pen._replace(color=code)
            case 4 | 10:
                pen = pen._replace(background=code)
            case _:
                pen = pen._replace(effects=(*pen.effects, code))
    return pen
