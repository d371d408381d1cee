"""An agent's plans, made in the worker a few meals ahead of the drawn snake, so that it never stutters.

The agent still sees only what a player would see at each of those meals.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from time import monotonic

from engines.errors import InputError
from engines.snake.autopilot import Ahead, Snapshot, play_ahead, snapshot
from engines.snake.losses import Loss, Reason
from engines.snake.rules import STALLED, Snake
from engines.snake.view import Plan
from tui.snake.own.file import AgentFile, Pilot
from tui.snake.own.output import Output
from tui.widgets.pane import Services

PLANS_AHEAD = 4
TICKS_AHEAD = 5
LONG_WAIT = 0.5
CALL_SECONDS = 0.05
"""When the snake outruns the plans, a call to the worker covers as many meals as fit in about this time."""


class PlanFeed:
    def __init__(self, pilot: Pilot, snake: Snake) -> None:
        self.pilot = pilot
        self.output = Output()
        self.forfeit: Loss | None = None
        """Why the agent gave the game up, once it has."""
        self._wanted = 1
        """How many steps to keep ready: a few ticks' worth."""
        self.ready = 0
        self._next: Snapshot | None = snapshot(snake)
        self._plans: deque[Plan] = deque()
        self._taken = 0
        """The steps already made of the first plan."""
        self._running_low = asyncio.Event()
        self._asked_at: float | None = None
        self.proven = False
        """From the present position on, the agent cannot lose."""

    @property
    def exhausted(self) -> bool:
        """The plans reach the end of the game."""
        return self._next is None

    @property
    def is_kept_waiting(self) -> bool:
        return not self.ready and self._asked_at is not None and monotonic() - self._asked_at > LONG_WAIT

    @property
    def route(self) -> Sequence[int]:
        """What is left of the plan now being followed."""
        return self._plans[0].route[self._taken :] if self._plans else ()

    @property
    def searched(self) -> frozenset[int]:
        """The cells that were tried and led nowhere."""
        return (
            frozenset(self._plans[0].searched).difference(self._plans[0].route)
            if self._plans
            else frozenset()
        )

    def take(self, steps: int) -> list[str]:
        """The actions that make the next steps, or as many as are ready."""
        self._wanted = TICKS_AHEAD * steps if steps > 1 or isinstance(self.pilot, str) else 1
        moves: list[str] = []
        while steps and self._plans:
            part = self._plans[0].moves[self._taken : self._taken + steps]
            moves.append(part)
            steps, self.ready, self._taken = (
                steps - len(part),
                self.ready - len(part),
                self._taken + len(part),
            )
            self.proven, self.forfeit = self._plans[0].proven, self._plans[0].forfeit
            if self._taken == len(self._plans[0].moves):
                self._plans.popleft()
                self._taken = 0
        self._running_low.set()
        return [action for action in "".join(moves).partition(STALLED) if action]

    async def fill(self, services: Services, when_ready: Callable[[], None]) -> None:
        """Keep plans coming, until the game's end or until cancelled."""
        if isinstance(self.pilot, AgentFile):
            await self._fill_from_file(self.pilot, when_ready)
        else:
            await self._fill(partial(services.ask, None, play_ahead, self.pilot), PLANS_AHEAD, when_ready)

    async def _fill_from_file(self, file: AgentFile, when_ready: Callable[[], None]) -> None:
        """A thread waits on the agent's process, so that the worker stays free.

        Step by step it is not asked ahead, so what it prints is about the position on the screen.
        """
        from tui.snake.own.process import start

        try:
            agent = start(file, self.output.add)
        except InputError as error:
            self._accept(Ahead([Plan(STALLED, (), forfeit=Loss(Reason.ERROR, str(error)))], None))
            when_ready()
            return
        with agent:
            await self._fill(lambda *job: asyncio.to_thread(play_ahead, agent, *job), 1, when_ready)

    def _accept(self, ahead: Ahead) -> None:
        (plans, self._next), self._asked_at = ahead, None
        self._plans.extend(plans)
        self.ready += sum(len(plan.moves) for plan in plans)

    async def _fill(
        self,
        ask: Callable[[Snapshot, int], Awaitable[Ahead]],
        least_plans: int,
        when_ready: Callable[[], None],
    ) -> None:
        meals = 1
        while self._next:
            if len(self._plans) >= least_plans and self.ready >= self._wanted:
                self._running_low.clear()
                await self._running_low.wait()
                continue
            began = self._asked_at = monotonic()
            self._accept(await ask(self._next, meals))
            hurry = self.ready < self._wanted and monotonic() - began < CALL_SECONDS
            meals = min(2 * meals, 1024) if hurry else max(1, meals // 2)
            when_ready()
