"""Paths among a moving body, for the agents that have no proof of safety.

A body cell is in the way only until the tail has passed it, so each cell has the step at which it is
vacated. A snake that can reach any such cell in time can follow its own trail from there for ever.
"""

from collections.abc import Sequence

from librt.vecs import vec
from mypy_extensions import i64

from engines.snake.grid import NOWHERE, SIDES, Grid, edge_of, filled, grid_of
from engines.snake.view import View


class Situation:
    """A snake on its grid, as a search needs it."""

    def __init__(self, grid: Grid, body: tuple[int, ...], behind: i64, food: i64) -> None:
        self.grid = grid
        self.body = body
        self.head: i64 = body[0]
        self.length: i64 = len(body)
        self.behind = behind
        """The cell that the first step may not enter."""
        self.food = food
        self.vacated_at = filled(grid.cells, 0)
        """For each cell, the first step on which the head may enter it."""
        step = self.length
        for cell in body:
            self.vacated_at[cell] = step
            step -= 1

    def allows(self, cell: i64, step: i64) -> bool:
        return cell != NOWHERE and self.vacated_at[cell] <= step and (step > 1 or cell != self.behind)

    def traced(self, came_from: vec[i64], cell: i64) -> list[int]:
        """The route to a cell, from a search's record of how it got to each."""
        route: list[int] = []
        while cell != self.head:
            route.append(cell)
            cell = came_from[cell]
        return route[::-1]

    def with_food(self, food: i64) -> "Situation":
        return Situation(self.grid, self.body, self.behind, food)

    def after(self, route: Sequence[int]) -> "Situation":
        """The situation at the end of a route that stops at the food or before it."""
        eats = route[-1] == self.food
        trail = tuple(route[::-1]) + self.body
        return Situation(
            self.grid, trail[: self.length + int(eats)], trail[1], NOWHERE if eats else self.food
        )


def situation_of(view: View) -> Situation:
    grid = grid_of(view.board)
    return Situation(grid, view.body, grid.behind(view.body[0], view.heading), view.food)


class Flood:
    """A breadth-first search from the head, to the food or else, round the food, to the snake's own trail."""

    def __init__(self, situation: Situation, to_food: bool) -> None:
        beside, cells = situation.grid.beside, situation.grid.cells
        came_from, steps, queue = filled(cells, NOWHERE), filled(cells, 0), filled(cells, situation.head)
        came_from[situation.head] = situation.head
        self.came_from, self.steps, self.queue = came_from, steps, queue
        self.route: list[int] = []
        """Empty if there is no way."""
        done: i64 = 0
        reached: i64 = 1
        while done < reached and not self.route:
            cell = queue[done]
            done += 1
            for edge in range(edge_of(cell, 0), edge_of(cell, SIDES)):
                entered = beside[edge]
                if not situation.allows(entered, steps[cell] + 1) or came_from[entered] != NOWHERE:
                    continue
                if entered == situation.food and not to_food:
                    continue
                came_from[entered], steps[entered], queue[reached] = cell, steps[cell] + 1, entered
                reached += 1
                if entered == situation.food if to_food else situation.vacated_at[entered] > 0:
                    self.route = situation.traced(came_from, entered)
                    break
        self.room = reached
        """How many cells it saw."""


def can_escape(situation: Situation) -> bool:
    """Whether the snake can get back onto its trail. One shorter than a block's rim can't trap itself."""
    return (
        situation.length < 4
        or situation.length == situation.grid.capacity
        or bool(Flood(situation, False).route)
    )


def wander(situation: Situation) -> list[int]:
    """Steps that play for time: the longest way back to the trail, or else along the edge of the most room.

    Empty if the snake has no step left.
    """
    best: list[int] = []
    best_merit = (-1, 0, 0)
    beside = situation.grid.beside
    for edge in range(edge_of(situation.head, 0), edge_of(situation.head, SIDES)):
        cell = beside[edge]
        if not situation.allows(cell, 1):
            continue
        then = situation.after([cell])
        escape = Flood(then, False)
        if escape.route:
            merit = (1, len(escape.route), int(situation.grid.distance(cell, situation.food)))
        else:
            exits = sum(then.allows(beside[edge_of(cell, direction)], 1) for direction in range(SIDES))
            merit = (0, int(escape.room), -exits)
        if merit > best_merit:
            # On a large board a search for every single step would cost too much.
            onward = [] if cell == situation.food else escape.route[: situation.grid.cells // 500]
            best, best_merit = [cell, *onward], merit
    return best
