"""`train`: open the tab, or print drills."""

from itertools import islice
from typing import Annotated
from unicodedata import normalize

import typer

from engines.errors import InputError
from tui.catalog import entry_of, load, trained_games
from tui.commands.opening import AsciiOption, SeedOption, open_app, seed_or_random
from tui.commands.output import JsonOption, emit
from tui.locale import tr

MOST_DRILLS = 1_000_000

app = typer.Typer(name="train")


@app.callback(
    invoke_without_command=True, help=tr("Lessons, rated drills, and practice on your own mistakes.")
)
def train(context: typer.Context, ascii: AsciiOption = False) -> None:
    if context.invoked_subcommand is None:
        open_app(context, "train")


def _one_of(given: str, names: list[str]) -> str | None:
    """As people type it: in any case, with any spacing or dashes."""

    def plain(name: str) -> str:
        return "".join(filter(str.isalnum, normalize("NFKC", name).lower()))

    return next((name for name in names if plain(name) == plain(given)), None)


@app.command(help=tr("Print drills, each with its rating and its answer."))
def drills(
    game: Annotated[str, typer.Option(metavar="|".join(trained_games()), help=tr("Whose drills."))],
    theme: Annotated[
        str | None, typer.Option(metavar="NAME", help=tr("Only this theme. Otherwise they are mixed."))
    ] = None,
    count: Annotated[
        int, typer.Option(min=1, max=MOST_DRILLS, metavar="N", help=tr("How many drills."))
    ] = 10,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    from engines.training.drill import stream
    from tui.play.course import Course

    if not (name := _one_of(game, trained_games())):
        games = ", ".join(trained_games())
        raise InputError(tr("there are no drills for {game!r}; choose from {games}", game=game, games=games))
    course: Course = load(entry_of(name).course)
    themes = list(course.trainer.themes)
    if theme is not None:
        if not (chosen := _one_of(theme, list(course.themes))):
            names = ", ".join(course.themes)
            raise InputError(
                tr("no theme is called {theme!r}; choose from {names}", theme=theme, names=names)
            )
        themes = [chosen]
    for drill in islice(stream(course.trainer, themes, seed_or_random(seed), {}), count):
        if json:
            emit({"theme": drill.theme, "rating": drill.rating, **course.line(drill)})
        else:
            print(tr("{theme}, rated {rating}", theme=tr(course.themes[drill.theme]), rating=drill.rating))
            print(course.text(drill), end="\n\n")
