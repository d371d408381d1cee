"""`--ascii`: swap each glyph for a plain one on its way to the screen, so that no widget has to know."""

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from tui.locale import ENGLISH, language

STAND_INS = {
    "-": "─╴╶−–—▔",
    "|": "║│┃╵╷╹╻▏▎▕",
    "+": "╔╗╚╝╭╮╰╯┌┐└┘┏┓┗┛├┤┬┴┼┣┫┳┻╋✓",
    "#": "■█▉▊▋▌▐▓▟▙",
    "%": "▇",
    "=": "═▅▆━╸╺",
    ":": "▃▒",
    ",": "░",
    "_": "▁▄",
    ".": "·•…▂╌╎",
    '"': "▀▝▘“”",
    "'": "‘’",
    "*": "✱★♠♣♥♦",
    "@": "●",
    "o": "○◆",
    "F": "⚑",
    "x": "×✗",
    "/": "÷",
    "<": "◀←‹",
    ">": "▶→›",
    "^": "▲↑",
    "v": "▼▾↓",
    "~": "≈",
}
PLAIN = {glyph: stand_in for stand_in, glyphs in STAND_INS.items() for glyph in glyphs}
FIGURES = (
    " _     _  _     _  _  _  _  _ ",
    "| | /| _| _||_||_ |_   ||_||_|",
    "|_|  ||_  _|  | _||_|  ||_| _|",
)


def large(number: str) -> str:
    """Three lines high. Glyph by glyph, the stand-ins for large digits would be past reading."""
    columns = (
        [row[3 * int(char) :][:3] for row in FIGURES] if char.isdecimal() else [" ", " ", char]
        for char in number
    )
    return "\n".join(map("".join, zip(*columns, strict=True)))


def plain(text: str) -> str:
    if text.isascii():
        return text
    return "".join(char if char.isascii() else PLAIN.get(char) or _foreign(char) for char in text)


def _foreign(char: str) -> str:
    """This mode starts in English. Whoever then asks for Chinese gets its characters."""
    return char if cell_len(char) == 2 and language() != ENGLISH else "?" * cell_len(char)


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(plain(text), style, control) for text, style, control in segments]
