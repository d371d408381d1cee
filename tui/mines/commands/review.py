"""`mines review`: the figures and mistakes of replays."""

from pathlib import Path
from typing import Annotated

import typer

from engines.record import replayed
from tui.commands.batch import each_file
from tui.commands.cells import place
from tui.commands.output import JsonOption, emit
from tui.locale import tr

app = typer.Typer()


@app.command(help=tr("List the mistakes in replays, and say whether a loss was an error or bad luck."))
def review(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help=tr("AVF, EVF, MVF or RMV replays."))],
    json: JsonOption = False,
) -> None:
    from engines.mines.coach.study import study
    from engines.mines.rules import Minefield
    from tui.mines.formats.loading import replay_reader

    def handle(name: str) -> None:
        record = reader.load(Path(name))
        field, studied = replayed(Minefield, record), study(record)
        if not json:
            from tui.mines.commands.printing import print_review

            print_review(name, record, field, studied)
            return
        width, found = field.width, studied.review
        patterns = {move: proofs[0].pattern.value for move, proofs in studied.proofs.items() if proofs}
        mistakes = [
            {
                "move": mistake.move + 1,
                "seconds": record.moves[mistake.move].at / 1000,
                "kind": mistake.kind.value,
                "cell": place(mistake.cell, width),
                "risk": mistake.risk,
                "better": None if mistake.better is None else place(mistake.better, width),
                "better_risk": mistake.better_risk,
                "pattern": patterns.get(mistake.move),
            }
            for mistake in found.mistakes
        ]
        game = {"width": width, "height": field.height, "won": field.won, "seconds": record.elapsed / 1000}
        verdict = {"mistakes": mistakes, "verdict": found.verdict.value, "unjudged": found.unjudged}
        lessons = {
            "needed": {pattern.value: count for pattern, count in studied.needed.items()},
            "missed": {pattern.value: count for pattern, count in studied.missed.items()},
        }
        emit({**game, **field.result(record.elapsed).figures, **verdict, **lessons, "file": name})

    with replay_reader() as reader:
        each_file(files, handle)
