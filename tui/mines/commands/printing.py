"""What the `mines` commands print for people."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.table import Table

from engines.mines.coach.review import Review
from engines.mines.grid import MINE, numbers
from engines.mines.odds import Odds
from engines.mines.position import Position
from engines.mines.rules import Minefield
from engines.mines.settings import Settings
from engines.record import Record
from tui.formats.text import printable
from tui.locale import tr, trn
from tui.mines.entry import mode_label
from tui.mines.risk import percent
from tui.mines.wording import mistake_sentence, verdict_sentence

MOST_LISTED = 20
console = Console(highlight=False, markup=False, emoji=False)


def _named(cell: int, width: int) -> str:
    return f"{cell % width},{cell // width}"


def _print_grid(cells: Iterable[tuple[str, str]], width: int, room: int) -> None:
    """Each cell's text and style, under the columns' numbers. Long rows are left for a pager to scroll."""
    room = max(room, len(str(width - 1)) + 1)
    dim = Style(dim=True)
    grid = [Segment("   " + "".join(f"{x:>{room}}" for x in range(width)), dim)]
    for cell, (label, style) in enumerate(cells):
        if cell % width == 0:
            grid += Segment.line(), Segment(f"{cell // width:>3}", dim)
        grid.append(Segment(" " * (room - cell_len(label)) + label, Style.parse(style)))
    console.print(Segments([*grid, Segment.line()]), crop=False)


def print_board(settings: Settings, seed: int, mines: list[int], bbbv: int) -> None:
    assert settings.start is not None
    mode, start = mode_label(settings.mode), _named(settings.start, settings.width)
    print(
        tr("{mode}, seed {seed}, start {start} (S), 3BV {bbbv}", mode=mode, seed=seed, start=start, bbbv=bbbv)
    )
    faces = numbers(settings.width, settings.height, mines)
    cells = [("*", "red") if face == MINE else (str(face or "."), "") for face in faces]
    cells[settings.start] = ("S", "bold green")
    _print_grid(cells, settings.width, 2)


def print_odds(name: str, position: Position, flags: set[int], odds: Odds, best: int | None) -> None:
    width = position.width
    size = f"{width}x{position.height}"
    print(
        trn(
            "{name}: {size}, {count} mine",
            "{name}: {size}, {count} mines",
            position.mines,
            name=printable(name),
            size=size,
        )
    )
    _print_grid(map(_odds_cell, position.cells, odds.probabilities), width, 5)
    if not odds.exact:
        print(tr("This position is too tangled to count: the percentages are estimates."))
    if odds.safe:
        print(tr("Safe: {cells}", cells=_listed(odds.safe, width)))
    if wrong := sorted(flags.intersection(odds.safe)):
        print(tr("Wrong flags: {cells}", cells=_listed(wrong, width)))
    if best is None:
        print(tr("Nothing is left to open: every covered cell is a mine."))
    elif not odds.safe:
        risk = percent(odds.probabilities[best] or 0)
        print(tr("Best guess: {cell}, with a risk of {risk}", cell=_named(best, width), risk=risk))


def _odds_cell(face: int, risk: float | None) -> tuple[str, str]:
    if risk is None:
        return str(face or "."), ""
    return {0.0: (tr("safe"), "green"), 1.0: ("*", "red")}.get(risk, (percent(risk), "yellow"))


def _listed(cells: Sequence[int], width: int) -> str:
    listed, more = " ".join(_named(cell, width) for cell in cells[:MOST_LISTED]), len(cells) - MOST_LISTED
    return tr("{cells} and {more} more", cells=listed, more=more) if more > 0 else listed


def print_review(name: str, record: Record, field: Minefield, review: Review) -> None:
    figures, width = field.result(record.elapsed).figures, field.width
    print(
        tr(
            "{name}: {width}x{height}, {mines} mines, {seconds} s, 3BV {bbbv}, {clicks} clicks, "
            "{bbbv_per_second:.2f} 3BV/s, efficiency {efficiency:.0%}",
            name=printable(name),
            width=width,
            height=field.height,
            mines=field.settings.mines,
            seconds=record.elapsed / 1000,
            **figures,
        )
    )
    print(verdict_sentence(review))
    if review.mistakes:
        table = Table(tr("Move"), tr("Time"), tr("Cell"), tr("Better"), tr("Mistake"), box=None)
        for mistake in review.mistakes:
            better = "" if mistake.better is None else _named(mistake.better, width)
            time = f"{record.moves[mistake.move].at / 1000:.2f}"
            table.add_row(
                str(mistake.move + 1), time, _named(mistake.cell, width), better, mistake_sentence(mistake)
            )
        console.print(table)
