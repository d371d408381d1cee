"""`puzzle-tui 24` and its commands. Each imports the solver itself, so that the others start quickly."""

from tui.twentyfour.commands import check, deal, hands, play, solve

app = play.app
for command in (solve, check, deal, hands):
    app.add_typer(command.app)
