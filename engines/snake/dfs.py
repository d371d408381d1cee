"""The shortest path to the food, by depth-first search with deepening and pruning.

A path is cut off once its length plus the distance left passes a limit, which starts at the distance to
the food. When every path is cut off, the limit rises to the least that lets one go on, and the search
resumes from the cuts. So each cell is first entered by a shortest path, and need never be entered again.
"""

from typing import NamedTuple

from mypy_extensions import i64

from engines.snake.grid import NOWHERE, SIDES, edge_of, filled
from engines.snake.paths import Situation


class Entry(NamedTuple):
    """The search has entered a cell."""

    cell: int
    previous: int
    limit: int
    onward: list[tuple[int, int]]
    """Each cell that it could go on to, with the least limit that allows that."""


def search(situation: Situation, trace: list[Entry] | None = None) -> tuple[list[int], list[int]]:
    """The route, empty if there is none, and the cells searched, in order. `trace` is told of each."""
    grid, food = situation.grid, situation.food
    came_from = filled(grid.cells, NOWHERE)
    searched: list[int] = []
    limit: i64 = grid.distance(situation.head, food)
    cuts: dict[int, list[tuple[i64, i64, i64]]] = {limit: [(situation.head, situation.head, 0)]}
    while cuts:
        limit = min(cuts)
        stack = cuts[limit]
        while stack:
            cell, previous, step = stack.pop()
            if came_from[cell] != NOWHERE:
                continue
            came_from[cell] = previous
            searched.append(cell)
            if trace is not None:
                trace.append(Entry(cell, previous, limit, []))
            if cell == food:
                return situation.traced(came_from, food), searched[1:]
            for edge in range(edge_of(cell, 0), edge_of(cell, SIDES)):
                entered = grid.beside[edge]
                if situation.allows(entered, step + 1) and came_from[entered] == NOWHERE:
                    shortest = step + 1 + grid.distance(entered, food)
                    cuts.setdefault(shortest, []).append((entered, cell, step + 1))
                    if trace is not None:
                        trace[-1].onward.append((entered, shortest))
        del cuts[limit]
    return [], searched[1:]
