"""What the side panel says, as plain lines. Imports no Textual, so the worker can write long lists."""

from collections.abc import Sequence
from typing import NamedTuple

from engines.twentyfour.arithmetic import Step
from engines.twentyfour.deal import numbers_of
from engines.twentyfour.difficulty import difficulty
from engines.twentyfour.nearest import nearest_value
from engines.twentyfour.rules import (
    DAILY_LEVELS,
    DEEPEST_HINT,
    SKIP_PENALTY_MS,
    SOLVE_BONUS_MS,
    Hint,
    Outcome,
    Played,
    TwentyFour,
)
from engines.twentyfour.solver import Solution, first_solution, other_solutions, solve
from tui.twentyfour import wording
from tui.twentyfour.wording import counted, spaced, worked

Line = tuple[str, str]
"""Text, and the role of its color."""
GAP: Line = ("", "muted")

PANEL_EFFORT = 20_000
"""A third of the command line's, which keeps the worker within a server's memory for one player."""

SPRINT_RULES = (
    f"Solve as many hands as you can in two minutes. Each adds {SOLVE_BONUS_MS // 1000} seconds, "
    f"a skip costs {SKIP_PENALTY_MS // 1000}, and they get harder."
)
RULES = f"""\
Make 24 from the cards with + − × ÷, using each card once. Fractions are allowed on the way: \
3 3 8 8 is 8 ÷ (3 − 8 ÷ 3). A is 1, T is 10, J is 11, Q is 12 and K is 13.

Solve lists every distinct solution of any 2 to 7 cards. Play deals a hand for you to solve. \
Sprint is against the clock. {SPRINT_RULES}"""
CONTROLS = {
    "v": "Next view: Solve, Play, Sprint",
    "type or paste": "In Solve, the cards, with spaces between. In Play, a whole answer, then Enter",
    "n": "Deal a new hand",
    "x, +": "In Solve: clear the cards; add one",
    "click": "A card, a sign and another card merges the two",
    "←, →, space": "The same by keys: point at a card and pick it, type a sign, and pick another",
    "u, y": "Undo, redo",
    "i": "Hint: whether the target is in reach, then a nudge, then the next step",
    ".": "Make the next step for me",
    "f": "Skip the hand and see its solutions",
    "z": "With the real deck: claim that there is no solution",
    "↑, ↓, PgUp, PgDn": "Scroll the panel",
    "p, r, c": "Pause; retry this deal; share it",
    "m": "Level, deck and target",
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

NO_CARDS = Page(
    "Solutions",
    [
        ("Type the cards, with a space after each:", "foreground"),
        ("3 3 8 8  or  A 5 Q K", "primary"),
        ("or press n to deal some.", "foreground"),
        GAP,
        ("To solve one yourself, press v or click Play.", "muted"),
    ],
)
SOLVING = Page("Solving…", [])


def first_page(cards: Sequence[int], target: int) -> Page:
    """What can be said of a large hand at once."""
    if first := first_solution(cards, (target, 1)):
        return Page("Looking for more…", with_steps([first]))
    return Page("no solution", [unsolvable(target), GAP, ("Looking for the nearest…", "muted")])


def unsolvable(target: int) -> Line:
    return f"These cards can't make {target}.", "warning"


def solutions_page(cards: Sequence[int], target: int) -> Page:
    solutions = solve(cards, target, PANEL_EFFORT)
    lines = with_steps(solutions.found)
    if not solutions.found:
        value = nearest_value(cards, target)
        closest = first_solution(cards, value)
        assert closest
        lines = [unsolvable(target), GAP, (f"{wording.nearest(value)}:", "foreground")]
        lines += with_steps([closest])
    elif not solutions.complete:
        lines = [("There are too many to list them all.", "warning"), GAP, *lines]
    return Page(wording.headline(solutions, difficulty(cards, target)), lines)


# The Play and Sprint views.

PAUSED = Page("Paused", [("Click the cards, or press space, to go on.", "foreground")])
VERDICTS = {
    Outcome.SOLVED: ("Solved", "success"),
    Outcome.CLAIMED: ("Right: no solution", "success"),
    Outcome.MISCLAIMED: ("It has a solution", "error"),
    Outcome.SKIPPED: ("Skipped", "warning"),
    Outcome.TIMED_OUT: ("Out of time", "warning"),
}


def ready(game: TwentyFour) -> Page:
    title, rules = {
        "hand": ("Play", f"Make {game.settings.target} with + − × ÷, using each card once."),
        "daily": ("Five hands", "They rise from easy to hard. Solve them all, as fast as you can."),
        "sprint": ("Sprint", SPRINT_RULES),
    }[game.settings.mode]
    return Page(title, [(rules, "foreground"), GAP, ("Click the cards, or press space, to start.", "accent")])


def playing(game: TwentyFour, guide: bool) -> Page:
    """`guide` adds what to do next, which a replay leaves out."""
    target, steps, hint = game.settings.target, game.steps, game.hint()
    lines: list[Line] = [(worked(step), "foreground") for step in steps]
    if guide and len(steps) == len(game.position) - 1:
        lines += [GAP, (f"That is not {target}. Press u to undo.", "warning")]
    elif guide and not (steps or game.played or hint):
        lines.append(
            ("Click a card, a sign and another card to merge them, or type a whole answer.", "muted")
        )
        if game.level == "real":
            lines += [GAP, ("If it can't be done, press z.", "muted")]
    if hint:
        lines += [GAP] * bool(lines) + hinted(hint, target)
    if game.played:
        lines += [GAP] * bool(lines) + looking_back(game, game.played[-1])
    number = len(game.played) + 1
    which = {"daily": f"{number} of {len(DAILY_LEVELS)}", "sprint": f"hand {number}"}
    return Page(f"Make {target} · {which.get(game.settings.mode, game.level)}", lines)


def hinted(hint: Hint, target: int) -> list[Line]:
    if hint.undos is None:
        return [(f"This hand can't make {target}. Press z to say so.", "warning")]
    if not hint.route:
        return [(f"{target} is out of reach from here. Undo {counted(hint.undos, 'step')}.", "warning")]
    said = [
        f"{target} is within reach.",
        nudge(hint.route),
        f"Next: {worked(hint.route[0])}",
    ][: hint.depth]
    lines: list[Line] = [(sentence, "accent") for sentence in said]
    return lines + [("Press i for more.", "muted")] * (hint.depth < DEEPEST_HINT)


def nudge(route: list[Step]) -> str:
    if len(route) == 1:
        return "One step is enough."
    return f"Aim to end on {wording.sum_of(route[-1])}."


def named(game: TwentyFour, hand: Played) -> Line:
    verdict, tone = VERDICTS[hand.outcome]
    return f"{verdict}: {' '.join(map(str, numbers_of(hand.cards, game.settings.deck)))}", tone


def solutions_of(game: TwentyFour, hand: Played) -> list[Solution]:
    """Those that the player didn't find."""
    cards = numbers_of(hand.cards, game.settings.deck)
    return other_solutions(cards, hand.answer) if hand.answer else solve(cards, game.settings.target).found


def looking_back(game: TwentyFour, hand: Played) -> list[Line]:
    """The last hand in brief, beside the next one."""
    solutions = solutions_of(game, hand)
    also = "or " if hand.answer else ""
    own = [(spaced(hand.answer.text()), "foreground")] if hand.answer else []
    return [named(game, hand), *own, *((also + spaced(solution.text), "muted") for solution in solutions)]


def ending(game: TwentyFour, elapsed: int, best: bool, assisted: bool) -> Page:
    seconds, solved = f"{elapsed / 1000:.1f} s", sum(hand.won for hand in game.played)
    lines: list[Line] = [("★ New best!", "accent")] * best
    if assisted and solved:
        lines.append(("With help, so not a best.", "muted"))
    if game.settings.mode == "hand":
        (hand,) = game.played
        verdict, tone = VERDICTS[hand.outcome]
        lines.insert(0, (f"{verdict} in {seconds}" if hand.answer else verdict, tone))
        lines += [("Press n for the next hand.", "muted"), GAP]
        return Page(f"Make {game.settings.target} · {game.level}", lines + review(game, hand))
    if game.settings.mode == "sprint":
        title, summary = "Time is up", f"Score: {counted(solved, 'hand')}"
    else:
        title, summary = "Five hands", f"{solved} of {len(game.played)} in {seconds}"
    lines.insert(0, (summary, "success" if solved else "warning"))
    if solved:
        lines.append((f"{elapsed / 1000 / solved:.1f} s a hand", "foreground"))
    lines.append(("Press n to play again.", "muted"))
    for hand in sorted(game.played, key=lambda hand: hand.won):  # the missed hands first
        lines += [GAP, *looking_back(game, hand)]
    return Page(title, lines)


def review(game: TwentyFour, hand: Played) -> list[Line]:
    solutions = solutions_of(game, hand)
    if hand.answer:
        others = (
            counted(len(solutions), "other solution") + ":" if solutions else "That is the only solution."
        )
        lines = [(spaced(hand.answer.text()), "success"), GAP, (others, "foreground")]
    elif solutions:
        lines = [(counted(len(solutions), "solution") + ":", "foreground")]
    else:
        lines = [unsolvable(game.settings.target)]
    return lines + with_steps(solutions)
