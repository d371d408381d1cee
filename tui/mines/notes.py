"""What the Mines tab says: its help, and the state of the game."""

from textual.content import Content

from engines.mines.grid import COVERED
from engines.mines.rules import Minefield
from engines.record import Result
from tui.figures import in_seconds
from tui.locale import later, tr
from tui.widgets.controls import note
from tui.widgets.result_card import Ending

RULES = later("""\
Open every cell that holds no mine. A number tells how many of the eight cells around it are mines. \
The first cell is safe; where one is marked ○, start there.

On a No-guess board, logic alone wins. Choose its level, from Easy to Fiendish, or take it as it \
comes. A Classic board can come down to luck. In Strict play, opening a cell that isn't proven safe loses \
if another one is.

3BV is the fewest left clicks that clear a board; efficiency is 3BV over your clicks. \
Hints, odds, autoplay, undo and the analysis board mark a game as assisted, and it then sets no record.""")

CONTROLS = {
    later("click, space"): later(
        "Open a cell. On a number with all its flags, open the rest around it (a chord)."
    ),
    later("right click, f"): later("Set or remove a flag"),
    later("middle, left+right"): later("Chord"),
    "q": later("Pencil mark: ? maybe a mine, ○ maybe safe, or none"),
    later("backspace, delete"): later("Erase all pencil marks"),
    "x": later("What a left click or space does: open, flag or pencil"),
    later("arrows, hjkl, wasd"): later("Move; five cells with shift"),
    later("tab, shift+tab"): later("Next or previous covered cell beside a number"),
    "i": later("Hint: where to look; again, a safe cell and its pattern; again, the proof"),
    "[, ]": later("The previous or next step of a proof"),
    "o": later("Odds: ✓ safe, ▁▃▅▇ rising risk, ! a mine"),
    "g, .": later("Autoplay; a single step of it"),
    "u": later("Undo, also a fatal click"),
    "v": later("Review a finished game; again, its next mistake"),
    "t": later("After a loss, practice its mistakes. In a review, try again from this position"),
    "n, r, p": later("New board; the same board again; pause"),
    "m, b": later("Settings; the level, Classic or Strict"),
    "e": later("The analysis board, which also opens when you paste a position"),
    "c": later("Copy the position as text; once the game is over, share its deal"),
}
MARKS = {"strict": later("Strict"), "no_flags": later("No flags")}


def paused() -> Content:
    return note(tr("Paused"), tr("Click the board, or press p, to go on."))


def ready(field: Minefield) -> Content:
    if field.started:
        return note(tr("Ready"), tr("Play on from here."))
    start = tr("Click a cell, or press space.") if field.start is None else tr("Start at the cell marked ○.")
    no_guess = field.settings.no_guess
    kind = tr("Logic alone wins this board.") if no_guess else tr("This board may need some luck.")
    return note(tr("Ready"), start, tr("Right click or f sets a flag."), Content.styled(kind, "$muted"))


def ending(field: Minefield, result: Result, elapsed: int, level: str) -> Ending:
    marks = [tr(name) for mark, name in MARKS.items() if mark in result.figures]
    if not result.won:
        cells = len(field.seen)
        cleared = 100 * (cells - field.seen.count(COVERED)) // (cells - field.settings.mines)
        if field.proven is None:
            headline, why = tr("Boom"), tr("That was a mine.")
        else:
            headline, why = tr("A guess"), tr("The cell marked ✓ was proven safe.")
        return Ending(headline, "error", str(cleared), tr("% cleared"), _lines(why, level, *marks))
    details = {
        tr("3BV"): str(result.figures["bbbv"]),
        tr("3BV/s"): f"{result.figures['bbbv_per_second']:.2f}",
        tr("Eff."): f"{result.figures['efficiency']:.0%}",
    }
    return Ending(
        tr("You win"), "success", in_seconds(elapsed), tr("seconds"), _lines(level, *marks), details
    )


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
