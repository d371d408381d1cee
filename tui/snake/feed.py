"""An agent's plans, made in the worker a few meals ahead of the drawn snake, so that it never stutters.

The agent still sees only what a player would see at each of those meals.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from time import monotonic

from engines.snake.autopilot import Snapshot, play_ahead, snapshot
from engines.snake.rules import STALLED, Snake
from engines.snake.view import Plan
from tui.widgets.pane import Services

PLANS_AHEAD = 4
TICKS_AHEAD = 5
CALL_SECONDS = 0.05
"""When the snake outruns the plans, a call to the worker covers as many meals as fit in about this time."""


class PlanFeed:
    def __init__(self, agent: str, snake: Snake) -> None:
        self.agent = agent
        self._wanted = 1
        """How many steps to keep ready: a few ticks' worth."""
        self.ready = 0
        self._next: Snapshot | None = snapshot(snake)
        self._plans: deque[Plan] = deque()
        self._taken = 0
        """The steps already made of the first plan."""
        self._running_low = asyncio.Event()
        self.proven = False
        """From the present position on, the agent cannot lose."""

    @property
    def exhausted(self) -> bool:
        """The plans reach the end of the game."""
        return self._next is None

    @property
    def route(self) -> frozenset[int]:
        return frozenset(self._plans[0].route[self._taken :] if self._plans else ())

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
        self._wanted = TICKS_AHEAD * steps
        moves: list[str] = []
        while steps and self._plans:
            part = self._plans[0].moves[self._taken : self._taken + steps]
            moves.append(part)
            steps, self.ready, self._taken = (
                steps - len(part),
                self.ready - len(part),
                self._taken + len(part),
            )
            self.proven = self._plans[0].proven
            if self._taken == len(self._plans[0].moves):
                self._plans.popleft()
                self._taken = 0
        self._running_low.set()
        return [action for action in "".join(moves).partition(STALLED) if action]

    async def fill(self, services: Services, when_ready: Callable[[], None]) -> None:
        """Keep plans coming, until the game's end or until cancelled."""
        meals = 1
        while self._next:
            if len(self._plans) >= PLANS_AHEAD and self.ready >= self._wanted:
                self._running_low.clear()
                await self._running_low.wait()
                continue
            began = monotonic()
            plans, self._next = await services.ask(None, play_ahead, self.agent, self._next, meals)
            self._plans.extend(plans)
            self.ready += sum(len(plan.moves) for plan in plans)
            hurry = self.ready < self._wanted and monotonic() - began < CALL_SECONDS
            meals = min(2 * meals, 1024) if hurry else max(1, meals // 2)
            when_ready()
