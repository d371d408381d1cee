"""`mines analyze`: the odds of a position."""

from typing import Annotated

import typer

from tui.commands.batch import each_file
from tui.commands.cells import place, places
from tui.commands.output import JsonOption, emit
from tui.locale import tr

app = typer.Typer()


@app.command(help=tr("Give each covered cell's chance of a mine, the safe cells and the best move."))
def analyze(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help=tr("Positions as text; - is stdin."))],
    json: JsonOption = False,
) -> None:
    from engines.mines.guess import best_move
    from engines.mines.odds import analyze as find_odds
    from tui.formats.files import read_named
    from tui.mines.commands.impossible import naming_clashes
    from tui.mines.formats.position import MOST_MEGABYTES, read_position

    def handle(name: str) -> None:
        position, flags = read_position(read_named(name, MOST_MEGABYTES))
        with naming_clashes(position):
            odds, width = find_odds(position), position.width
        won = len(odds.mined) == position.mines and not odds.safe
        best = None if won else odds.safe[0] if odds.safe else best_move(position)
        if not json:
            from tui.mines.commands.printing import print_odds

            print_odds("stdin" if name == "-" else name, position, flags, odds, best)
            return
        risks = odds.probabilities
        emit(
            {
                "probabilities": [risks[first : first + width] for first in range(0, len(risks), width)],
                "exact": odds.exact,
                "safe": places(odds.safe, width),
                "best": None if best is None else place(best, width),
                "file": name,
            }
        )

    each_file(files, handle)
