"""No agent is trusted: what it answers is walked over the board before it becomes a plan."""

from mypy_extensions import i64

from engines.snake.grid import NOWHERE
from engines.snake.paths import position_of
from engines.snake.view import DIRECTIONS, Plan, View


def is_usable(letters: str) -> bool:
    return bool(letters) and not letters.strip(DIRECTIONS)


def vetted(view: View, letters: str) -> Plan:
    """The steps as the rules will make them, as far as the food or a crash. A reversal goes straight on."""
    position = position_of(view)
    beside, vacated_at = position.grid.beside, position.vacated_at
    heading: i64 = DIRECTIONS.index(view.heading) if view.heading else NOWHERE
    cell = position.head
    moves: list[str] = []
    route: list[int] = []
    for letter in letters:
        direction: i64 = DIRECTIONS.index(letter)
        if direction != heading ^ 1:
            heading = direction
        moves.append(DIRECTIONS[heading])
        cell = beside[4 * cell + heading]
        if not position.allows(cell, len(moves)):
            break
        route.append(cell)
        vacated_at[cell] = len(moves) + position.length
        if cell == position.food:
            break
    return Plan("".join(moves), route)
