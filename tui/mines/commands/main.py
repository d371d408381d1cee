"""`puzzle-tui mines` and its commands. Each imports the solver itself, so that the others start quickly."""

from tui.mines.commands import analyze, bench, generate, hint, play, review, transfer

app = play.app
for command in (generate, analyze, hint, review, transfer, bench):
    app.add_typer(command.app)
