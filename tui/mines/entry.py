"""Minesweeper, as the interface knows it."""

from engines.mines.settings import RACED
from tui.catalog import Entry, Mark, RaceWords
from tui.figures import TIME, Figure, Scoring
from tui.locale import later, tr
from tui.mines.colors import COLORS

RATE = Figure("bbbv_per_second", later("3BV/s"), "{:.2f}".format)
MARKS = (("strict", later("Strict")), ("no_flags", later("NF", "in a list of games")))
IOE = Figure("efficiency", later("IOE"), "{:.2f}".format)
SCORING = Scoring((TIME, Figure("bbbv", later("3BV")), RATE, IOE), (TIME, RATE), marks=MARKS)
BOARDS = {
    "beginner": later("beginner"),
    "8x8/10": later("beginner 8×8"),
    "standard": later("standard"),
    "intermediate": later("intermediate"),
    "expert": later("expert"),
    "evil": later("evil"),
}
KINDS = {
    "no-guess": later("{board} no-guess"),
    "easy": later("{board}, easy"),
    "medium": later("{board}, medium"),
    "hard": later("{board}, hard"),
    "fiendish": later("{board}, fiendish"),
    "classic": later("{board} classic"),
}
RACE = RaceWords(
    {name: BOARDS[name] for name in RACED},
    later("Clear the same no-guess board. A mine that you hit gets a flag, and adds {seconds} seconds."),
    later("That was a mine: {seconds} seconds more."),
)


def mode_label(mode: str) -> str:
    board, _, kind = mode.partition(" ")
    return tr(KINDS[kind], board=tr(BOARDS[board]) if board in BOARDS else board)


ENTRY = Entry(
    later("Mines"),
    pane="tui.mines.pane:MinesPane",
    commands="tui.mines.commands.main:app",
    colors=COLORS,
    scoring=lambda mode: SCORING,
    mode_label=mode_label,
    course="tui.mines.training.course:COURSE",
    daily_task=lambda: tr("one no-guess board"),
    racing=RACE,
    onlooker="tui.mines.onlooker:MinesOnlooker",
    rate=RATE,
    indexed=SCORING.columns[1:],
    mark=Mark("no_flags", later("No flags"), later("NF"), later("No such game has been won without a flag.")),
    exports="tui.mines.formats.exports:EXPORTS",
)
