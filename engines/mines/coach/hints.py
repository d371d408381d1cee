"""The next thing to do, and why: a wrong flag, else the simplest deduction, else the best guess.

A flag is never evidence, but a hint must follow from what is on the screen. So a reason counts a mine
only once it is both flagged and proven, and a mine that a step depends on is a hint of its own first.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum

from engines.mines.coach.reasons import Reason, Reasons, nearest_first
from engines.mines.grid import COVERED, neighbors
from engines.mines.guess import best_move
from engines.mines.odds import analyze
from engines.mines.position import Position
from engines.mines.rules import flag_action, open_action
from engines.mines.settings import Settings


class Rule(Enum):
    START = "start"
    ONE_NUMBER = "one number"
    TWO_NUMBERS = "two numbers"
    REGION = "region"
    MINE_COUNT = "mine count"
    GUESS = "guess"


@dataclass(frozen=True)
class Hint:
    rule: Rule
    area: tuple[int, ...]
    """Where to look, without giving the move away."""
    open: tuple[int, ...] = ()
    flag: tuple[int, ...] = ()
    unflag: tuple[int, ...] = ()
    """Flags that are proven wrong, or the one that is in the way of a start or a guess."""
    numbers: tuple[int, ...] = ()
    """The open cells that prove it. Of two, the first limits the cells that they share."""
    values: tuple[int, ...] = ()
    """What those cells show."""
    mines: int = 0
    """The mines that two numbers share, or those still to be found if the mine count proves it."""
    risk: float = 0.0
    exact: bool = True
    """False if the risk is an estimate, and a safe cell may have been missed."""

    @property
    def cells(self) -> tuple[int, ...]:
        return self.open or self.flag or self.unflag

    def actions(self) -> list[str]:
        return [*map(flag_action, self.unflag + self.flag), *map(open_action, self.open)]


def hint(
    position: Position, flags: Collection[int], start: int | None = None, near: int | None = None
) -> Hint:
    """`start` is a cell that is promised safe. Among equally simple moves, one close to `near` is chosen."""
    center = Settings(position.width, position.height, position.mines).center
    if start is None and position.cells.count(COVERED) == len(position.cells):
        start = center
    if start is not None and position.cells[start] == COVERED:
        return Hint(Rule.START, (start,), open=(start,), unflag=(start,) if start in flags else ())
    odds = analyze(position)
    flagged = set(flags)
    known = flagged.intersection(odds.mined)
    near = center if near is None else near
    if wrong := flagged.intersection(odds.safe):
        return _deduction(position, flagged, known, nearest_first(wrong, near, position.width), [])
    safe = nearest_first(odds.safe, near, position.width)
    # The mines beside a safe cell are the ones that lead to it.
    mined = nearest_first(set(odds.mined) - known, safe[0] if safe else near, position.width)
    if safe or mined:
        return _deduction(position, flagged, known, safe, mined)
    cell = best_move(position)
    return Hint(
        Rule.GUESS,
        _surroundings(position, [cell]),
        open=(cell,),
        unflag=(cell,) if cell in flagged else (),
        risk=odds.probabilities[cell] or 0.0,
        exact=odds.exact,
    )


def _deduction(
    position: Position, flags: set[int], known: set[int], safe: list[int], mined: list[int]
) -> Hint:
    """The simplest way to show that one of `safe` is safe, or that one of `mined` is a mine."""
    reasons = Reasons(position, known)
    searches = {
        Rule.ONE_NUMBER: reasons.by_one_number,
        Rule.TWO_NUMBERS: reasons.by_two_numbers,
        Rule.REGION: reasons.by_region,
    }
    for rule, search in searches.items():
        if reason := search(safe + mined):
            return _told(
                position, flags, rule, reason, _surroundings(position, reason.numbers), reason.shared
            )
    undecided = tuple(
        cell for cell, face in enumerate(position.cells) if face == COVERED and cell not in known
    )
    reason = Reason((), frozenset(safe), frozenset(mined))
    return _told(position, flags, Rule.MINE_COUNT, reason, undecided, position.mines - len(known))


def _told(
    position: Position, flags: set[int], rule: Rule, reason: Reason, area: tuple[int, ...], mines: int
) -> Hint:
    """One kind of move a hint, so that one sentence can tell it."""
    wrong = reason.safe & flags
    return Hint(
        rule,
        area,
        open=() if wrong else tuple(sorted(reason.safe)),
        flag=() if reason.safe else tuple(sorted(reason.mined)),
        unflag=tuple(sorted(wrong)),
        numbers=reason.numbers,
        values=tuple(position.cells[number] for number in reason.numbers),
        mines=mines,
    )


def _surroundings(position: Position, cells: Iterable[int]) -> tuple[int, ...]:
    around = neighbors(position.width, position.height)
    return tuple(sorted({other for cell in cells for other in (cell, *around[cell])}))
