"""`puzzle-tui snake`: open the game, or measure an agent."""

import os
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from engines.errors import InputError
from engines.record import Record
from engines.snake.mazes import MAZES
from engines.snake.settings import AGENTS, FASTEST, SLOWEST, Settings
from tui.commands.bench import GamesOption, JobsOption
from tui.commands.cells import read_size
from tui.commands.opening import AsciiOption, SeedOption, open_app, seed_or_random
from tui.commands.output import JsonOption
from tui.locale import tr
from tui.snake.own.file import TIMEOUT, AgentFile, Pilot

LONGEST_TIMEOUT = 86_400

app = typer.Typer(name="snake")

SizeOption = Annotated[
    str | None, typer.Option(metavar="WxH", help=tr("From 4x4 to 100x100."), show_default=Settings().size)
]
AgentOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME|FILE",
        help=tr(
            "One of {names}, or your own agent's file. Repeat it to compare several.", names=", ".join(AGENTS)
        ),
    ),
]
TimeoutOption = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS",
        help=tr("How long your own agent may take over an answer."),
        show_default=f"{TIMEOUT:g}",
    ),
]
WrapOption = Annotated[
    bool, typer.Option("--wrap", help=tr("Leave by one edge and come in by the opposite."))
]
MazeOption = Annotated[
    str | None, typer.Option(metavar="NAME", help=tr("One of: {names}.", names=", ".join(MAZES)))
]
SpeedOption = Annotated[
    int | None,
    typer.Option(
        min=SLOWEST,
        max=FASTEST,
        metavar="STEPS_PER_SECOND",
        help=tr("How fast."),
        show_default=str(Settings.speed),
    ),
]


@app.callback(invoke_without_command=True, help=tr("Play Snake, or watch an agent play it."))
def play(
    context: typer.Context,
    size: SizeOption = None,
    agent: AgentOption = None,
    timeout: TimeoutOption = None,
    speed: SpeedOption = None,
    speedup: Annotated[bool, typer.Option("--speedup", help=tr("Get faster as the snake grows."))] = False,
    wrap: WrapOption = False,
    maze: MazeOption = None,
    seed: SeedOption = None,
    ascii: AsciiOption = False,
) -> None:
    chosen = wrap or speedup or agent or any(option is not None for option in (size, speed, maze, seed))
    if context.invoked_subcommand:
        if chosen or timeout is not None:
            raise InputError(tr("put the options after `{command}`", command=context.invoked_subcommand))
        return
    settings = replace(_settings(size, wrap, maze), speed=speed or Settings.speed, speedup=speedup)
    record = Record("snake", asdict(settings), seed_or_random(seed), known_deal=seed is not None)
    open_app(context, "snake", record if chosen else None, pilots=_pilots(agent or [], timeout), speed=speed)


@app.command(help=tr("Let agents play whole games on the same seeds, and report how each does."))
def bench(
    games: GamesOption,
    size: SizeOption = None,
    agent: AgentOption = None,
    timeout: TimeoutOption = None,
    wrap: WrapOption = False,
    maze: MazeOption = None,
    seed: SeedOption = None,
    jobs: JobsOption = None,
    json: JsonOption = False,
) -> None:
    from tui.snake.commands.bench import measure, print_summary

    settings, first = _settings(size, wrap, maze), seed_or_random(seed)
    pilots = _pilots(agent or ["planner"], timeout)
    tallies = [measure(pilot, settings, range(first, first + games), jobs, json) for pilot in pilots]
    if not json:
        print_summary(tallies, settings, first)


def _pilots(agents: list[str], timeout: float | None) -> list[Pilot]:
    if timeout is not None and not 0 < timeout <= LONGEST_TIMEOUT:
        raise InputError(
            tr("--timeout must be more than 0 and at most {most:,} seconds", most=LONGEST_TIMEOUT)
        )
    return [_pilot(typed, timeout or TIMEOUT) for typed in agents]


def _pilot(typed: str, timeout: float) -> Pilot:
    """A file is started once, so that one that can't be is refused before any game."""
    if (name := typed.strip().lower()) in AGENTS:
        return name
    file = AgentFile(Path(os.path.expanduser(typed)).absolute(), typed, timeout)  # noqa: PTH111 (never raises)
    if not file.path.is_file():
        raise InputError(
            tr(
                "there is no agent called {name!r}, nor such a file; choose from {names}",
                name=typed,
                names=", ".join(AGENTS),
            )
        )
    from tui.snake.own.process import try_starting

    try_starting(file)
    return file


def _settings(size: str | None, wrap: bool, maze: str | None) -> Settings:
    width, height = (Settings.width, Settings.height) if size is None else read_size(size)
    return Settings(width, height, wrap, maze and maze.strip().lower())
