"""Find a short line of moves from some clues to a cell that the solver has already proven.

The plainest move is always tried first: counting, then two numbers, then more, and only then a supposition.
The search is bounded by work done, so a position always gets the same proof.
"""

from collections.abc import Iterator
from itertools import combinations

from engines.mines.coach.clues import Clue, Facts, cells_of
from engines.mines.coach.inference import (
    Inference,
    Move,
    Supposition,
    cells_read,
    comparison,
    counting,
    packing,
    play,
    play_all,
)

DEEPEST = 8
"""How many suppositions may stand inside one another."""


class TooLongError(Exception):
    """The search has spent its budget."""


class Budget:
    """Work that several searches share, in clues looked at."""

    def __init__(self, work: int) -> None:
        self.left = work

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise TooLongError


def length(moves: tuple[Move, ...]) -> int:
    """About how many steps it takes to tell them."""
    return sum(
        2 + length(move.moves) if isinstance(move, Supposition) else 1 + len(move.helpers) for move in moves
    )


def reaches(facts: Facts | None, goals: int) -> bool:
    """A line ends at a goal, or, within a supposition, at a clash."""
    return facts is None or bool(facts.settled & goals)


class Search:
    """`truth` holds all that the clues prove, with `mine_count` if there is one."""

    def __init__(self, clues: list[Clue], mine_count: Clue | None, truth: Facts, budget: Budget) -> None:
        self._clues, self._mine_count, self._truth, self._budget = clues, mine_count, truth, budget
        budget.spend(len(clues) ** 2 // 20)
        self._pairs = [
            (first, second) for first, second in combinations(clues, 2) if first.cells & second.cells
        ]
        self._partners: dict[int, list[Clue]] = {clue.number: [] for clue in clues}
        for first, second in self._pairs:
            self._partners[first.number].append(second)
            self._partners[second.number].append(first)

    def line_to(self, goals: int) -> tuple[Move, ...]:
        """Moves that settle one of the goals, none of which can be left out."""
        return self._derive(Facts(), goals, 0)

    def lines_by_pairs(self, goals: int) -> Iterator[tuple[Move, ...]]:
        """A line to each goal that one or two numbers at a time lead to, without passing another goal."""
        facts, moves, found = Facts(), list[Move](), 0
        while True:
            before = facts
            for move in self._plain_moves(facts):
                after = play(move, facts)
                assert after is not None
                if reached := after.settled & goals & ~found:
                    found |= reached
                    yield self._pruned((*moves, move), Facts(), reached)
                elif after != facts and not after.settled & goals:
                    facts = after
                    moves.append(move)
            if facts == before:
                return

    def _derive(self, start: Facts, goals: int, depth: int) -> tuple[Move, ...]:
        moves, facts = self._follow(start, goals)
        while facts is not None and not reaches(facts, goals):
            supposition = self._suppose(facts, goals, depth)
            more, facts = self._follow(facts.plus(1 << supposition.cell, not supposition.mined), goals)
            moves += (supposition, *more)
        return self._pruned(moves, start, goals)

    def _follow(self, start: Facts, goals: int) -> tuple[tuple[Move, ...], Facts | None]:
        """Infer without supposing, until the line ends or nothing more follows."""
        moves: list[Move] = []
        facts: Facts | None = start
        while facts is not None and not reaches(facts, goals):
            known = facts
            for tier in (self._countings, self._comparisons, self._packings):
                played = [(move, after) for move in tier(known) if (after := play(move, known)) != known]
                if played:
                    break
            else:
                break
            # A move that ends the line comes alone. Else all are made, so that short lines are met first,
            # but for those whose numbers have changed meanwhile, and may now be simpler to read.
            ending = [(move, after) for move, after in played if reaches(after, goals)]
            for move, _ in ending[:1] or played:
                if facts is not None and not cells_read([move]) & (facts.settled ^ known.settled):
                    facts = play(move, facts)
                    moves.append(move)
        return tuple(moves), facts

    def _plain_moves(self, facts: Facts) -> list[Inference]:
        return self._countings(facts) + self._comparisons(facts)

    def _countings(self, facts: Facts) -> list[Inference]:
        self._budget.spend(len(self._clues))
        clues = [*self._clues, self._mine_count] if self._mine_count else self._clues
        return [move for clue in clues if (move := counting(clue, facts))]

    def _comparisons(self, facts: Facts) -> list[Inference]:
        self._budget.spend(2 * len(self._pairs))
        return [move for first, second in self._pairs if (move := comparison(first, second, facts))]

    def _packings(self, facts: Facts) -> list[Inference]:
        """With the mine count at hand, it alone is weighed against many numbers."""
        if self._mine_count:
            targets = [(self._mine_count, self._clues)]
        else:
            targets = [(clue, self._partners[clue.number]) for clue in self._clues]
        self._budget.spend(10 * sum(len(helpers) for _, helpers in targets))
        return [packing(*target, of_mines, facts) for target in targets for of_mines in (True, False)]

    def _suppose(self, facts: Facts, goals: int, depth: int) -> Supposition:
        """The shortest supposition that holds no other, about a goal if possible; else one that does."""
        open_cells = self._unlike_cells(facts, ~0)
        if depth:
            tiers = [[(cell, mined) for cell in open_cells for mined in (True, False)]]
        else:
            masks = (goals, self._truth.settled & ~goals)
            tiers = [
                [(cell, bool(self._truth.safe >> cell & 1)) for cell in self._unlike_cells(facts, mask)]
                for mask in masks
            ]
        for tier in tiers:
            if found := [each for cell, mined in tier if (each := self._refuted(facts, cell, mined))]:
                return min(found, key=lambda supposition: length(supposition.moves))
        if depth == DEEPEST or not tiers[0]:
            raise TooLongError
        cell, mined = tiers[0][0]
        return Supposition(cell, mined, self._derive(facts.plus(1 << cell, mined), 0, depth + 1))

    def _refuted(self, facts: Facts, cell: int, mined: bool) -> Supposition | None:
        supposed = facts.plus(1 << cell, mined)
        moves, after = self._follow(supposed, 0)
        return Supposition(cell, mined, self._pruned(moves, supposed, 0)) if after is None else None

    def _unlike_cells(self, facts: Facts, among: int) -> list[int]:
        """One of each set of unsettled cells that touch the same numbers; those that touch the most first."""
        among &= ~facts.settled
        touching: dict[int, list[int]] = {}
        for clue in self._clues:
            for cell in cells_of(clue.cells & among):
                touching.setdefault(cell, []).append(clue.number)
        unlike = {tuple(numbers): cell for cell, numbers in touching.items()}
        cells = sorted(unlike.values(), key=lambda cell: -len(touching[cell]))
        inner = self._mine_count.cells & among if self._mine_count else 0
        for clue in self._clues:
            inner &= ~clue.cells
        return [*cells, inner.bit_length() - 1] if inner else cells

    def _pruned(self, moves: tuple[Move, ...], start: Facts, goals: int) -> tuple[Move, ...]:
        """Without the moves that the last does not rest on, and then without each that it can spare."""
        shown, facts = [], start
        for move in moves[:-1]:
            after = play(move, facts) or facts
            shown.append((move, after.settled ^ facts.settled))
            facts = after
        kept, read = moves[-1:], cells_read(moves[-1:])
        for move, cells in reversed(shown):
            if cells & read:
                kept, read = (move, *kept), read | cells_read([move])
        self._budget.spend(len(kept) * length(kept))
        for index in reversed(range(len(kept))):
            if reaches(play_all(fewer := kept[:index] + kept[index + 1 :], start), goals):
                kept = fewer
        return kept
