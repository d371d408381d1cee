"""The one rule of which every proof is made, and supposition, which makes it complete.

A *target* clue is weighed against *helpers*. Each helper puts a floor under the mines in its *group*: the
cells that it shares with the target and with no helper before it. If the floors add up to all that the target
needs, then the *rest* of the target is safe, each group is at its floor, and each helper's *own* cells are
mines. If they add up to more, the clues *clash*. The same holds with "mine" and "safe" exchanged.

With no helper this is counting, with one it is 1-1 or 1-2, and with two a corner. The mine count is a clue
like any other.
"""

from collections.abc import Iterable
from typing import NamedTuple

from engines.mines.coach.clues import Clue, Facts

BEAM = 24
"""How many ways to choose helpers are kept at once."""


class Inference(NamedTuple):
    target: Clue
    helpers: tuple[Clue, ...]
    of_mines: bool
    """Whether the floors are under the mines, or under the safe cells."""


class Supposition(NamedTuple):
    """If the cell were as `mined` says, the moves would end in a clash. So it is the opposite."""

    cell: int
    mined: bool
    moves: "tuple[Move, ...]"


Move = Inference | Supposition


class Share(NamedTuple):
    helper: Clue
    group: int
    floor: int

    @property
    def own(self) -> int:
        return self.helper.cells ^ self.group


class Weighing(NamedTuple):
    target: Clue
    shares: tuple[Share, ...]
    rest: int
    excess: int
    """Of the floors over the target: 0 settles cells, and more is a clash."""


def weigh(inference: Inference, facts: Facts) -> Weighing:
    target = inference.target.after(facts)
    rest, shares = target.cells, []
    for clue in inference.helpers:
        helper = clue.after(facts)
        group = helper.cells & rest
        floor = helper.holds(inference.of_mines) - (helper.cells ^ group).bit_count()
        if floor > 0 and group:
            shares.append(Share(helper, group, floor))
            rest ^= group
    excess = sum(share.floor for share in shares) - target.holds(inference.of_mines)
    return Weighing(target, tuple(shares), rest, excess)


def play(move: Move, facts: Facts) -> Facts | None:
    """The facts after the move, which are the same if it shows nothing; None if it ends in a clash."""
    if isinstance(move, Supposition):
        cell = 1 << move.cell
        if cell & facts.settled or play_all(move.moves, facts.plus(cell, move.mined)) is not None:
            return facts
        return facts.plus(cell, not move.mined)
    weighing = weigh(move, facts)
    if weighing.excess:
        return None if weighing.excess > 0 else facts
    facts = facts.plus(weighing.rest, not move.of_mines)
    for share in weighing.shares:
        facts = facts.plus(share.own, move.of_mines)
    return facts


def play_all(moves: Iterable[Move], facts: Facts) -> Facts | None:
    for move in moves:
        after = play(move, facts)
        if after is None:
            return None
        facts = after
    return facts


def clues_of(move: Move) -> list[Clue]:
    if isinstance(move, Supposition):
        return [clue for inner in move.moves for clue in clues_of(inner)]
    return [move.target, *move.helpers]


def cells_read(moves: Iterable[Move]) -> int:
    cells = 0
    for move in moves:
        for clue in clues_of(move):
            cells |= clue.cells
    return cells


def counting(clue: Clue, facts: Facts) -> Inference | None:
    """What one number shows alone."""
    _, need, cells, _ = clue.after(facts)
    if 0 < need < cells.bit_count() or not (need or cells):
        return None
    return Inference(clue, (), need <= 0)


def comparison(first: Clue, second: Clue, facts: Facts) -> Inference | None:
    """What two undecided numbers show together, as players tell it: a 1-2 from the 1, a 1-1 from within."""
    for high, low in ((first, second), (second, first)):
        (_, more, cells, _), (_, fewer, others, _) = high.after(facts), low.after(facts)
        own = cells & ~others
        if cells & others and more - fewer >= own.bit_count() and (more, cells) != (fewer, others):
            return Inference(high, (low,), False) if own else Inference(low, (high,), True)
    return None


def packing(target: Clue, clues: list[Clue], of_mines: bool, facts: Facts) -> Inference:
    """The helpers among `clues` whose floors are highest, and of those the ones that take the fewest cells.

    The clues are taken or left one by one. Two choices that leave the later clues the same cells are alike
    from then on, so only the better is kept. Linked clues should therefore stand together.
    """
    room = target.after(facts).cells
    helpers = [(clue, left) for clue in clues if (left := clue.after(facts)).cells & room]
    ahead = [0]
    for _, left in reversed(helpers):
        ahead.append(ahead[-1] | left.cells)
    best: dict[int, tuple[tuple[int, int, int], tuple[Clue, ...]]] = {0: ((0, 0, 0), ())}
    for clue, left in helpers:
        ahead.pop()
        holds, choices = left.holds(of_mines), list(best.items())
        for taken, ((floors, spared, fewness), chosen) in best.items():
            group = left.cells & room & ~taken
            floor = holds - (left.cells ^ group).bit_count()
            if floor > 0:
                worth = floors + floor, spared - group.bit_count(), fewness - 1
                choices.append((taken | group, (worth, (*chosen, clue))))
        choices.sort(key=lambda choice: choice[1][0], reverse=True)
        best = {}
        for taken, choice in choices[:BEAM]:
            best.setdefault(taken & ahead[-1], choice)
    return Inference(target, best[0][1], of_mines)
