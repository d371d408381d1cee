"""Snake, as the interface knows it."""

from engines.snake.settings import DAILY_GOAL, RACE_GOAL
from tui.catalog import Entry, RaceWords
from tui.figures import TIME, Figure, Scoring
from tui.locale import later, tr
from tui.snake.colors import COLORS

LENGTH = Figure("length", later("Length"))
SCORING = Scoring(
    (LENGTH, Figure("steps", later("Steps")), TIME),
    (LENGTH,),
    later("Filled"),
    later("Ended"),
    later("Ended at length {value}"),
    later("length {value}"),
    counts_wins=False,
)
FEATURES = {
    "wrap": later("wrap"),
    "pillars": later("pillars"),
    "cross": later("cross"),
    "rooms": later("rooms"),
    "courtyard": later("courtyard"),
    "zigzag": later("zigzag"),
    "pinwheel": later("pinwheel"),
    "diamond": later("diamond"),
}
RACE = RaceWords(
    {"open": later("open field"), **FEATURES},
    later("Grow to length {goal} on the same course. A crash stops you, and adds {seconds} seconds."),
    later("Crashed: {seconds} seconds more. Steer to go on."),
    {"goal": RACE_GOAL},
    later("Go! Steer to set off."),
)


def board_label(board: str) -> str:
    """For `Settings.board`: its size, then each feature."""
    return " ".join(tr(FEATURES[word]) if word in FEATURES else word for word in board.split())


def mode_label(mode: str) -> str:
    board, _, pace = mode.partition(" speed ")
    speed, _, rising = pace.partition(" ")
    message = later("{board} speed {speed} rising") if rising else later("{board} speed {speed}")
    return tr(message, board=board_label(board), speed=speed)


ENTRY = Entry(
    later("Snake"),
    pane="tui.snake.pane:SnakePane",
    commands="tui.snake.commands.main:app",
    colors=COLORS,
    scoring=lambda mode: SCORING,
    mode_label=mode_label,
    daily_task=lambda: tr("to length {length}", length=DAILY_GOAL),
    racing=RACE,
    onlooker="tui.snake.onlooker:SnakeOnlooker",
)
