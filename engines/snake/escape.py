"""A way back to the tail: a route onto the snake's own trail, along which it could follow itself for ever.

A flood finds most. Where it doesn't, the snake may yet wind about until its body has moved on, so a
depth-first search tries every winding, tightest first, until its allowance of work is spent.
"""

from mypy_extensions import i64

from engines.snake.grid import NOWHERE, filled
from engines.snake.paths import Flood, Position


class Escape:
    def __init__(self, position: Position, allowance: i64) -> None:
        if position.length == 1 and position.behind != NOWHERE:  # its trail is the cell that it came from
            position = Position(
                position.grid, (position.head, position.behind), position.behind, position.food
            )
        self._position = position
        self._on_route = filled(position.grid.cells, 0)
        self._seen_at = filled(position.grid.cells, 0)
        self._queue = filled(position.grid.cells, 0)
        self.work: i64 = 0
        self.route: list[int] = Flood(position, to_food=False).route
        """Empty if none was found."""
        if not self.route:
            self._wind(allowance)

    def _wind(self, allowance: i64) -> None:
        position, route = self._position, self.route
        untried = [self._ways_on(position.head)]
        while untried and self.work < allowance:
            if not untried[-1]:
                untried.pop()
                if route:
                    self._on_route[route.pop()] = 0
                continue
            cell = untried[-1].pop()
            route.append(cell)
            self._on_route[cell] = 1
            fills_board = cell == position.food and position.length + 1 == position.grid.capacity
            if position.vacated_at[cell] or fills_board:
                return
            untried.append(self._ways_on(cell))
        route.clear()

    def _tail_steps(self) -> i64:
        """How far the tail has moved. A meal holds it back by a step."""
        food = self._position.food
        return len(self.route) - (0 if food == NOWHERE else self._on_route[food])

    def _ways_on(self, cell: i64) -> list[int]:
        """The cells that the route can go on to, the most promising last."""
        position = self._position
        if position.length + 1 < position.grid.capacity and not self._has_room(cell):
            return []
        ways: list[tuple[int, int]] = []
        for side in range(4 * cell, 4 * cell + 4):
            entered = position.grid.beside[side]
            if (
                entered == NOWHERE
                or self._on_route[entered]
                or (entered == position.behind and not self.route)
            ):
                continue
            if position.vacated_at[entered] <= self._tail_steps() + 1:
                ways.append((0 if position.vacated_at[entered] else -1 - self._exits(entered), entered))
        return [way for _, way in sorted(ways)]

    def _is_free(self, cell: i64) -> bool:
        return cell != NOWHERE and not (self._position.vacated_at[cell] or self._on_route[cell])

    def _exits(self, cell: i64) -> i64:
        count: i64 = 0
        for side in range(4 * cell, 4 * cell + 4):
            if self._is_free(self._position.grid.beside[side]):
                count += 1
        return count

    def _has_room(self, start: i64) -> bool:
        """Whether crossing every free cell within reach would take until some body cell beside them opens."""
        position, queue = self._position, self._queue
        stamp = self.work + 1
        soonest: i64 = 2 * position.grid.cells
        queue[0] = start
        done: i64 = 0
        reached: i64 = 1
        while done < reached and soonest > self._tail_steps() + reached:
            for side in range(4 * queue[done], 4 * queue[done] + 4):
                cell = position.grid.beside[side]
                if cell != NOWHERE and position.vacated_at[cell]:
                    soonest = min(soonest, position.vacated_at[cell])
                elif self._is_free(cell) and self._seen_at[cell] != stamp:
                    self._seen_at[cell] = stamp
                    queue[reached] = cell
                    reached += 1
            done += 1
        self.work += done
        return soonest <= self._tail_steps() + reached
