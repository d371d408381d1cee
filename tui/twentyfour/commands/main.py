"""`puzzle-tui 24` and its commands. Each imports the solver itself, so that the others start quickly."""

from tui.twentyfour.commands import check, deal, play, solve

app = play.app
for command in (solve, check, deal):
    app.add_typer(command.app)
