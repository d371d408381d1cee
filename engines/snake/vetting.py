"""No agent is trusted: what it answers is walked over the board before it becomes a plan."""

from mypy_extensions import i64

from engines.snake.grid import NOWHERE, edge_of, reverse_of
from engines.snake.paths import situation_of
from engines.snake.view import DIRECTIONS, Plan, View


def is_usable(letters: str) -> bool:
    return bool(letters) and not letters.strip(DIRECTIONS)


def vetted(view: View, letters: str) -> Plan:
    """The steps as the rules will make them, as far as the food or a crash. A reversal goes straight on."""
    situation = situation_of(view)
    beside, vacated_at = situation.grid.beside, situation.vacated_at
    heading: i64 = DIRECTIONS.index(view.heading) if view.heading else NOWHERE
    cell = situation.head
    moves: list[str] = []
    route: list[int] = []
    for letter in letters:
        direction: i64 = DIRECTIONS.index(letter)
        if direction != reverse_of(heading):
            heading = direction
        moves.append(DIRECTIONS[heading])
        cell = beside[edge_of(cell, heading)]
        if not situation.allows(cell, len(moves)):
            break
        route.append(cell)
        vacated_at[cell] = len(moves) + situation.length
        if cell == situation.food:
            break
    return Plan("".join(moves), route)
