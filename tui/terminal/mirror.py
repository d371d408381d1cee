"""Write only the cells that differ from what the terminal shows.

Textual writes a dirty line from its widget's left edge, and sets and resets a whole style for each piece of
text. A frame of the whole screen is still written whole, which is what mends it after a resize or a suspend.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from rich.cells import split_graphemes
from rich.color import ColorSystem
from rich.console import Console
from rich.style import Style
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.strip import Strip
from typing_extensions import override

from tui.terminal.pen import PLAIN, Pen, change, pen_of

Cell = tuple[str, Pen]
"""The right half of a wide character has no text."""
UNKNOWN: Cell = ("\0", PLAIN)

Stretch = tuple[int, int, Iterable[Strip], range]
"""A row, the column where its strips start, those strips, and the columns that may have changed."""


@lru_cache(maxsize=1024)
def _cells(text: str, codes: str) -> list[Cell]:
    pen = pen_of(codes)
    kinds = {" ": [(" ", pen.for_blanks)]}
    if pen.is_one_color:
        kinds["█"] = kinds[" "]
    cells = []
    for start, end, width in split_graphemes(text)[0]:
        glyph = text[start:end]
        cells += kinds.get(glyph) or kinds.setdefault(glyph, [(glyph, pen), ("", pen)][:width])
    return cells


@lru_cache(maxsize=1024)
def _codes(style: Style | None, colors: ColorSystem) -> str:
    return Strip.render_ansi(style, colors) if style else ""


def _stretches(update: LayoutUpdate | ChopsUpdate) -> Iterator[Stretch]:
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips):
            yield y, 0, strips, update.region.column_range
        return
    for y, first, stop in update.spans:
        for (x, strip), end in zip(update.chops[y].items(), update.chop_ends[y], strict=True):
            if strip is not None and x < stop and end > first:
                yield y, x, [strip], range(first, stop)


class Mirror:
    def __init__(self) -> None:
        self._rows: list[list[Cell]] = []

    def frame(self, update: LayoutUpdate | ChopsUpdate, colors: ColorSystem) -> str:
        """What to write. It leaves the terminal's pen plain, as it found it."""
        if isinstance(update, LayoutUpdate):
            self._rows = []
        output, pen, cursor = [], PLAIN, (-1, -1)
        for y, x, (text, wanted) in self._differences(update, colors):
            if (y, x) != cursor:
                ahead = x - cursor[1] if y == cursor[0] else 0
                output.append(f"\x1b[{ahead}C" if ahead > 0 else f"\x1b[{y + 1};{x + 1}H")
            if text and wanted is not pen:
                codes, pen = change(pen, wanted)
                output.append(codes)
            output.append(text)
            cursor = y, x + 1
        return "".join(output) + change(pen, PLAIN)[0]

    def _differences(
        self, update: LayoutUpdate | ChopsUpdate, colors: ColorSystem
    ) -> Iterator[tuple[int, int, Cell]]:
        """Each cell to write, noted as shown."""
        for y, x, strips, dirty in _stretches(update):
            self._rows += [[] for _ in range(y + 1 - len(self._rows))]
            row = self._rows[y]
            for text, style, _ in (segment for strip in strips for segment in strip):
                cells = _cells(text, _codes(style, colors))
                start, x = x, x + len(cells)
                if start >= dirty.stop:
                    break
                if x <= dirty.start or row[start:x] == cells:
                    continue
                row += [UNKNOWN] * (x + 1 - len(row))
                # Writing over one half of a wide character wipes out the other.
                if not row[start][0]:
                    row[start - 1] = UNKNOWN
                if not row[x][0]:
                    row[x] = UNKNOWN
                wide = False
                for column, cell in enumerate(cells, start):
                    if wide := row[column] != cell or (wide and not cell[0]):
                        yield y, column, cell
                row[start:x] = cells


class LightUpdate(CompositorUpdate):
    """Worked out only as Textual writes it, so that a dropped frame leaves the mirror true."""

    def __init__(self, update: LayoutUpdate | ChopsUpdate, mirror: Mirror) -> None:
        self._update, self._mirror = update, mirror

    @override
    def render_segments(self, console: Console) -> str:
        return self._mirror.frame(self._update, console._color_system or ColorSystem.TRUECOLOR)
