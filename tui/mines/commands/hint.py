"""`mines hint`: the next move in a position, with its proof."""

from typing import Annotated

import typer

from tui.commands.batch import each_file
from tui.commands.cells import places
from tui.commands.output import JsonOption, emit, wording_for
from tui.locale import tr

app = typer.Typer()


@app.command(help=tr("Give a safe cell, the name of its pattern and its proof in steps; or the best guess."))
def hint(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help=tr("Positions as text; - is stdin."))],
    json: JsonOption = False,
) -> None:
    from engines.mines.coach.hints import hint as find_hint
    from tui.formats.files import read_named
    from tui.mines.commands.impossible import naming_clashes
    from tui.mines.commands.naming import places_in
    from tui.mines.formats.position import MOST_MEGABYTES, read_position
    from tui.mines.steps import step_sentence
    from tui.mines.wording import unproven_sentence

    def handle(name: str) -> None:
        position, flags = read_position(read_named(name, MOST_MEGABYTES))
        with naming_clashes(position):
            found, width = find_hint(position, flags), position.width
        proof = found.proof
        with wording_for(json):
            if proof:
                sentences = [step_sentence(step, places_in(step, width)) for step in proof.steps]
            else:
                sentences = [unproven_sentence(found)]
        if not json:
            from tui.mines.commands.printing import print_hint

            print_hint("stdin" if name == "-" else name, width, found, sentences)
            return
        emit(
            {
                "open": places(sorted(found.open), width),
                "flag": places(proof.mined if proof else (), width),
                "numbers": places(proof.numbers if proof else (), width),
                "given": places(proof.given if proof else (), width),
                "counts_mines": bool(proof and proof.counts_mines),
                "guess": bool(found.open and not proof),
                "pattern": proof.pattern.value if proof else None,
                "steps": sentences,
                "unflag": places(found.unflag, width),
                "exact": found.exact,
                "file": name,
            }
        )

    each_file(files, handle)
