"""How soon the snake could safely eat at each free cell.

A flood along the lanes from the end of the trail. It waits for body cells to be vacated, and carries with
it the step before which the loops that it has closed forbid a meal. It ignores the body that it would lay
down itself, so its times are a little hopeful.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engines.snake.grid import NOWHERE, filled
from engines.snake.lanes import LANES
from engines.snake.trail import NEVER, Trail

MOST_VISITS: Final = 8
"""How often, on average, the flood may come back to a cell by a route that is safe sooner."""


class Reach:
    def __init__(self, trail: Trail) -> None:
        self._trail = trail
        self._blank = filled(trail.lanes.grid.cells, NEVER)
        self._queue = filled(MOST_VISITS * trail.lanes.grid.cells, 0)
        self.work: i64 = 0

    def flood(self, first_step: i64, free: i64) -> vec[i64]:
        """For each of the `free` cells, the earliest step for a safe meal there; NEVER for the rest."""
        trail, queue = self._trail, self._queue
        to, partner, vacated_at = trail.lanes.to, trail.lanes.partner, trail.vacated_at
        meal_at = self._blank[:]
        safe_from = self._blank[:]  # the earliest step for a safe meal by a route through each cell
        waiting = self._blank[:]  # the same, for body cells that the flood has come up against
        last_vacated = trail.length + trail.steps
        queue[0] = trail.cells[last_vacated - 1]
        safe_from[queue[0]] = 0
        done: i64 = 0
        reached: i64 = 1
        latest: i64 = 0
        step = first_step - 1
        while (free > 0 or step < latest) and (done < reached or step < last_vacated):
            step += 1
            for index in range(done, reached):
                cell = queue[index]
                for edge in range(4 * cell, 4 * cell + LANES):
                    entered = to[edge]
                    if entered == NOWHERE or safe_from[entered] <= step:
                        continue
                    safe = trail.loop_until(edge) + 1
                    if safe > step and partner[cell] != NOWHERE:
                        # It closes no loop for a route that left that node by the partner.
                        safe = min(safe, safe_from[partner[cell]])
                    safe = max(safe, safe_from[cell])
                    if vacated_at[entered] > step:
                        waiting[entered] = min(waiting[entered], safe)
                    elif safe < safe_from[entered] and reached < len(queue):
                        safe_from[entered], queue[reached] = safe, entered
                        reached += 1
                        if vacated_at[entered] < first_step:
                            free -= 1 if meal_at[entered] == NEVER else 0
                            meal_at[entered], latest = max(step, safe), max(latest, safe)
                done += 1
            if step <= last_vacated:
                cell = trail.cells[step - 1]
                if waiting[cell] < safe_from[cell] and reached < len(queue):
                    safe_from[cell], queue[reached] = waiting[cell], cell
                    reached += 1
        self.work += reached
        return meal_at
