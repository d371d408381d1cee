"""`puzzle-tui records`: bests for people, and every finished game for programs."""

import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from engines.catalog import GAMES
from engines.errors import InputError
from tui.commands.output import JsonOption
from tui.figures import iso_time
from tui.launch import data_folder
from tui.locale import tr

if TYPE_CHECKING:
    from sqlite3 import Connection

app = typer.Typer()

COLUMNS = (
    "game",
    "mode",
    "finished_at",
    "won",
    "seconds",
    "assisted",
    "counts",
    "daily",
    "seed",
    "id",
    "paused_seconds",
)
"""Every game's. Each game's own figures follow."""


@app.command(
    help=tr("Show your bests and win rates. With --json or --csv, list every finished game, oldest first.")
)
def records(
    as_json: JsonOption = False,
    as_csv: Annotated[bool, typer.Option("--csv", help=tr("Print a header, then one row a game."))] = False,
    imported: Annotated[
        bool, typer.Option("--imported", help=tr("Show the imported games, in place of those played here."))
    ] = False,
) -> None:
    from tui.storage.files import reading

    if as_json and as_csv:
        raise InputError(tr("choose --json or --csv, not both"))
    with reading(data_folder()) as db:
        if as_json:
            sys.stdout.writelines(json.dumps(line) + "\n" for line in _lines(db, imported))
        elif as_csv:
            _print_csv(db, imported)
        else:
            _print_summary(db, imported)


def _lines(db: "Connection", imported: bool) -> Iterator[dict[str, Any]]:
    from tui.storage.queries import all_finished

    for game in all_finished(db, imported):
        finished_at = iso_time(game.finished_at)
        outcome = (game.won, game.elapsed / 1000, game.assisted, game.counted)
        values = (
            game.game,
            game.mode,
            finished_at,
            *outcome,
            game.daily,
            game.seed,
            game.id,
            game.paused / 1000,
        )
        figures = {name: value for name, value in game.figures.items() if name != "seconds"}
        yield dict(zip(COLUMNS, values, strict=True), **figures)


def _print_csv(db: "Connection", imported: bool) -> None:
    import csv

    from tui.storage.queries import figure_names

    columns = [*COLUMNS, *figure_names(db)]
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(map(line.get, columns) for line in _lines(db, imported))


def _print_summary(db: "Connection", imported: bool) -> None:
    from time import time

    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    from engines.daily import date_at
    from tui.records import figures
    from tui.storage import queries

    tallies = [tally for tally in queries.tallies(db) if figures.is_imported(tally.mode) == imported]
    if not tallies:
        none_here = tr("No finished games yet. Run puzzle-tui to play one.")
        print(tr("No games have been imported.") if imported else none_here)
        return
    numbers = (
        Column(title, justify="right", no_wrap=True)
        for title in (tr("Best"), tr("Played"), tr("Won"), tr("Streak"), tr("Longest"))
    )
    table = Table(
        tr("Game"), tr("Mode"), *numbers, box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1)
    )
    for tally in sorted(tallies, key=lambda tally: list(GAMES).index(tally.game)):
        best = figures.best_of(tally, queries.best(db, tally.game, tally.mode))
        counts = (
            f"{tally.played:,}",
            figures.win_rate(tally),
            f"{tally.streak:,}",
            f"{tally.longest_streak:,}",
        )
        table.add_row(figures.title(tally.game), figures.mode_label(tally.game, tally.mode), best, *counts)
    Console(markup=False, highlight=False).print(table)
    if imported:
        return
    today = date_at(time())
    streaks = (
        tr("{game}: {days}", game=figures.title(game), days=queries.daily_streak(db, game, today))
        for game in GAMES
    )
    print("\n", tr("Daily streaks"), " ", "   ".join(streaks))
