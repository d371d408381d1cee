"""The four agents, behind one interface: a view in, a plan out. None keeps anything between plans."""

from collections.abc import Callable, Sequence

from engines.snake import dfs
from engines.snake.paths import Flood, Position, can_escape, position_of, wander
from engines.snake.view import Plan, View

Agent = Callable[[View], Plan]


def plan_dfs(view: View) -> Plan:
    """The shortest path to the food, come what may."""
    position = position_of(view)
    route, searched = dfs.search(position)
    return _plan(view, position, route)._replace(searched=searched)


def plan_greedy(view: View) -> Plan:
    """The shortest path to the food, if the tail stays within reach after the meal."""
    position = position_of(view)
    route = Flood(position, to_food=True).route
    return _plan(view, position, route if route and can_escape(position.after(route)) else [])


AGENTS: dict[str, Agent] = {
    "dfs": plan_dfs,
    "greedy": plan_greedy,
    "cycle": plan_greedy,
    "planner": plan_greedy,
}


def _plan(view: View, position: Position, route: Sequence[int], proven: bool = False) -> Plan:
    """A plan along the route. With no route the snake plays for time, and with no step left it crashes."""
    route = route or wander(position)
    return Plan(position.grid.moves(position.head, route) or view.heading, route, proven=proven)
