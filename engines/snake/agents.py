"""The four agents, behind one interface: a view in, a plan out. None keeps anything between plans."""

from collections.abc import Callable, Sequence

from engines.snake import dfs
from engines.snake.cycle import Cycle
from engines.snake.lanes import lanes_of
from engines.snake.paths import Flood, Position, can_escape, position_of, wander
from engines.snake.planner import safe_route
from engines.snake.view import Plan, View
from engines.snake.weights import Effort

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


def plan_cycle(view: View) -> Plan:
    """Round a Hamiltonian cycle. A snake that is on none is first brought onto one by the planner."""
    position = position_of(view)
    for lanes in lanes_of(view.board):
        if route := Cycle(lanes, position).route():
            return _plan(view, position, route, proven=True)
    return plan_safely(view)


def plan_safely(view: View, effort: Effort | None = None) -> Plan:
    """The planner. Where a player has left it no way to a safe shape yet, it plays as `greedy` does."""
    position = position_of(view)
    route = safe_route(view.board, position, effort or Effort(position.grid.capacity))
    return _plan(view, position, route, proven=True) if route else plan_greedy(view)


AGENTS: dict[str, Agent] = {
    "dfs": plan_dfs,
    "greedy": plan_greedy,
    "cycle": plan_cycle,
    "planner": plan_safely,
}


def _plan(view: View, position: Position, route: Sequence[int], proven: bool = False) -> Plan:
    """A plan along the route. With no route the snake plays for time, and with no step left it crashes."""
    route = route or wander(position)
    return Plan(position.grid.moves(position.head, route) or view.heading, route, proven=proven)
