"""What the Mines tab says: its help, and the state of the game."""

from textual.content import Content

from engines.mines.rules import Minefield
from engines.record import Result
from tui.widgets.controls import figures, note

RULES = """\
Open every cell that holds no mine. A number tells how many of the eight cells around it are mines. \
The first cell is safe; where one is marked ○, start there.

On a No-guess board, logic alone wins. A Classic board can come down to luck.

3BV is the fewest left clicks that clear a board; efficiency is 3BV over your clicks. \
Hints, odds, autoplay and undo mark a game as assisted, and it then sets no record."""

CONTROLS = {
    "click, space": "Open a cell. On a number with all its flags, open the rest around it (a chord).",
    "right click, f": "Set or remove a flag",
    "middle, left+right": "Chord",
    "x": "Flag mode: a left click or space sets flags",
    "arrows, hjkl, wasd": "Move; five cells with shift",
    "tab, shift+tab": "Next or previous covered cell beside a number",
    "i": "Hint: where to look; again, the move and why",
    "o": "Odds: ✓ safe, ▁▃▅▇ rising risk, ! a mine",
    "g, .": "Autoplay; a single step of it",
    "u": "Undo, also a fatal click",
    "v": "Review a finished game; again, its next mistake",
    "n, r, p": "New board; the same board again; pause",
    "m, b": "Settings; switch No-guess and Classic",
    "c": "The command that shares a finished game's deal",
}
PAUSED = note("Paused", "Click the board, or press p, to go on.")


def ready(field: Minefield) -> Content:
    start = "Click a cell, or press space." if field.start is None else "Start at the cell marked ○."
    kind = "Logic alone wins this board." if field.settings.no_guess else "This board may need some luck."
    return note("Ready", start, "Right click or f sets a flag.", Content.styled(kind, "$muted"))


def ending(result: Result, elapsed: int, best: bool, assisted: bool) -> Content:
    if not result.won:
        return note("Boom", "That was a mine.", "Press n to start anew.", tone="error")
    rows = {
        "Time": f"{elapsed / 1000:.2f}s",
        "3BV": result.figures["bbbv"],
        "3BV/s": f"{result.figures['bbbv_per_second']:.2f}",
        "Eff.": f"{result.figures['efficiency']:.0%}",
    }
    remark = Content.styled("Assisted", "$muted") if assisted else ""
    title, tone = ("★ New best!", "accent") if best else ("You win", "success")
    return note(title, figures(rows), remark, "Press n to start anew.", tone=tone)
