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

On a No-guess board, logic alone wins. A Classic board can come down to luck.

3BV is the fewest left clicks that clear a board; efficiency is 3BV over your clicks. \
Hints, odds, autoplay and undo mark a game as assisted, and it then sets no record.""")

CONTROLS = {
    later("click, space"): later(
        "Open a cell. On a number with all its flags, open the rest around it (a chord)."
    ),
    later("right click, f"): later("Set or remove a flag"),
    later("middle, left+right"): later("Chord"),
    "x": later("Flag mode: a left click or space sets flags"),
    later("arrows, hjkl, wasd"): later("Move; five cells with shift"),
    later("tab, shift+tab"): later("Next or previous covered cell beside a number"),
    "i": later("Hint: where to look; again, a safe cell and its pattern; again, the proof"),
    "[, ]": later("The previous or next step of a proof"),
    "o": later("Odds: ✓ safe, ▁▃▅▇ rising risk, ! a mine"),
    "g, .": later("Autoplay; a single step of it"),
    "u": later("Undo, also a fatal click"),
    "v": later("Review a finished game; again, its next mistake"),
    "t": later("In a review, try again from this position"),
    "n, r, p": later("New board; the same board again; pause"),
    "m, b": later("Settings; switch No-guess and Classic"),
    "c": later("The command that shares a finished game's deal"),
}


def paused() -> Content:
    return note(tr("Paused"), tr("Click the board, or press p, to go on."))


def ready(field: Minefield) -> Content:
    if field.started:
        return note(tr("Ready"), tr("Play on from here."))
    start = tr("Click a cell, or press space.") if field.start is None else tr("Start at the cell marked ○.")
    no_guess = field.settings.no_guess
    kind = tr("Logic alone wins this board.") if no_guess else tr("This board may need some luck.")
    return note(tr("Ready"), start, tr("Right click or f sets a flag."), Content.styled(kind, "$muted"))


def ending(field: Minefield, result: Result, elapsed: int) -> Ending:
    if not result.won:
        cells = len(field.seen)
        cleared = 100 * (cells - field.seen.count(COVERED)) // (cells - field.settings.mines)
        return Ending(tr("Boom"), "error", str(cleared), tr("% cleared"), tr("That was a mine."))
    details = {
        tr("3BV"): str(result.figures["bbbv"]),
        tr("3BV/s"): f"{result.figures['bbbv_per_second']:.2f}",
        tr("Eff."): f"{result.figures['efficiency']:.0%}",
    }
    return Ending(tr("You win"), "success", in_seconds(elapsed), tr("seconds"), details=details)
