"""What a game can teach: the proofs behind its mistakes and hints, and the patterns that its board needs."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engines.mines.coach.asked import hints_asked
from engines.mines.coach.hints import Hint, hint
from engines.mines.coach.proof import Pattern, Proof
from engines.mines.coach.prover import prove
from engines.mines.coach.review import Kind, Mistake, Review, review
from engines.mines.grid import COVERED, cascade, neighbors, numbers
from engines.mines.odds import analyze
from engines.mines.position import Position
from engines.mines.rules import Minefield
from engines.mines.solver.knowledge import MINED, UNKNOWN, Knowledge, geometry_of
from engines.record import Record

MOST_POSITIONS = 200
MOST_CELLS = 1_500_000
"""Mistakes, hints and the board's own stops each get that many positions, or positions of that many cells."""


@dataclass(frozen=True)
class Study:
    review: Review
    proofs: dict[int, tuple[Proof, ...]]
    """By a mistake's move, what was there to find: why its cell was not as played, if that was certain, and
    then a safe cell, if there was one. Of very many mistakes, only the last have theirs."""
    hints: dict[int, Hint]
    """By the count of moves after which it was asked for."""
    needed: dict[Pattern, int]
    """How often the board takes each pattern, played from its start with counting wherever that will do."""
    guesses: int
    """How often it takes a guess. Past one, it goes on as the player did, while the player did."""
    whole: bool
    """False if the board was too large to be played to its end."""

    @property
    def missed(self) -> dict[Pattern, int]:
        """A wrong flag counts once, even if a chord then trusted it."""
        flags = {
            each.cell for each in self.review.mistakes if each.kind is Kind.WRONG_FLAG and each.chord is None
        }
        first = (each for each in self.review.mistakes if each.chord is None or each.cell not in flags)
        return _tally(proofs[0] for each in first if (proofs := self.proofs.get(each.move)))

    @property
    def hinted(self) -> dict[Pattern, int]:
        return _tally(each.proof for each in self.hints.values() if each.proof)


def _tally(proofs: Iterable[Proof]) -> dict[Pattern, int]:
    counts = Counter(proof.pattern for proof in proofs)
    return {pattern: counts[pattern] for pattern in Pattern if pattern in counts}


def most_positions(field: Minefield) -> int:
    return min(MOST_POSITIONS, MOST_CELLS // len(field.shown))


def study(record: Record) -> Study:
    found, field = review(record), Minefield(record)
    most = most_positions(field)
    mistakes = {mistake.move: mistake for mistake in found.mistakes[-most:]}
    asked = dict(list(hints_asked(record).items())[-most:])
    proofs, hints, opened = {}, {}, []
    for index, move in enumerate([*record.moves, None]):
        if field.over:
            break
        if index in mistakes:
            proofs[index] = _there_to_find(mistakes[index], field.position(), field.flags)
        if index in asked:
            hints[index] = hint(field.position(), field.flags, field.start, asked[index])
        if move:
            opened += [cell for cell in field.apply(move) if field.seen[cell] != COVERED]
    stops: list[Proof | None] = []
    whole = True
    for stop in _stops(field, record.deal["mines"], opened) if opened else ():
        stops.append(stop)
        if len(stops) == most:
            whole = False
            break
    return Study(found, proofs, hints, _tally(filter(None, stops)), stops.count(None), whole)


def _there_to_find(mistake: Mistake, position: Position, flags: set[int]) -> tuple[Proof, ...]:
    odds, cell = analyze(position), mistake.cell
    proofs = []
    if cell in (odds.safe if mistake.kind is Kind.WRONG_FLAG else odds.mined):
        proofs.append(prove(position, odds, flags, [cell], cell))
    if odds.safe and not (proofs and proofs[0].safe):
        safe = prove(position, odds, flags, odds.safe, cell)
        proofs = [safe] if cell in safe.given + safe.mined else [*proofs, safe]
    return tuple(proofs)


def _stops(field: Minefield, mines: list[int], opened: list[int]) -> Iterator[Proof | None]:
    """The proof at each point where counting runs out, or None for a guess. `opened` is the player's way."""
    width, height = field.width, field.height
    around, faces = neighbors(width, height), numbers(width, height, mines)
    knowledge, shown = Knowledge(geometry_of(width, height), len(mines)), bytearray([COVERED]) * len(faces)
    way, cells = iter(opened), [opened[0] if field.start is None else field.start]
    while cells:
        near = cells[-1]
        for cell in cells:
            for reached in cascade(around, faces, shown, cell):
                knowledge.open(reached, faces[reached])
        knowledge.propagate()
        cells = [cell for cell in knowledge.take_safe() if shown[cell] == COVERED]
        if cells or shown.count(COVERED) == len(mines):
            continue
        position = Position(width, height, len(mines), bytes(shown))
        odds = analyze(position)
        if odds.safe:
            proof = prove(position, odds, set(knowledge.cells_in(MINED)), odds.safe, near)
            for mine in proof.mined:
                if knowledge.state[mine] == UNKNOWN:
                    knowledge.settle(mine, MINED)
            cells = list(proof.safe)
            yield proof
        else:
            guess = next((cell for cell in way if shown[cell] == COVERED), None)
            cells = [] if guess is None else [guess]
            yield None
