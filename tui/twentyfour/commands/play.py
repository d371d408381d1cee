"""`24` by itself, which opens the app."""

from dataclasses import asdict
from typing import Annotated, Any

import typer

from engines.errors import InputError
from engines.record import Record
from engines.twentyfour.puzzle import Puzzle
from engines.twentyfour.settings import Settings
from tui.commands.opening import AsciiOption, SeedOption, open_app, seed_or_random
from tui.locale import later, tr
from tui.twentyfour.commands.options import (
    DeckOption,
    LargeOption,
    LevelOption,
    RulesOption,
    TargetOption,
    choice_option,
    dealing_settings,
    given,
    refuse_idle,
)

SPRINT_OPTIONS = ("seconds", "sprint_level")

app = typer.Typer(name="24")


@app.callback(
    invoke_without_command=True,
    help=tr("Make 24 from four cards: play it, solve any hand, check an answer, or print a worksheet."),
)
def play(
    context: typer.Context,
    rules: RulesOption = None,
    cards: Annotated[
        str | None,
        typer.Option(metavar="HAND", help=tr('Play this hand, such as "1 5 5 5". It sets no best.')),
    ] = None,
    target: TargetOption = None,
    seed: SeedOption = None,
    mode: Annotated[str | None, choice_option("mode", tr("One hand, many, or a set of five."))] = None,
    level: LevelOption = None,
    deck: DeckOption = None,
    seconds: Annotated[
        int | None,
        typer.Option(metavar="N", help=tr("A sprint's length; 0 for no clock."), show_default="120"),
    ] = None,
    sprint_level: Annotated[str | None, choice_option("sprint_level", tr("Of a sprint's hands."))] = None,
    large: LargeOption = None,
    clock: Annotated[bool, typer.Option("--clock", help=tr("Give a game of Countdown 30 seconds."))] = False,
    ascii: AsciiOption = False,
) -> None:
    if context.invoked_subcommand:
        return
    values = given(context)
    if cards is not None:
        open_app(context, "24", chosen_game(cards, values | ({} if seed is None else {"seed": seed})))
    elif seed is not None or set(values) - {"target"}:
        open_app(context, "24", dealt_game(values, seed))
    else:
        open_app(context, "24", None, **values)


def chosen_game(cards: str, values: dict[str, Any]) -> Record:
    from engines.twentyfour.game import chosen_record
    from engines.twentyfour.reading.reader import read_hand

    others = tuple(name for name in values if name not in ("rules", "target"))
    refuse_idle(values, others, later("--cards chooses the hand, so --{option} has nothing to do"))
    settings = Settings(**values)
    if not settings.rulebook.uses_all and "target" not in values:
        raise InputError(tr("Countdown's --cards need a --target"))
    return chosen_record([Puzzle(tuple(read_hand(cards)), settings.target, settings.rulebook)])


def dealt_game(values: dict[str, Any], seed: int | None) -> Record:
    from engines.twentyfour.rules import TwentyFour

    if any(name in values for name in SPRINT_OPTIONS):
        values = {"mode": "sprint", **values}
    settings = dealing_settings(values)
    if settings.mode != "sprint":
        refuse_idle(values, SPRINT_OPTIONS, later("--{option} is for a sprint"))
    if settings.mode != "hand":
        refuse_idle(values, ("clock",), later("--{option} is for a single game"))
    record = Record("24", asdict(settings), seed_or_random(seed), known_deal=seed is not None)
    TwentyFour(record)  # deals now, to refuse a target that the deck can't make
    return record
