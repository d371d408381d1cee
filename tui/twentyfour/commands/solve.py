"""`24 solve`: list the solutions of a hand, or of a hand a line."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated

import typer

from engines.errors import InputError
from engines.twentyfour.puzzle import Puzzle
from engines.twentyfour.settings import Settings
from tui.catalog import explain
from tui.commands.output import BAD_INPUT, NO, JsonOption, complain, emit
from tui.locale import tr
from tui.twentyfour.commands.options import MINUS_IS_TEXT, RulesOption, TargetOption, given, joined

app = typer.Typer()


@app.command(
    context_settings=MINUS_IS_TEXT,
    help=tr("List every distinct solution, simplest first. Exits with 1 if a hand has none."),
)
def solve(
    context: typer.Context,
    cards: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CARD...]", help=tr("2 to 7 cards. With none, a hand a line from stdin.")),
    ] = None,
    target: TargetOption = None,
    rules: RulesOption = None,
    first: Annotated[bool, typer.Option("--first", help=tr("Stop at the first solution found."))] = False,
    nearest: Annotated[
        bool,
        typer.Option(
            "--nearest", help=tr("With --json or --first too, find how near an unsolvable hand gets.")
        ),
    ] = False,
    json: JsonOption = False,
) -> None:
    from engines.twentyfour.reading.reader import read_puzzle

    settings, code = Settings(**given(context)), 0
    read = partial(read_puzzle, target=settings.target, rules=settings.rulebook)
    for puzzle in [read(joined(cards))] if cards else hands_of_stdin(read):
        if puzzle is None:
            code = BAD_INPUT
        else:
            code = max(code, print_solutions(puzzle, first, nearest or not (first or json), json))
    raise typer.Exit(code)


def hands_of_stdin(read: Callable[[str], Puzzle]) -> Iterator[Puzzle | None]:
    """A hand a line, past any title and empty rows. A bad line is reported, and gives None."""
    from engines.twentyfour.reading.reader import is_title
    from tui.formats.decoding import EncodingError, check_encoding, stdin_lines

    title, begun, undecodable = "", False, False
    for number, line in enumerate(stdin_lines(), 1):
        if not line.strip().strip(',;" \t\0'):
            continue
        try:
            check_encoding(line)
            hand = read(line.strip())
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


def print_solutions(puzzle: Puzzle, first: bool, with_nearest: bool, json: bool) -> int:
    from engines.twentyfour.arithmetic import written
    from engines.twentyfour.solving import solver
    from engines.twentyfour.solving.difficulty import difficulty
    from engines.twentyfour.solving.nearest import nearest_value
    from tui.twentyfour import wording

    cards, target, rules = puzzle
    if first:
        one = solver.first_solution(cards, (target, 1), rules)
        solutions = solver.Solutions([one] if one else [], complete=one is None)
    else:
        solutions = solver.solve(*puzzle)
    found = solutions.found
    rating = difficulty(*puzzle) if found and not first else None
    near = nearest_value(*puzzle) if with_nearest and not found else None
    if json:
        line = {"cards": cards, "target": target, "solutions": [solution.text for solution in found]}
        extra = {"nearest": near and written(near)} if with_nearest else {}
        emit({**line, "difficulty": rating, "complete": solutions.complete, **extra})
        return 0 if found else NO

    headline = tr("first solution") if first and found else wording.headline(solutions, rating)
    lines = [
        typer.style(tr("{hand}: {headline}", hand=wording.question(puzzle), headline=headline), bold=True)
    ]
    if near and (closest := solver.first_solution(cards, near, rules)):
        lines.append(f"  {wording.nearest(near, puzzle)}")
    shown = found or ([closest] if near and closest else [])
    ascii = not (sys.stdout.isatty() and sys.stdout.encoding.lower() == "utf-8")
    texts = [wording.spaced(solution.text, ascii) for solution in shown]
    width = max(map(len, texts), default=0)
    for text, solution in zip(texts, shown, strict=True):
        steps = ",  ".join(wording.worked(step, ascii) for step in solution.steps)
        lines.append(f"  {text:<{width}}    {typer.style(steps, dim=True)}")
    typer.echo("\n".join(lines))
    return 0 if found else NO
