"""What the Snake tab says: its help, and the state of the game."""

from textual.content import Content

from engines.snake.rules import Snake
from engines.snake.settings import DAILY_GOAL, Settings
from tui.locale import later, tr
from tui.snake.entry import board_label
from tui.widgets.controls import note
from tui.widgets.result_card import Ending

RULES = later("""\
Eat the food ● to grow, and fill the board to win. Running into a wall or into yourself ends the game, \
though you may enter the cell that your tail is leaving. With wrap-around, \
the dashed edges lead to the other side.

Four autopilots can take over at any time. A game that one of them or the route has helped is marked as \
assisted, and sets no record. A game counts under the slowest speed that you played it at.""")

CONTROLS = {
    later("arrows, wasd, hjkl"): later("Turn. Two quick turns are both made, in order."),
    later("click"): later("Turn toward that side of the head"),
    later("p, space"): later("Pause; going on counts down first"),
    "+, -": later("Faster, slower; an autopilot goes up to turbo"),
    "g, b": later("Autopilot on or off; choose which"),
    ".": later("A single step of the autopilot"),
    "o, i": later("Show or hide the planner's route"),
    "v": later("Compare the four autopilots side by side"),
    "n, r": later("New game; the same food again"),
    "m": later("Settings: size, wrap-around, mazes, speed-up"),
    "c": later("The command that shares a finished game's deal"),
}

PILOTS = {
    "planner": later("Goes straight for the food, by routes that keep a way through every cell."),
    "cycle": later("Follows one loop through every cell: safe, and slow."),
    "greedy": later("Takes the shortest path if its tail stays in reach."),
    "dfs": later("Takes the shortest path, come what may. Cells that it tried in vain are shaded."),
}
AGENT_NAMES = {
    "planner": later("Planner"),
    "cycle": later("Cycle"),
    "greedy": later("Greedy"),
    "dfs": later("DFS"),
}


def agent_name(agent: str) -> str:
    return tr(AGENT_NAMES[agent])


def board_name(settings: Settings) -> str:
    return board_label(settings.board).replace("x", "×", 1)


def paused() -> Content:
    return note(tr("Paused"), tr("Press p or steer to go on."))


def ready(daily: bool) -> Content:
    aside = Content.styled(tr("g lets the autopilot play."), "$muted")
    if daily:
        aside = Content.styled(tr("Today's goal is length {length}.", length=DAILY_GOAL), "$accent")
    return note(tr("Ready"), tr("Press an arrow, or click beside the snake."), aside)


def piloted(agent: str, proven: bool, paused: bool) -> Content:
    proof = Content.styled(tr("✓ cannot lose"), "bold $success") if proven else ""
    name = agent_name(agent)
    return note(tr("{agent}, paused", agent=name) if paused else name, tr(PILOTS[agent]), proof)


def ending(snake: Snake) -> Ending:
    if snake.won:
        title, tone, cause = tr("Board filled"), "success", tr("Won in {steps:,} steps.", steps=snake.steps)
    elif snake.stalled:
        title, tone, cause = tr("Stalled"), "error", tr("The autopilot went round in circles.")
    elif snake.crash == snake.body[0] or snake.crash in snake.walls:
        title, tone, cause = tr("Crashed"), "error", tr("The snake hit a wall.")
    else:
        title, tone, cause = tr("Crashed"), "error", tr("The snake hit itself.")
    return Ending(title, tone, str(snake.length), tr("length"), cause, may_celebrate=snake.length > 1)


def ended(snake: Snake) -> Content:
    """At the end of a replay, which has no result card."""
    end = ending(snake)
    return note(end.headline, end.remark, tone=end.tone)
