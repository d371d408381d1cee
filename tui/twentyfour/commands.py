"""`puzzle-tui 24`: open the game, solve hands and check answers."""

import sys
from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated, Any

import typer

from engines.errors import InputError
from engines.record import Record
from engines.twentyfour.settings import DECKS, LEVELS, MODES, Settings
from tui.catalog import explain
from tui.commands.opening import AsciiOption, SeedOption, open_app, seed_or_random
from tui.commands.output import BAD_INPUT, NO, JsonOption, complain, emit
from tui.locale import tr

app = typer.Typer(name="24")

TargetOption = Annotated[
    str | None, typer.Option(metavar="N", help="The number to make, from 0 to 1000000.", show_default="24")
]
# So that `-3` or `-(3-27)` reaches the reader, which can say what is wrong with it.
MINUS_IS_TEXT = {"ignore_unknown_options": True}


def joined(words: list[str]) -> str:
    """The arguments as one text. A mistyped option arrives among them, because of MINUS_IS_TEXT."""
    for word in words:
        if word.startswith("--") and word[2:3].isalpha():
            raise InputError(tr("No such option: {option}", option=word))
    return " ".join(words)


def choice_option(choices: tuple[str, ...], meaning: str) -> Any:
    return typer.Option(metavar="|".join(choices), help=meaning)


def target_of(context: typer.Context) -> int:
    """`--target` counts before or after the command's name."""
    from engines.twentyfour.reader import read_target

    given = [place.params.get("target") for place in (context, context.parent) if place]
    return next((read_target(text) for text in given if text is not None), Settings.target)


@app.callback(invoke_without_command=True)
def play(
    context: typer.Context,
    target: TargetOption = None,
    seed: SeedOption = None,
    mode: Annotated[str | None, choice_option(MODES, "One hand, two minutes, or a set of five.")] = None,
    level: Annotated[str | None, choice_option(LEVELS, "real deals any hand, solvable or not.")] = None,
    deck: Annotated[str | None, choice_option(tuple(DECKS), "jqk10 counts J, Q and K as 10.")] = None,
    ascii: AsciiOption = False,
) -> None:
    """Make 24 from four cards: play it, solve any hand, or check an answer."""
    if context.invoked_subcommand:
        return
    given = {"mode": mode, "level": level, "deck": deck}
    chosen = {name: text.lower() for name, text in given.items() if text is not None}
    settings = Settings(**chosen, target=target_of(context))
    record = None
    if chosen or seed is not None:
        from engines.twentyfour.rules import TwentyFour

        record = Record("24", asdict(settings), seed_or_random(seed), known_deal=seed is not None)
        TwentyFour(record)  # deals now, to refuse a target that the deck can't make
    open_app(context, "24", record, **({} if target is None else {"target": settings.target}))


@app.command(context_settings=MINUS_IS_TEXT)
def solve(
    context: typer.Context,
    cards: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CARD...]", help="2 to 7 cards. With none, a hand a line from stdin."),
    ] = None,
    target: TargetOption = None,
    first: Annotated[bool, typer.Option("--first", help="Stop at the first solution found.")] = False,
    nearest: Annotated[
        bool,
        typer.Option("--nearest", help="With --json or --first too, find how near an unsolvable hand gets."),
    ] = False,
    json: JsonOption = False,
) -> None:
    """List every distinct solution, simplest first. Exits with 1 if a hand has none."""
    from engines.twentyfour.reader import read_hand

    goal, code = target_of(context), 0
    for hand in [read_hand(joined(cards))] if cards else hands_of_stdin():
        found = (
            BAD_INPUT
            if hand is None
            else print_solutions(hand, goal, first, nearest or not (first or json), json)
        )
        code = max(code, found)
    raise typer.Exit(code)


def hands_of_stdin() -> Iterator[list[int] | None]:
    """A hand a line, past any title and empty rows. A bad line is reported, and gives None."""
    from engines.twentyfour.reader import is_title, read_hand
    from tui.formats.decoding import EncodingError, check_encoding, stdin_lines

    title, begun, undecodable = "", False, False
    for number, line in enumerate(stdin_lines(), 1):
        if not line.strip().strip(',;" \t\0'):
            continue
        try:
            check_encoding(line)
            hand = read_hand(line.strip())
        except InputError as error:
            if not begun and is_title(line):
                title = line
                continue
            if not (undecodable and isinstance(error, EncodingError)):
                complain(tr("line {number}: {cause}", number=number, cause=explain(error)))
            hand, undecodable = None, undecodable or isinstance(error, EncodingError)
        begun = True
        yield hand
    if not begun:
        check_encoding(title)
        raise InputError(tr("no cards: give them as arguments, or a hand a line on stdin"))


def print_solutions(cards: list[int], target: int, first: bool, with_nearest: bool, json: bool) -> int:
    from engines.twentyfour import solver
    from engines.twentyfour.arithmetic import written
    from engines.twentyfour.difficulty import difficulty
    from engines.twentyfour.nearest import nearest_value
    from tui.twentyfour import wording

    if first:
        one = solver.first_solution(cards, (target, 1))
        solutions = solver.Solutions([one] if one else [], complete=one is None)
    else:
        solutions = solver.solve(cards, target)
    found = solutions.found
    rating = difficulty(cards, target) if found and not first else None
    near = nearest_value(cards, target) if with_nearest and not found else None
    if json:
        line = {"cards": cards, "target": target, "solutions": [solution.text for solution in found]}
        extra = {"nearest": near and written(near)} if with_nearest else {}
        emit({**line, "difficulty": rating, "complete": solutions.complete, **extra})
        return 0 if found else NO

    headline = "first solution" if first and found else wording.headline(solutions, rating)
    lines = [typer.style(f"{' '.join(map(str, cards))} to make {target}: {headline}", bold=True)]
    if near and (closest := solver.first_solution(cards, near)):
        lines.append(f"  {wording.nearest(near)}")
    shown = found or ([closest] if near and closest else [])
    ascii = not (sys.stdout.isatty() and sys.stdout.encoding.lower() == "utf-8")
    texts = [wording.spaced(solution.text, ascii) for solution in shown]
    width = max(map(len, texts), default=0)
    for text, solution in zip(texts, shown, strict=True):
        steps = ",  ".join(wording.worked(step, ascii) for step in solution.steps)
        lines.append(f"  {text:<{width}}    {typer.style(steps, dim=True)}")
    typer.echo("\n".join(lines))
    return 0 if found else NO


@app.command(context_settings=MINUS_IS_TEXT)
def check(
    context: typer.Context,
    answer: Annotated[list[str], typer.Argument(metavar="ANSWER", help='Such as "8/(3-8/3)".')],
    cards: Annotated[str, typer.Option(metavar="HAND", help='The cards dealt, such as "3 3 8 8".')],
    target: TargetOption = None,
    json: JsonOption = False,
) -> None:
    """Say whether an answer is right, and if not, why. Exits with 1 if it is wrong."""
    from engines.twentyfour.judge import judge
    from engines.twentyfour.reader import read_hand
    from tui.twentyfour.wording import reason

    goal = target_of(context)
    verdict = judge(joined(answer), read_hand(cards), goal)
    if json:
        emit({"correct": verdict.fault is None, "reason": reason(verdict, goal)})
    else:
        print(reason(verdict, goal))
    raise typer.Exit(NO if verdict.fault else 0)
