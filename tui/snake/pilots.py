"""The agents as a player meets them: their names, and what each does."""

from textual.content import Content

from tui.formats.text import printable
from tui.locale import later, tr
from tui.snake.own.file import Pilot

BUILT_IN = {
    "planner": (
        later("Planner"),
        later("Goes straight for the food, by routes that keep a way through every cell."),
    ),
    "cycle": (later("Cycle", "an agent"), later("Follows one loop through every cell: safe, and slow.")),
    "greedy": (later("Greedy"), later("Takes the shortest path if its tail stays in reach.")),
    "dfs": (later("DFS"), later("Takes the shortest path, by depth-first search, come what may.")),
}
LONGEST_NAME = 16


def name_of(pilot: Pilot) -> str:
    if isinstance(pilot, str):
        return tr(BUILT_IN[pilot][0])
    return Content(printable(pilot.path.name)).truncate(LONGEST_NAME, ellipsis=True).plain


def description_of(pilot: Pilot) -> str:
    return tr(BUILT_IN[pilot][1]) if isinstance(pilot, str) else tr("Your own agent. Retry reloads its file.")
