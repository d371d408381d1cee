"""An agent at the controls: a few meals ahead of the drawn snake for the app, or a whole game for a bench."""

from dataclasses import asdict
from typing import NamedTuple

from engines.record import Move, Record
from engines.snake.agents import AGENTS
from engines.snake.rules import STALLED, Snake
from engines.snake.settings import Settings
from engines.snake.view import Plan, View

PATIENCE = 4
"""An agent has stalled after this many steps for each cell of the board without a meal."""
CALL_WORK = 20_000
"""One call makes no more plans than this divided by the board's cells, so that it stays short."""


class Snapshot(NamedTuple):
    """A game in progress, without its past. The agent is shown only the view."""

    record: Record
    view: View
    hunger: int
    """The agent's steps since its last meal."""


class Ahead(NamedTuple):
    plans: list[Plan]
    """To be made in order. If the agent stalls, the last one's moves are STALLED."""
    then: Snapshot | None
    """The game after those plans; None if they end it."""


class Played(NamedTuple):
    start: int
    walls: list[int]
    food: list[int]
    moves: str
    won: bool
    length: int


def snapshot(snake: Snake, hunger: int = 0) -> Snapshot:
    return Snapshot(
        Record("snake", asdict(snake.settings), snake.seed, snake.deal).again(), snake.view(), hunger
    )


def play_ahead(agent: str, start: Snapshot, meals: int = 1) -> Ahead:
    """Plan up to this many meals. A plan that only plays for time counts as one."""
    snake = Snake(start.record.again())
    snake.place(start.view)
    hunger = start.hunger
    plans: list[Plan] = []
    while not snake.over and len(plans) < min(meals, CALL_WORK // snake.capacity):
        plan = Plan(STALLED, ()) if hunger > PATIENCE * snake.capacity else AGENTS[agent](snake.view())
        hunger = 0 if snake.apply(Move(0, plan.moves)).meals else hunger + len(plan.moves)
        plans.append(plan)
    return Ahead(plans, None if snake.over else snapshot(snake, hunger))


def suggest(view: View) -> Plan:
    """The planner's route for a player, whatever shape the snake is in."""
    return AGENTS["planner"](view)


def play_game(agent: str, settings: Settings, seed: int) -> Played:
    """A whole game, planned and played just as the app does it."""
    snake = Snake(Record("snake", asdict(settings), seed))
    batches = []
    ahead = Ahead([], snapshot(snake))
    while ahead.then:
        ahead = play_ahead(agent, ahead.then, snake.capacity)
        for plan in ahead.plans:
            snake.apply(Move(0, plan.moves))
            batches.append(plan.moves)
    deal, moves = snake.deal, "".join(batches).removesuffix(STALLED)
    return Played(deal["start"][0], deal["walls"], deal["food"], moves, snake.won, snake.length)
