"""`puzzle-tui mines` and its commands. Each imports the solver itself, so that the others start quickly."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from engines.errors import InputError
from engines.mines.settings import Settings
from engines.record import Record, replayed
from tui.commands.cells import place, places
from tui.commands.opening import AsciiOption, SeedOption, open_app, seed_or_random
from tui.commands.output import BAD_INPUT, JsonOption, complain, emit, with_progress
from tui.mines.commands.bench import bench
from tui.mines.commands.board import (
    ClassicOption,
    MinesOption,
    PresetOption,
    SizeOption,
    StartOption,
    board,
    start_cell,
)

MOST_BOARDS = 1_000_000

app = typer.Typer(name="mines")


def _each_file(names: list[str], handle: Callable[[str], None]) -> None:
    """Report a bad file, carry on with the rest, and then exit with 2."""
    code = 0
    for name in names:
        try:
            handle(name)
        except InputError as error:
            complain(f"{name}: {error}")
            code = BAD_INPUT
    raise typer.Exit(code)


def _dealt(settings: Settings, seed: int) -> dict[str, list[int]]:
    from engines.mines.rules import deal, no_board_error

    assert settings.start is not None
    dealt = deal(settings, seed, settings.start)
    if dealt is None:
        raise InputError(f"{no_board_error(settings)} (--classic)")
    return dealt


@app.callback(invoke_without_command=True)
def play(
    context: typer.Context,
    preset: PresetOption = None,
    size: SizeOption = None,
    mines: MinesOption = None,
    classic: ClassicOption = False,
    seed: SeedOption = None,
    start: StartOption = None,
    ascii: AsciiOption = False,
) -> None:
    """Play Minesweeper. Logic alone wins every board, unless it is --classic."""
    chosen = classic or any(option is not None for option in (preset, size, mines, seed, start))
    if command := context.invoked_subcommand:
        if chosen:
            raise InputError(f"the options of `mines {command}` go after `{command}`")
        return
    record = None
    if chosen:
        settings = Settings(*board(preset, size, mines), no_guess=not classic)
        if seed is not None or start is not None:
            settings = replace(settings, start=start_cell(start, settings))
        record = Record("mines", asdict(settings), seed_or_random(seed), known_deal=seed is not None)
    open_app(context, "mines", record)


@app.command("open")
def open_file(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="An .mbf board, or an .avf, .evf or .rmv replay.")],
    ascii: AsciiOption = False,
) -> None:
    """Play an MBF board, or watch a replay."""
    from tui.mines.formats.loading import load_game

    try:
        record = load_game(file)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    if context.parent:  # an --ascii before `open` counts too
        context.params["ascii"] |= context.parent.params["ascii"]
    open_app(context, "mines", record)


@app.command()
def generate(
    preset: PresetOption = None,
    size: SizeOption = None,
    mines: MinesOption = None,
    classic: ClassicOption = False,
    seed: SeedOption = None,
    start: StartOption = None,
    count: Annotated[int, typer.Option(min=1, max=MOST_BOARDS, help="Boards to make, a seed apart.")] = 1,
    output: Annotated[Path | None, typer.Option(metavar="FILE.mbf", help="Save the board as MBF.")] = None,
    json: JsonOption = False,
) -> None:
    """Make boards that logic alone clears from the start, which is the center unless --start is given."""
    from engines.mines.grid import bbbv
    from tui.formats.files import write_file
    from tui.mines.formats.mbf import Board, write_mbf

    if output and count > 1:
        raise InputError("an MBF file holds one board, so --output can't go with --count")
    width, height, total = board(preset, size, mines)
    settings = Settings(width, height, total, no_guess=not classic)
    first_cell, first_seed = start_cell(start, settings), seed_or_random(seed)
    settings = replace(settings, start=first_cell)
    seeds: Iterable[int] = range(first_seed, first_seed + count)
    # Boards that scroll by are progress enough, and would tear the bar.
    for number in seeds if sys.stdout.isatty() else with_progress(seeds, count, "Generating"):
        layout = _dealt(settings, number)["mines"]
        clicks = bbbv(width, height, layout)
        if output:
            write_file(output, write_mbf(Board(width, height, layout)))
        if json:
            cells = {"mines": places(layout, width), "start": place(first_cell, width)}
            emit({"width": width, "height": height, **cells, "bbbv": clicks, "seed": number})
        else:
            from tui.mines.commands.printing import print_board

            print_board(settings, number, layout, clicks)


@app.command()
def analyze(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Positions as text; - is stdin.")],
    json: JsonOption = False,
) -> None:
    """Give each covered cell's chance of a mine, the safe cells and the best move."""
    from engines.mines.guess import best_move
    from engines.mines.odds import analyze as find_odds
    from tui.formats.files import read_file, read_stream
    from tui.mines.formats.position import MOST_MEGABYTES, read_position

    def handle(name: str) -> None:
        stdin = name == "-"
        if stdin and sys.stdin is None:
            raise InputError("standard input is closed")
        data = (
            read_stream(sys.stdin.buffer, MOST_MEGABYTES) if stdin else read_file(Path(name), MOST_MEGABYTES)
        )
        position, flags = read_position(data)
        odds, width = find_odds(position), position.width
        won = len(odds.mined) == position.mines and not odds.safe
        best = None if won else odds.safe[0] if odds.safe else best_move(position)
        if not json:
            from tui.mines.commands.printing import print_odds

            print_odds("stdin" if stdin else name, position, flags, odds, best)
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

    _each_file(files, handle)


@app.command()
def review(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="AVF, EVF or RMV replays.")],
    json: JsonOption = False,
) -> None:
    """List the mistakes in replays, and say whether a loss was an error or bad luck."""
    from engines.mines.coach.review import review as judge
    from engines.mines.rules import Minefield
    from tui.mines.formats.loading import replay_reader

    def handle(name: str) -> None:
        record = reader.load(Path(name))
        field, found = replayed(Minefield, record), judge(record)
        if not json:
            from tui.mines.commands.printing import print_review

            print_review(name, record, field, found)
            return
        width = field.width
        mistakes = [
            {
                "move": mistake.move + 1,
                "seconds": record.moves[mistake.move].at / 1000,
                "kind": mistake.kind.value,
                "cell": place(mistake.cell, width),
                "risk": mistake.risk,
                "better": None if mistake.better is None else place(mistake.better, width),
                "better_risk": mistake.better_risk,
            }
            for mistake in found.mistakes
        ]
        game = {"width": width, "height": field.height, "won": field.won, "seconds": record.elapsed / 1000}
        verdict = {"mistakes": mistakes, "verdict": found.verdict.value, "unjudged": found.unjudged}
        emit({**game, **field.result(record.elapsed).figures, **verdict, "file": name})

    with replay_reader() as reader:
        _each_file(files, handle)


app.command()(bench)
