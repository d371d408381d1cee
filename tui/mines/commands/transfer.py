"""`mines export` and `mines import`: games out of the player's records, and replays into them."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from engines.errors import InputError
from tui.commands.output import JsonOption, complain, emit
from tui.launch import data_folder
from tui.locale import tr, trn

if TYPE_CHECKING:
    from collections.abc import Callable
    from sqlite3 import Connection

    from engines.record import Result
    from tui.mines.commands.replays import Batch
    from tui.storage.store import Answer, Store

app = typer.Typer()
PATHS_HELP = tr("AVF, EVF, MVF or RMV replays, or folders of them.")


@app.command(help=tr("Write a finished game as a replay, or its board alone."))
def export(
    output: Annotated[Path, typer.Option(metavar="FILE", help=tr("Its name ends in .evf or .mbf."))],
    id: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=2**63 - 1,
            help=tr("The game's id, from records --json."),
            show_default=tr("the latest"),
        ),
    ] = None,
    json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> None:
    from tui.formats.files import kind_of, write_file
    from tui.mines.formats.exports import EXPORTS
    from tui.storage import games, queries, replays
    from tui.storage.files import reading

    if not (write := EXPORTS.get(kind := kind_of(output))):
        raise InputError(tr("the name after --output ends in .evf for a replay, or .mbf for a board"))
    with reading(data_folder()) as db:
        row = games.with_id(db, id or queries.latest_id(db, "mines"))
        if not row and id is None:
            raise InputError(tr("there is no finished Mines game to export yet"))
        if not (row and row.game == "mines" and row.finished):
            raise InputError(tr("no finished Mines game has the id {id}; records --json lists them", id=id))
        record = replays.unplayed(db, row) if kind == "mbf" else replays.whole(row, replays.read(db, row.id))
    if not record:
        raise InputError(tr("the moves of that game are no longer stored"))
    write_file(output, write(record, row.played_at))


@app.command("import", help=tr("Add old replays to your records. They feed the plots, and set no best."))
def import_(
    paths: Annotated[list[str] | None, typer.Argument(metavar="PATH...", help=PATHS_HELP)] = None,
    remove: Annotated[bool, typer.Option("--remove", help=tr("Take these replays out again."))] = False,
    remove_all: Annotated[bool, typer.Option("--remove-all", help=tr("Take every import out."))] = False,
    json: JsonOption = False,
) -> None:
    from contextlib import closing

    from tui.mines.commands.replays import Replays, result_of
    from tui.storage import imports
    from tui.storage.store import Store

    if remove_all == bool(paths):
        raise InputError(tr("name the replays or their folders, or else give --remove-all alone"))
    replays, changed, met = Replays(paths or []), 0, 0
    with closing(Store(data_folder(), on_problem=complain)) as store:
        if remove_all:
            changed = _change(store, lambda db: imports.remove(db, imports.ids(db, "mines")))
        label = tr("Removing") if remove else tr("Importing")
        for batch in replays.in_batches(result_of, label, with_bar=not (json and sys.stdout.isatty())):
            outcomes = _change(store, partial(_remove if remove else _add, batch))
            for (name, _, _), done in zip(batch, outcomes, strict=True):
                changed, met = changed + done, met + 1
                if json:
                    emit({"file": name, "removed" if remove else "imported": done})
        if changed:
            store.back_up_now()
    if not json and (remove or remove_all):
        print(trn("{count:,} replay removed.", "{count:,} replays removed.", changed))
    elif not json:
        print(tr("Imported: {new:,}. There already: {old:,}.", new=changed, old=met - changed))
    raise typer.Exit(replays.exit_code)


def _add(batch: "Batch[Result]", db: "Connection") -> list[bool]:
    from tui.storage import imports

    return [imports.add(db, record, result) for _, record, result in batch]


def _remove(batch: "Batch[Result]", db: "Connection") -> list[bool]:
    from tui.storage import imports

    ids = [imports.find(db, record) for _, record, _ in batch]
    imports.remove(db, filter(None, ids))
    return [id is not None for id in ids]


def _change(store: "Store", task: "Callable[[Connection], Answer]") -> "Answer":
    if (answer := store.change(task)) is None:
        raise InputError(tr("the records in {folder} can't be changed just now", folder=data_folder()))
    return answer
