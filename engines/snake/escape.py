"""A way back to the tail: a route onto the snake's own trail, along which it could follow itself for ever.

A flood finds most. Where it doesn't, the snake may yet wind about until its body has moved on, so a
depth-first search tries every winding, tightest first, until its allowance of work is spent.
"""

from mypy_extensions import i64

from engines.snake.grid import NOWHERE, SIDES, edge_of, filled
from engines.snake.paths import Flood, Situation


class Escape:
    def __init__(self, situation: Situation, allowance: i64) -> None:
        if situation.length == 1 and situation.behind != NOWHERE:  # its trail is the cell that it came from
            situation = Situation(
                situation.grid, (situation.head, situation.behind), situation.behind, situation.food
            )
        self._situation = situation
        self._on_route = filled(situation.grid.cells, 0)
        self._seen_at = filled(situation.grid.cells, 0)
        self._queue = filled(situation.grid.cells, 0)
        self.work: i64 = 0
        self.route: list[int] = Flood(situation, to_food=False).route
        """Empty if none was found."""
        if not self.route:
            self._wind(allowance)

    def _wind(self, allowance: i64) -> None:
        situation, route = self._situation, self.route
        untried = [self._ways_on(situation.head)]
        while untried and self.work < allowance:
            if not untried[-1]:
                untried.pop()
                if route:
                    self._on_route[route.pop()] = 0
                continue
            cell = untried[-1].pop()
            route.append(cell)
            self._on_route[cell] = 1
            fills_board = cell == situation.food and situation.length + 1 == situation.grid.capacity
            if situation.vacated_at[cell] or fills_board:
                return
            untried.append(self._ways_on(cell))
        route.clear()

    def _tail_steps(self) -> i64:
        """How far the tail has moved. A meal holds it back by a step."""
        food = self._situation.food
        return len(self.route) - (0 if food == NOWHERE else self._on_route[food])

    def _ways_on(self, cell: i64) -> list[int]:
        """The cells that the route can go on to, the most promising last."""
        situation = self._situation
        if situation.length + 1 < situation.grid.capacity and not self._has_room(cell):
            return []
        ways: list[tuple[int, int]] = []
        for edge in range(edge_of(cell, 0), edge_of(cell, SIDES)):
            entered = situation.grid.beside[edge]
            if (
                entered == NOWHERE
                or self._on_route[entered]
                or (entered == situation.behind and not self.route)
            ):
                continue
            if situation.vacated_at[entered] <= self._tail_steps() + 1:
                ways.append((0 if situation.vacated_at[entered] else -1 - self._exits(entered), entered))
        return [way for _, way in sorted(ways)]

    def _is_free(self, cell: i64) -> bool:
        return cell != NOWHERE and not (self._situation.vacated_at[cell] or self._on_route[cell])

    def _exits(self, cell: i64) -> i64:
        count: i64 = 0
        for edge in range(edge_of(cell, 0), edge_of(cell, SIDES)):
            if self._is_free(self._situation.grid.beside[edge]):
                count += 1
        return count

    def _has_room(self, start: i64) -> bool:
        """Whether crossing every free cell within reach would take until some body cell beside them opens."""
        situation, queue = self._situation, self._queue
        stamp = self.work + 1
        soonest: i64 = 2 * situation.grid.cells
        queue[0] = start
        done: i64 = 0
        reached: i64 = 1
        while done < reached and soonest > self._tail_steps() + reached:
            for edge in range(edge_of(queue[done], 0), edge_of(queue[done], SIDES)):
                cell = situation.grid.beside[edge]
                if cell != NOWHERE and situation.vacated_at[cell]:
                    soonest = min(soonest, situation.vacated_at[cell])
                elif self._is_free(cell) and self._seen_at[cell] != stamp:
                    self._seen_at[cell] = stamp
                    queue[reached] = cell
                    reached += 1
            done += 1
        self.work += done
        return soonest <= self._tail_steps() + reached
