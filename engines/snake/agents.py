"""The four agents, behind one interface: a view in, a plan out. None keeps anything between plans."""

from collections.abc import Callable

from engines.snake import dfs
from engines.snake.cycle import Cycle
from engines.snake.lanes import lanes_of
from engines.snake.paths import Flood, Situation, can_escape, situation_of, wander
from engines.snake.planner import safe_route
from engines.snake.view import Plan, View
from engines.snake.weights import Effort

LONGEST_WAIT = 40
"""A plan that plays for time ends after about this many steps, so that making it stays quick."""


def plan_dfs(view: View) -> Plan:
    """The shortest path to the food, come what may."""
    searched: list[int] = []

    def shortest(situation: Situation) -> list[int]:
        route, searched[:] = dfs.search(situation)
        return route

    return _when_possible(view, shortest)._replace(searched=searched)


def plan_greedy(view: View) -> Plan:
    """The shortest path to the food, if the tail stays within reach after the meal."""

    def shortest_with_escape(situation: Situation) -> list[int]:
        route = Flood(situation, to_food=True).route
        return route if route and can_escape(situation.after(route)) else []

    return _when_possible(view, shortest_with_escape)


def plan_cycle(view: View) -> Plan:
    """Round a Hamiltonian cycle. A snake that is on none is first brought onto one by the planner."""
    situation = situation_of(view)
    for lanes in lanes_of(view.board):
        if route := Cycle(lanes, situation).route():
            return Plan(situation.grid.moves(situation.head, route), route, proven=True)
    effort = Effort(situation.grid.capacity)
    effort.most_grace = 0
    return plan_safely(view, effort)


def plan_safely(view: View, effort: Effort | None = None) -> Plan:
    """The planner. Where a player has left it no way to a safe shape yet, it plays as `greedy` does."""
    situation = situation_of(view)
    if route := safe_route(view.board, situation, effort or Effort(situation.grid.capacity)):
        return Plan(situation.grid.moves(situation.head, route), route, proven=True)
    return plan_greedy(view)


AGENTS: dict[str, Callable[[View], Plan]] = {
    "dfs": plan_dfs,
    "greedy": plan_greedy,
    "cycle": plan_cycle,
    "planner": plan_safely,
}
PROVERS = ("cycle", "planner")
"""The only agents whose claim that they cannot lose is believed: each has made the proof."""


def _when_possible(view: View, to_food: Callable[[Situation], list[int]]) -> Plan:
    """Play for time until `to_food` has a route. With no step left, go straight on and crash."""
    situation = situation_of(view)
    route: list[int] = []
    while len(route) < LONGEST_WAIT and view.food not in route[-1:]:
        onward = to_food(situation) or wander(situation)
        if not onward:
            break
        route += onward
        situation = situation.after(onward)
    return Plan(situation.grid.moves(view.body[0], route) or view.heading, route)
