"""What a game of Snake is played on, and how fast."""

from dataclasses import dataclass

from engines.errors import RefusedError
from engines.snake.mazes import MAZES, SMALLEST_MAZE
from engines.snake.problems import Problem

SHORTEST_SIDE, LONGEST_SIDE = 4, 100
SLOWEST, FASTEST = 1, 100_000
AGENTS = ("dfs", "greedy", "cycle", "planner")
DAILY_GOAL = 25
"""Hardly anyone fills a board, so this length is what completes the day's course."""
RACE_GOAL = 20


@dataclass(frozen=True)
class Settings:
    width: int = 18
    height: int = 18
    wrap: bool = False
    maze: str | None = None
    speed: int = 10
    """Steps a second."""
    speedup: bool = False
    """The snake gets faster as it grows."""

    def __post_init__(self) -> None:
        sides = (self.width, self.height)
        if min(sides) < SHORTEST_SIDE or max(sides) > LONGEST_SIDE:
            raise RefusedError(
                Problem.SIDE_OUT_OF_RANGE, least=SHORTEST_SIDE, most=LONGEST_SIDE, size=self.size
            )
        if not SLOWEST <= self.speed <= FASTEST:
            raise RefusedError(Problem.SPEED_OUT_OF_RANGE, least=SLOWEST, most=FASTEST, speed=self.speed)
        if self.maze is None:
            return
        if self.maze not in MAZES:
            raise RefusedError(Problem.UNKNOWN_MAZE, maze=self.maze)
        if min(sides) < SMALLEST_MAZE or self.width % 2 or self.height % 2:
            raise RefusedError(Problem.MAZE_DOES_NOT_FIT, least=SMALLEST_MAZE, size=self.size)

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def board(self) -> str:
        """Such as `18x18 wrap rooms`."""
        return " ".join(filter(None, (self.size, "wrap" if self.wrap else "", self.maze)))

    @property
    def mode(self) -> str:
        """What a score competes under, such as `18x18 wrap rooms speed 10`."""
        return f"{self.board} speed {self.speed}{' rising' if self.speedup else ''}"

    def pace(self, length: int) -> float:
        """Steps a second at this length. With `speedup` it doubles by length 51 and stops at three times."""
        return self.speed * min(3.0, 1 + (length - 1) / 50) if self.speedup else self.speed
