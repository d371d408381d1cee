"""What the side panel says, as plain lines. Imports no Textual, so the worker can write long lists."""

from collections.abc import Sequence
from typing import NamedTuple

from engines.twentyfour.arithmetic import Step
from engines.twentyfour.board import DEEPEST_HINT, Hint
from engines.twentyfour.history import Outcome, Played
from engines.twentyfour.puzzle import Puzzle
from engines.twentyfour.rules import SKIP_PENALTY_MS, SOLVE_BONUS_MS, TwentyFour
from engines.twentyfour.solving.difficulty import difficulty
from engines.twentyfour.solving.nearest import nearest_value
from engines.twentyfour.solving.solver import Solution, first_solution, other_solutions, solve
from tui.locale import later, tr, trn
from tui.twentyfour import wording
from tui.twentyfour.wording import LEVELS, spaced, worked

Line = tuple[str, str]
"""Text, and the role of its color."""
GAP: Line = ("", "muted")

PANEL_EFFORT = 20_000
"""A third of the command line's, which keeps the worker within a server's memory for one player."""

RULES = later(
    "Make 24 from the cards with + − × ÷, using each card once. Fractions are allowed on the way: "
    "3 3 8 8 is 8 ÷ (3 − 8 ÷ 3). A is 1, T is 10, J is 11, Q is 12 and K is 13.\n\n"
    "Solve lists every distinct solution of any 2 to 7 cards. Play deals a hand for you to solve. "
    "Sprint is against the clock."
)
CONTROLS = {
    "v": later("Next view: Solve, Play, Sprint"),
    later("type or paste"): later(
        "In Solve, the cards, with spaces between. In Play, a whole answer, then Enter"
    ),
    "n": later("Deal a new hand"),
    "x, +": later("In Solve: clear the cards; add one"),
    later("click"): later("A card, a sign and another card merges the two"),
    later("←, →, space"): later(
        "The same by keys: point at a card and pick it, type a sign, and pick another"
    ),
    "u, y": later("Undo, redo"),
    "i": later("Hint: whether the target is in reach, then a nudge, then the next step"),
    ".": later("Make the next step for me"),
    "f": later("Skip the hand and see its solutions"),
    "z": later("With the real deck: claim that there is no solution"),
    "↑, ↓, PgUp, PgDn": later("Scroll the panel"),
    "p, r, c": later("Pause; retry this deal; share it"),
    "m": later("Level, deck and target"),
}


class Page(NamedTuple):
    title: str
    lines: list[Line]


def with_steps(solutions: Sequence[Solution]) -> list[Line]:
    lines = []
    for solution in solutions:
        lines.append((spaced(solution.text), "primary"))
        lines += [(f"  {worked(step)}", "muted") for step in solution.steps]
        lines.append(GAP)
    return lines[:-1]


# The Solve view.


def no_cards() -> Page:
    return Page(
        tr("Solutions"),
        [
            (tr("Type the cards, with a space after each:"), "foreground"),
            (tr("3 3 8 8  or  A 5 Q K"), "primary"),
            (tr("Or press n to deal some."), "foreground"),
            GAP,
            (tr("To solve one yourself, press v or click Play."), "muted"),
        ],
    )


def solving() -> Page:
    return Page(tr("Solving…"), [])


def first_page(cards: Sequence[int], target: int) -> Page:
    """What can be said of a large hand at once."""
    if first := first_solution(cards, (target, 1)):
        return Page(tr("Looking for more…"), with_steps([first]))
    return Page(tr("no solution"), [unsolvable(target), GAP, (tr("Looking for the nearest…"), "muted")])


def unsolvable(target: int) -> Line:
    return tr("These cards can't make {target}.", target=target), "warning"


def solutions_page(cards: Sequence[int], target: int) -> Page:
    solutions = solve(cards, target, effort=PANEL_EFFORT)
    lines = with_steps(solutions.found)
    if not solutions.found:
        value = nearest_value(cards, target)
        closest = first_solution(cards, value)
        assert closest
        lines = [
            unsolvable(target),
            GAP,
            (wording.nearest(value, Puzzle(tuple(cards), target)), "foreground"),
            *with_steps([closest]),
        ]
    elif not solutions.complete:
        lines = [(tr("There are too many to list them all."), "warning"), GAP, *lines]
    return Page(wording.headline(solutions, difficulty(cards, target)), lines)


# The Play and Sprint views.

PAUSED = Page(later("Paused"), [(later("Click the cards, or press space, to go on."), "foreground")])
VERDICTS = {
    Outcome.SOLVED: (later("Solved"), "success"),
    Outcome.CLAIMED: (later("Right: no solution"), "success"),
    Outcome.MISCLAIMED: (later("It has a solution"), "error"),
    Outcome.NEAREST: (later("As near as can be"), "success"),
    Outcome.NEAR: (later("Not the nearest"), "warning"),
    Outcome.LEFT: (later("Left unsolved"), "warning"),
    Outcome.SKIPPED: (later("Skipped"), "warning"),
    Outcome.TIMED_OUT: (later("Out of time"), "warning"),
}


