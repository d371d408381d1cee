"""What the Snake tab says: its help, and the state of the game."""

from textual.content import Content

from engines.snake.rules import Snake
from engines.snake.settings import DAILY_GOAL, Settings
from tui.widgets.controls import note

RULES = """\
Eat the food ● to grow, and fill the board to win. Running into a wall or into yourself ends the game, \
though you may enter the cell that your tail is leaving. With wrap-around, \
the dashed edges lead to the other side.

Four autopilots can take over at any time. A game that one of them or the route has helped is marked as \
assisted, and sets no record. A game counts under the slowest speed that you played it at."""

CONTROLS = {
    "arrows, wasd, hjkl": "Turn. Two quick turns are both made, in order.",
    "click": "Turn toward that side of the head",
    "p, space": "Pause; going on counts down first",
    "+, -": "Faster, slower; an autopilot goes up to turbo",
    "g, b": "Autopilot on or off; choose which",
    ".": "A single step of the autopilot",
    "o, i": "Show or hide the planner's route",
    "v": "Compare the four autopilots side by side",
    "n, r": "New game; the same food again",
    "m": "Settings: size, wrap-around, mazes, speed-up",
    "c": "The command that shares a finished game's deal",
}

PILOTS = {
    "planner": "Goes straight for the food, by routes that keep a way through every cell.",
    "cycle": "Follows one loop through every cell: safe, and slow.",
    "greedy": "Takes the shortest path if its tail stays in reach.",
    "dfs": "Takes the shortest path, come what may. Cells that it tried in vain are shaded.",
}
PAUSED = note("Paused", "Press p or steer to go on.")


def agent_name(agent: str) -> str:
    return "DFS" if agent == "dfs" else agent.title()


def board_name(settings: Settings) -> str:
    return settings.board.replace("x", "×", 1)


def ready(daily: bool) -> Content:
    aside = Content.styled("g lets the autopilot play.", "$muted")
    if daily:
        aside = Content.styled(f"Today's goal is length {DAILY_GOAL}.", "$accent")
    return note("Ready", "Press an arrow, or click beside the snake.", aside)


def piloted(agent: str, proven: bool, paused: bool) -> Content:
    proof = Content.styled("✓ cannot lose", "bold $success") if proven else ""
    return note(agent_name(agent) + ", paused" * paused, PILOTS[agent], proof)


def ending(snake: Snake, best: bool, assisted: bool) -> Content:
    if snake.won:
        title, tone, cause = "Board filled", "success", f"Won in {snake.steps:,} steps."
    elif snake.stalled:
        title, tone, cause = "Stalled", "error", "The autopilot went round in circles."
    else:
        wall = snake.crash == snake.body[0] or snake.crash in snake.walls
        title, tone, cause = "Crashed", "error", f"The snake hit {'a wall' if wall else 'itself'}."
    if best and snake.length > 1:
        title, tone = "★ New best!", "accent"
    return note(
        title,
        cause,
        Content.assemble(("Assisted. " if assisted else "", "$muted"), "Press n to start anew."),
        tone=tone,
    )
