"""A set of hands as one web page to print, which needs no other file."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files

from engines.twentyfour.dealing.sets import Rated
from engines.twentyfour.puzzle import Puzzle
from engines.twentyfour.rulebook import Rulebook
from tui.locale import tr
from tui.twentyfour import wording
from tui.twentyfour.wording import RANK_NAMES, SUITS, spaced, worked

HANDS_A_PAGE, GAMES_A_PAGE = 10, 8
AS_TEXT = "\ufe0e"
"""After a suit, so that no browser draws it as an emoji."""


def tag(name: str, *children: str, kind: str = "") -> str:
    """The children are HTML already."""
    return f"<{name}{kind and f' class={kind!r}'}>{''.join(children)}</{name}>"


def text(name: str, content: object, kind: str = "") -> str:
    return tag(name, escape(str(content)), kind=kind)


def worksheet(hands: Sequence[Rated], level: str | None, command: str) -> str:
    """`command` deals the same hands again. It is printed with the answers, since it would give them away."""
    first = hands[0].puzzle
    title = tr("Make {target}", target=first.target) if first.rules.uses_all else tr("Countdown")
    rules = wording.task(first)
    if level == "real" and first.rules is Rulebook.STANDARD:
        rules += " " + tr("Some hands may have no solution: say so.")
    size = HANDS_A_PAGE if first.rules.uses_all else GAMES_A_PAGE
    items = [question(number, hand.puzzle) for number, hand in enumerate(hands, 1)]
    heading = tag(
        "header", text("h1", title), text("span", tr("Name"), "name"), text("span", tr("Date"), "date")
    )
    kind = "hands" if first.rules.uses_all else "games"
    pages = [
        tag("section", heading, text("p", rules), tag("div", *items[start : start + size], kind=kind))
        for start in range(0, len(items), size)
    ]
    answers = tag(
        "section",
        tag("header", text("h1", tr("{title}: answers", title=title))),
        text("p", tr("Most have other solutions too.")),
        tag("div", *(answer(number, hand) for number, hand in enumerate(hands, 1)), kind="answers"),
        text("footer", tr("To deal these again: {command}", command=command)),
    )
    head = tag(
        "head",
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width">',
        text("title", title),
        tag("style", files("styles").joinpath("worksheet.css").read_text("utf-8")),
    )
    return "<!DOCTYPE html>\n" + tag("html", head, tag("body", "\n".join([*pages, answers]))) + "\n"


def question(number: int, puzzle: Puzzle) -> str:
    if puzzle.rules.uses_all:
        shown = [card(value, (number + place) % len(SUITS)) for place, value in enumerate(puzzle.numbers)]
    else:
        shown = [text("span", tile, "tile") for tile in puzzle.numbers]
    target = text("span", f"= {puzzle.target}", "target")
    lines = len(puzzle.numbers) - 1  # one for each step
    row = tag("div", text("span", f"{number}.", "number"), *shown, target, kind="row")
    return tag("article", row, tag("div", kind="line") * lines) + "\n"


def card(value: int, suit: int) -> str:
    corner = text("small", f"{RANK_NAMES.get(value, value)}{SUITS[suit]}{AS_TEXT}")
    return tag("span", corner, text("b", value), kind="card red" if wording.is_red(suit) else "card")


def answer(number: int, hand: Rated) -> str:
    numbers = text("span", wording.numbers_of(hand.puzzle), "cards")
    if hand.solution:
        solution = text("b", f"{spaced(hand.solution.text)} = {hand.puzzle.target}")
        steps = tag("small", *(text("span", worked(step)) + " " for step in hand.solution.steps))
    else:
        solution, steps = text("b", tr("no solution")), ""
    return tag("article", text("span", f"{number}.", "number"), tag("div", numbers, solution, steps)) + "\n"
