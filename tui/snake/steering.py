"""Who steers the snake, the player or an agent, and the lines that are drawn ahead of it."""

from collections.abc import Callable, Coroutine, Sequence
from functools import partial

from textual.widget import Widget
from textual.worker import Worker

from engines.snake.agents import PROVERS
from engines.snake.autopilot import suggest
from engines.snake.rules import Snake
from engines.snake.safety import proof
from engines.snake.turns import Turns
from tui.snake import looks
from tui.snake.feed import PlanFeed
from tui.snake.own.file import Pilot
from tui.widgets.pane import Services


class Steering:
    """Its jobs run as workers of `owner`, and call `when_planned` as each answer arrives."""

    def __init__(self, owner: Widget, services: Services, when_planned: Callable[[], None]) -> None:
        self._owner, self._services, self._when_planned = owner, services, when_planned
        self.turns = Turns()
        self.feed: PlanFeed | None = None
        self.route_wanted = self.cycle_wanted = False
        self._snake: Snake
        self._suggested: list[int] = []
        """Where the head was at step `_suggested_at`, then each cell of the planner's route from there."""
        self._suggested_at = 0
        self._asking = False
        self._cycle: looks.Marks = {}
        self._cycle_for: int | None = None
        """The step of the meal that this cycle proves safe."""

    @property
    def has_cycle(self) -> bool:
        """Whether whoever plans the route keeps to a cycle."""
        return not self.feed or self.feed.pilot in PROVERS

    def hand_over(self, snake: Snake, pilot: Pilot | None) -> None:
        """To that agent, or to the player."""
        self._owner.workers.cancel_group(self._owner, "steering")
        self._snake, self._suggested, self._asking, self._cycle_for = snake, [], False, None
        self.route_wanted, self.cycle_wanted = pilot is not None, False
        self.turns.clear()
        self.feed = PlanFeed(pilot, snake) if pilot and not snake.over else None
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

    def toward(self, right: float, down: float, standing: bool) -> str:
        """The turn that a click means, so far to the right of the head and below it.

        A snake that stands still may also set off straight on.
        """
        heading = "" if standing else self.turns.last(self._snake.heading)
        sideways = heading in "UD" if heading else abs(right) > abs(down)
        return "LR"[right > 0] if sideways else "UD"[down > 0]

    def lead_along(self, route: list[int]) -> None:
        """Show the player this route, for as long as they follow it."""
        self._suggested, self._suggested_at = [self._snake.body[0], *route], self._snake.steps
        self.route_wanted = True
        self._when_planned()

    def marks(self) -> looks.Marks:
        if self._snake.over or not (self.route_wanted or self.cycle_wanted):
            return {}
        route = self._route()
        marks = self._cycle_after(route) if self.cycle_wanted else {}
        if self.route_wanted:
            tried = looks.each(looks.VISITED, self.feed.searched if self.feed else ())
            return (
                tried | marks | looks.line(looks.ROUTE, [self._snake.body[0], *route], *self._snake.board[:2])
            )
        return marks

    def _cycle_after(self, route: Sequence[int]) -> looks.Marks:
        """While the next route is awaited, the last cycle stays."""
        snake = self._snake
        if route and self._cycle_for != snake.steps + len(route):
            lap = proof(snake.view(), route)
            self._cycle = looks.line(looks.CYCLE, lap + lap[:1], snake.board.width, snake.board.height)
            self._cycle_for = snake.steps + len(route)
        return {} if self._cycle_for is None else self._cycle

    def _route(self) -> Sequence[int]:
        """A player who leaves the route gets a new one."""
        if self.feed:
            return self.feed.route
        snake = self._snake
        rest = self._suggested[snake.steps - self._suggested_at :]
        if len(rest) > 1 and rest[0] == snake.body[0]:
            return rest[1:]
        if not self._asking:
            self._asking = True
            self._start(partial(self._suggest, snake))
        return ()

    async def _suggest(self, snake: Snake) -> None:
        if snake.over:
            return
        view, step = snake.view(), snake.steps
        plan = await self._services.ask(None, suggest, view)
        self._suggested, self._suggested_at, self._asking = [view.body[0], *plan.route], step, False
        self._cycle_for = None
        if plan.route:
            self._when_planned()
