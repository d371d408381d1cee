"""`puzzle-tui snake`: open the game, or measure an agent."""

from dataclasses import asdict, replace
from functools import partial
from typing import Annotated

import typer

from engines.errors import InputError
from engines.record import Record
from engines.snake.mazes import MAZES
from engines.snake.settings import AGENTS, FASTEST, SLOWEST, Settings
from tui.commands.bench import GamesOption, JobsOption, mean_and_margin, play_games
from tui.commands.cells import place, places, read_size
from tui.commands.opening import AsciiOption, SeedOption, open_app, seed_or_random
from tui.commands.output import JsonOption, emit
from tui.locale import tr

app = typer.Typer(name="snake")

SizeOption = Annotated[
    str | None, typer.Option(metavar="WxH", help=tr("From 4x4 to 100x100."), show_default=Settings().size)
]
AgentOption = Annotated[
    str | None, typer.Option(metavar="NAME", help=tr("One of: {names}.", names=", ".join(AGENTS)))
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
    speed: SpeedOption = None,
    speedup: Annotated[bool, typer.Option("--speedup", help=tr("Get faster as the snake grows."))] = False,
    wrap: WrapOption = False,
    maze: MazeOption = None,
    seed: SeedOption = None,
    ascii: AsciiOption = False,
) -> None:
    chosen = wrap or speedup or any(option is not None for option in (size, agent, speed, maze, seed))
    if context.invoked_subcommand:
        if chosen:
            raise InputError(tr("put the options after `{command}`", command=context.invoked_subcommand))
        return
    settings = replace(_settings(size, wrap, maze), speed=speed or Settings.speed, speedup=speedup)
    record = Record("snake", asdict(settings), seed_or_random(seed), known_deal=seed is not None)
    pilot = None if agent is None else _agent(agent)
    open_app(context, "snake", record if chosen else None, pilot=pilot, speed=speed)


@app.command(help=tr("Let an agent play whole games, and report the steps that it takes to fill the board."))
def bench(
    games: GamesOption,
    size: SizeOption = None,
    agent: AgentOption = "planner",
    wrap: WrapOption = False,
    maze: MazeOption = None,
    seed: SeedOption = None,
    jobs: JobsOption = None,
    json: JsonOption = False,
) -> None:
    settings, name, first = _settings(size, wrap, maze), _agent(agent or ""), seed_or_random(seed)
    from engines.snake.autopilot import play_game

    width = settings.width
    steps, lengths = [], []
    for game_seed, game in enumerate(
        play_games(partial(play_game, name, settings), first, games, jobs), first
    ):
        lengths.append(game.length)
        if game.won:
            steps.append(len(game.moves))
        if json:
            cells = {"walls": places(game.walls, width), "food": places(game.food, width)}
            emit(
                {
                    "seed": game_seed,
                    "start": place(game.start, width),
                    **cells,
                    "moves": game.moves,
                    "won": game.won,
                }
            )
    if not json:
        _print_summary(
            tr("{agent} on {board}, from seed {seed}", agent=name, board=settings.board, seed=first),
            steps,
            lengths,
        )


def _print_summary(title: str, steps: list[int], lengths: list[int]) -> None:
    from rich.console import Console
    from rich.table import Table

    def interval(values: list[int]) -> str:
        mean, margin = mean_and_margin(values)
        return f"{mean:,.1f} ± {margin:,.1f} (95%)" if len(values) > 1 else f"{mean:,.0f}"

    table = Table.grid(padding=(0, 2))
    table.add_row(tr("Won"), tr("{won:,} of {games:,}", won=len(steps), games=len(lengths)))
    if steps:
        table.add_row(tr("Mean steps to win"), interval(steps))
    if len(steps) < len(lengths):
        table.add_row(tr("Mean final length"), interval(lengths))
    Console(highlight=False).print(title, table)


def _agent(typed: str) -> str:
    if (name := typed.strip().lower()) not in AGENTS:
        raise InputError(
            tr("there is no agent called {name!r}; choose from {names}", name=typed, names=", ".join(AGENTS))
        )
    return name


def _settings(size: str | None, wrap: bool, maze: str | None) -> Settings:
    width, height = (Settings.width, Settings.height) if size is None else read_size(size)
    return Settings(width, height, wrap, maze and maze.strip().lower())
