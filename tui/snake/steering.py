"""Who steers the snake, the player or an agent, and the route that is shown for either."""

from collections.abc import Callable, Coroutine
from functools import partial

from textual.widget import Widget
from textual.worker import Worker

from engines.snake.autopilot import suggest
from engines.snake.rules import Snake
from engines.snake.turns import Turns
from tui.snake.feed import PlanFeed
from tui.widgets.pane import Services

Cells = frozenset[int]


class Steering:
    """Its jobs run as workers of `owner`, and call `when_planned` as each answer arrives."""

    def __init__(self, owner: Widget, services: Services, when_planned: Callable[[], None]) -> None:
        self._owner, self._services, self._when_planned = owner, services, when_planned
        self.turns = Turns()
        self.feed: PlanFeed | None = None
        self._snake: Snake
        self._suggested: list[int] = []
        """Where the head was at step `_suggested_at`, then each cell of the planner's route from there."""
        self._suggested_at = 0
        self._asking = False

    def hand_over(self, snake: Snake, agent: str | None) -> None:
        """To that agent, or to the player."""
        self._owner.workers.cancel_group(self._owner, "steering")
        self._snake, self._suggested, self._asking = snake, [], False
        self.turns.clear()
        self.feed = PlanFeed(agent, snake) if agent and not snake.over else None
        if self.feed:
            self._start(partial(self.feed.fill, self._services, self._when_planned))

    def _start(self, job: Callable[[], Coroutine[None, None, None]]) -> Worker[None]:
        """Not yet a coroutine, which Python would warn of if it were cancelled before it began."""
        return self._owner.run_worker(job, group="steering")

    def actions(self, steps: int) -> list[str]:
        """The next steps; none while a plan or the first key is awaited."""
        if self.feed:
            return self.feed.take(steps)
        direction = self.turns.take(self._snake.heading)
        return [direction * steps] if direction else []

    def toward(self, right: float, down: float) -> str:
        """The turn that a click means, so far to the right of the head and below it."""
        heading = self.turns.last(self._snake.heading)
        sideways = heading in "UD" if heading else abs(right) > abs(down)
        return "LR"[right > 0] if sideways else "UD"[down > 0]

    def route(self) -> tuple[Cells, Cells]:
        """The cells ahead, and those that were searched. A player who leaves the route gets a new one."""
        if self.feed:
            return self.feed.route, self.feed.searched
        snake = self._snake
        rest = self._suggested[snake.steps - self._suggested_at :]
        if (len(rest) < 2 or rest[0] != snake.body[0]) and not self._asking:
            self._asking = True
            self._start(partial(self._suggest, snake))
        return frozenset(rest[1:]), frozenset()

    async def _suggest(self, snake: Snake) -> None:
        if snake.over:
            return
        view, step = snake.view(), snake.steps
        plan = await self._services.ask(None, suggest, view)
        self._suggested, self._suggested_at, self._asking = [view.body[0], *plan.route], step, False
        if plan.route:
            self._when_planned()
