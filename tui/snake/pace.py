"""The snake's timer: it turns a speed into ticks of one step or, past the frame rate, of many."""

from collections.abc import Callable
from math import ceil

from textual.timer import Timer
from textual.widget import Widget

from engines.snake.settings import FASTEST
from tui.locale import tr

PLAYER_SPEEDS = (2, 4, 6, 8, 10, 12, 15, 20, 30, 60)
PILOT_SPEEDS = (1, *PLAYER_SPEEDS, 200, 1000, FASTEST)
SMOOTH = 60
"""Up to this speed, every step is drawn."""
TURBO_FRAMES = 20


def next_speed(speed: int, change: int, speeds: tuple[int, ...]) -> int:
    if change > 0:
        return min((other for other in speeds if other > speed), default=speed)
    return max((other for other in speeds if other < speed), default=speed)


def speed_name(speed: int) -> str:
    return tr("turbo") if speed == FASTEST else tr("{speed}/s", speed=speed)


class Pace:
    """A tick that comes late is dropped, never made up for: a stalled terminal must not kill the snake."""

    def __init__(self, owner: Widget, tick: Callable[[int], None], congested: Callable[[], bool]) -> None:
        self._owner, self._tick, self._congested = owner, tick, congested
        self._speed = 0.0
        self._timer: Timer | None = None

    def run(self, speed: float) -> None:
        """Tick at so many steps a second; 0 stops."""
        if speed == self._speed:
            return
        self._speed = speed
        if self._timer:
            self._timer.stop()
        steps = 1 if speed <= SMOOTH else ceil(speed / TURBO_FRAMES)

        def tick() -> None:
            if self._speed and not self._congested():
                self._tick(steps)

        self._timer = self._owner.set_interval(steps / speed, tick) if speed else None
