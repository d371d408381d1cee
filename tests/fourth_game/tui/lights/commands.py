"""`puzzle-tui lights`."""

import typer
from engines.lights.game import GAME, Settings

from tui.commands.opening import SeedOption, open_app
from tui.locale import tr

app = typer.Typer(name="lights")


@app.callback(invoke_without_command=True, help=tr("Put out every lamp."))
def play(context: typer.Context, seed: SeedOption = None) -> None:
    open_app(context, GAME.name, None if seed is None else GAME.record(Settings(), seed, known_deal=True))