def ready(game: TwentyFour) -> Page:
    title, rules = {
        "hand": (
            tr("Play"),
            tr("Make {target} with + − × ÷, using each card once.", target=game.settings.target),
        ),
        "daily": (tr("Five hands"), tr("They rise from easy to hard. Solve them all, as fast as you can.")),
        "sprint": (
            tr("Sprint"),
            tr(
                "Solve as many hands as you can in two minutes. Each adds {bonus} seconds, "
                "a skip costs {penalty}, and they get harder.",
                bonus=SOLVE_BONUS_MS // 1000,
                penalty=SKIP_PENALTY_MS // 1000,
            ),
        ),
    }[game.settings.mode]
    start = tr("Click the cards, or press space, to start.")
    return Page(title, [(rules, "foreground"), GAP, (start, "accent")])


def title(game: TwentyFour) -> str:
    target, number = game.settings.target, len(game.played) + 1
    if game.settings.mode == "daily":
        return tr("Make {target} · {number} of {count}", target=target, number=number, count=game.count)
    if game.settings.mode == "sprint":
        return tr("Make {target} · hand {number}", target=target, number=number)
    return tr("Make {target} · {level}", target=target, level=tr(LEVELS[game.level]))


def playing(game: TwentyFour, guide: bool) -> Page:
    """`guide` adds what to do next, which a replay leaves out."""
    target, steps, hint = game.settings.target, game.board.steps, game.hint()
    lines: list[Line] = [(worked(step), "foreground") for step in steps]
    if guide and len(steps) == len(game.position) - 1:
        lines += [GAP, (tr("That is not {target}. Press u to undo.", target=target), "warning")]
    elif guide and not (steps or game.played or hint):
        lines.append(
            (tr("Click a card, a sign and another card to merge them, or type a whole answer."), "muted")
        )
        if game.level == "real":
            lines += [GAP, (tr("If it can't be done, press z."), "muted")]
    if hint:
        lines += [GAP] * bool(lines) + hinted(hint, target)
    if game.played:
        lines += [GAP] * bool(lines) + looking_back(game, game.played[-1])
    return Page(title(game), lines)


def hinted(hint: Hint, target: int) -> list[Line]:
    if hint.undos is None:
        return [(tr("This hand can't make {target}. Press z to say so.", target=target), "warning")]
    if not hint.route:
        advice = trn(
            "{target} is out of reach from here. Undo {count} step.",
            "{target} is out of reach from here. Undo {count} steps.",
            hint.undos,
            target=target,
        )
        return [(advice, "warning")]
    said = [
        tr("{target} is within reach.", target=target),
        nudge(hint.route),
        tr("Next: {step}", step=worked(hint.route[0])),
    ][: hint.depth]
    lines: list[Line] = [(sentence, "accent") for sentence in said]
    return lines + [(tr("Press i for more."), "muted")] * (hint.depth < DEEPEST_HINT)


def nudge(route: list[Step]) -> str:
    if len(route) == 1:
        return tr("One step is enough.")
    return tr("Aim to end on {sum}.", sum=wording.sum_of(route[-1]))


def named(game: TwentyFour, hand: Played) -> Line:
    verdict, tone = VERDICTS[hand.outcome]
    cards = " ".join(map(str, sorted(hand.puzzle.numbers)))
    return tr("{verdict}: {cards}", verdict=tr(verdict), cards=cards), tone


def solutions_of(game: TwentyFour, hand: Played) -> list[Solution]:
    """Those that the player didn't find."""
    cards = sorted(hand.puzzle.numbers)
    return other_solutions(cards, hand.answer) if hand.answer else solve(cards, game.settings.target).found


def looking_back(game: TwentyFour, hand: Played) -> list[Line]:
    """The last hand in brief, beside the next one."""
    others = [spaced(solution.text) for solution in solutions_of(game, hand)]
    if not hand.answer:
        return [named(game, hand), *((text, "muted") for text in others)]
    own = (spaced(hand.answer.text()), "foreground")
    return [named(game, hand), own, *((tr("or {solution}", solution=text), "muted") for text in others)]


def afterword(game: TwentyFour) -> Page:
    """The solutions of a finished game, the missed hands' first."""
    if game.settings.mode == "hand" and game.played:
        return Page(title(game), review(game, game.played[0]))
    hands = sorted(game.played, key=lambda hand: hand.won)
    return Page(tr("The hands"), [line for hand in hands for line in (GAP, *looking_back(game, hand))][1:])


def review(game: TwentyFour, hand: Played) -> list[Line]:
    solutions = solutions_of(game, hand)
    if hand.answer:
        others = trn("{count} other solution:", "{count} other solutions:", len(solutions))
        rest = others if solutions else tr("That is the only solution.")
        lines = [(spaced(hand.answer.text()), "success"), GAP, (rest, "foreground")]
    elif solutions:
        lines = [(trn("{count} solution:", "{count} solutions:", len(solutions)), "foreground")]
    else:
        lines = [unsolvable(game.settings.target)]
    return lines + with_steps(solutions)
