"""The planner's route for a player: it is asked for again whenever the snake leaves it."""

from collections.abc import Callable

from textual.widget import Widget

from engines.snake.autopilot import suggest
from engines.snake.rules import Snake
from tui.widgets.pane import Services


class Suggestions:
    def __init__(self, owner: Widget, services: Services, when_ready: Callable[[], None]) -> None:
        self._owner, self._services, self._when_ready = owner, services, when_ready
        self._path: list[int] = []
        """Where the head was at step `_first_step`, then each cell of the route."""
        self._first_step = 0
        self._asking = False

    def forget(self) -> None:
        self._owner.workers.cancel_group(self._owner, "assist")
        self._path, self._asking = [], False

    def route_for(self, snake: Snake) -> frozenset[int]:
        """The cells ahead. While a new route is on its way, these are the rest of the old one."""
        rest = self._path[snake.steps - self._first_step :]
        if (len(rest) < 2 or rest[0] != snake.body[0]) and not self._asking:
            self._asking = True
            self._owner.run_worker(self._ask(snake), group="assist")
        return frozenset(rest[1:])

    async def _ask(self, snake: Snake) -> None:
        if snake.over:
            return
        view, step = snake.view(), snake.steps
        plan = await self._services.ask(None, suggest, view)
        self._path, self._first_step = [view.body[0], *plan.route], step
        self._asking = False
        if plan.route:
            self._when_ready()
