"""The three searches that can be watched."""

from enum import Enum, auto

from engines.snake.paths import situation_of
from engines.snake.view import View
from engines.snake.watching.exhaustive import Exhaustive
from engines.snake.watching.recorded import breadth_first, depth_first
from engines.snake.watching.scene import Watched


class Method(Enum):
    EVERY_PATH = auto()
    DFS = auto()
    BFS = auto()


def begin(method: Method, view: View) -> Watched:
    situation = situation_of(view)
    if method is Method.EVERY_PATH:
        return Exhaustive(situation)
    return depth_first(situation) if method is Method.DFS else breadth_first(situation)
