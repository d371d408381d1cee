"""The engine's objections, in the player's words."""

from engines.errors import RefusedError
from engines.snake.mazes import MAZES
from engines.snake.problems import Problem
from tui.locale import later, tr

MESSAGES: dict[object, str] = {
    Problem.SIDE_OUT_OF_RANGE: later("each side must be from {least} to {most}, not {size}"),
    Problem.SPEED_OUT_OF_RANGE: later("the speed must be from {least} to {most} steps a second, not {speed}"),
    Problem.UNKNOWN_MAZE: later("there is no maze called {maze!r}; choose from {mazes}"),
    Problem.MAZE_DOES_NOT_FIT: later("a maze needs even sides of {least} or more, not {size}"),
}


def worded(error: RefusedError) -> str:
    return tr(MESSAGES[error.problem], mazes=", ".join(MAZES), **error.details)
