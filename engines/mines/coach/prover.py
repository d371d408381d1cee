"""Choose the proof to show: on the lowest rung, from the fewest numbers, and near where the player looks.

The solver has already proven the cells. This finds a reason that a player can follow on the screen.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice

from engines.mines.coach.clues import Clue, Facts, Reading, cells_of, mask_of, nearest_first
from engines.mines.coach.inference import Inference, clues_of, comparison, counting, play
from engines.mines.coach.patterns import corners_at, rows_from
from engines.mines.coach.proof import Claim, Pattern, Proof
from engines.mines.coach.search import Budget, Search, TooLongError
from engines.mines.coach.telling import tell_line, tell_nothing, tell_row
from engines.mines.odds import Odds, forced, region_proofs
from engines.mines.position import Position
from engines.mines.settings import Settings

MOST_GOALS = 200
"""Past counting, only so many of the nearest cells are looked at."""
MOST_CLUES = 300
"""And only so many of the numbers that are linked to them."""
CHAINS_TRIED = 4
REACHES = (4, 8, 16, 32, 64, MOST_CLUES)
"""How many of the numbers nearest to a cell are tried, before its region is cited whole."""
MOST_WORK = 400_000
"""What one proof's searches may spend on an Expert board."""
SPECIFIC_FIRST = (
    Pattern.ONE_TWO_TWO_ONE,
    Pattern.ONE_TWO_ONE,
    Pattern.HOLE,
    Pattern.TRIANGLE,
    Pattern.ONE_ONE,
    Pattern.ONE_TWO,
)


def prove(
    position: Position, odds: Odds, flags: Collection[int], goals: Collection[int], near: int | None = None
) -> Proof:
    """Why one of `goals` is safe, or a mine, as `odds` says of each. A mine among them must have no flag.

    Among equally simple proofs, that of the goal nearest to `near`; without it, the most specific pattern.
    """
    prover = _Prover(position, odds, flags, goals, near)
    return prover.by_counting() or prover.by_pattern() or prover.by_chain() or prover.by_mine_count()


class _Prover:
    def __init__(
        self, position: Position, odds: Odds, flags: Collection[int], goals: Collection[int], near: int | None
    ) -> None:
        self._position, self._odds, self._anywhere = position, odds, near is None
        center = Settings(position.width, position.height, position.mines).center
        self._goals = nearest_first(goals, center if near is None else near, position.width)
        self._reading = Reading(position, flags, set(odds.mined))
        # The masks of a larger board are longer, and slower to work on.
        self._budget = Budget(MOST_WORK * 4000 // (4000 + len(position.cells)))

    def by_counting(self) -> Proof | None:
        reading = self._reading
        for goal in self._goals:
            if (number := reading.witness(goal)) is not None:
                _, _, _, mines = reading.clue(number)
                return tell_line(
                    reading, (Inference(Clue(number, mines.bit_count(), mines, 0), (), False),), 0
                )
            if moves := [move for clue in reading.beside(goal) if (move := counting(clue, Facts()))]:
                move = min(moves, key=self._mines_to_find)
                return tell_line(reading, (move,), 0)
        return None

    def _mines_to_find(self, move: Inference) -> int:
        return sum(mine not in self._reading.flags for mine in cells_of(move.target.given))

    def by_pattern(self) -> Proof | None:
        """Two numbers, or a row that is made of such pairs."""
        proofs: list[Proof] = []
        for goal in self._goals[:MOST_GOALS]:
            proofs += (proof for proof in self._patterns_at(goal) if goal in proof.safe + proof.mined)
            if proofs and not self._anywhere:
                break
        return min(
            proofs, key=lambda proof: (SPECIFIC_FIRST.index(proof.pattern), len(proof.steps)), default=None
        )

    def _patterns_at(self, goal: int) -> Iterator[Proof]:
        reading = self._reading
        for clue in reading.beside(goal):
            for pattern, row in rows_from(clue, reading):
                yield tell_row(reading, pattern, row)
            for partner in reading.partners(clue):
                undecided = not counting(partner, Facts())
                if (
                    undecided
                    and not partner.cells >> goal & 1
                    and (move := comparison(clue, partner, Facts()))
                ):
                    yield tell_line(reading, (move,), 0)

    def by_chain(self) -> Proof | None:
        """Three numbers or more: pairs in turn if they will do, else a corner, else any."""
        goals = mask_of(self._goals[:MOST_GOALS])
        proofs: list[Proof] = []
        with suppress(TooLongError):
            clues = list(islice(self._reading.linked(self._goals[:MOST_GOALS]), MOST_CLUES))
            lines = Search(clues, None, Facts(), self._budget).lines_by_pairs(goals)
            cited = [sorted({clue for move in line for clue in clues_of(move)}) for line in lines]
            for clues in sorted(cited, key=len)[:CHAINS_TRIED]:
                proofs.append(self._chain(self._trimmed(clues, goals), goals))
        proofs = proofs or list(islice(self._corners(goals), 1))
        proofs = proofs or [self._chain(clues, goals) for clues in islice(self._cores(), CHAINS_TRIED)]
        return min(proofs, key=_effort, default=None)

    def _corners(self, goals: int) -> Iterator[Proof]:
        reading = self._reading
        for clue in islice(reading.linked(self._goals[:MOST_GOALS]), MOST_CLUES):
            for move in corners_at(clue, reading):
                if (facts := play(move, Facts())) and facts.settled & goals:
                    yield tell_line(reading, (move,), 0)

    def _cores(self) -> Iterator[list[Clue]]:
        """For each goal that numbers alone prove: widen from it until they do, then drop those to spare."""
        regions = region_proofs(self._position, mined=cells_of(self._reading.mine_count().given))
        region_of = {cell: region for region in regions for cell in region.safe + region.mined}
        goals = [goal for goal in self._goals if goal in region_of]
        wanted, done = mask_of(goals), 0
        for goal in goals:
            if done >> goal & 1:
                continue
            choices = (list(islice(self._reading.linked([goal]), reach)) for reach in REACHES)
            enough = next((clues for clues in choices if self._proven_by(clues).settled >> goal & 1), None)
            core = (
                self._trimmed(enough, wanted)
                if enough
                else [*map(self._reading.clue, region_of[goal].numbers)]
            )
            done |= self._proven_by(core).settled
            yield core

    def _trimmed(self, clues: list[Clue], goals: int) -> list[Clue]:
        """Without each clue, from the last, that the others can do without and still prove some goal."""
        for spare in reversed(clues):
            fewer = [clue for clue in clues if clue is not spare]
            if self._proven_by(fewer).settled & goals:
                clues = fewer
        return clues

    def _proven_by(self, clues: list[Clue]) -> Facts:
        given = {mine for clue in clues for mine in cells_of(clue.given)}
        return Facts(*map(mask_of, forced(self._position, [clue.number for clue in clues], given)))

    def _chain(self, clues: list[Clue], goals: int) -> Proof:
        return self._told(clues, None, self._proven_by(clues), goals | mask_of(self._goals))

    def by_mine_count(self) -> Proof:
        reading, count = self._reading, self._reading.mine_count()
        clues: dict[int, Clue] = {}
        for cell in cells_of(count.cells):
            if any(clue.number not in clues for clue in reading.beside(cell)):
                clues |= {clue.number: clue for clue in reading.linked([cell])}
        truth = Facts(mask_of(self._odds.safe), mask_of(self._odds.mined) & count.cells)
        return self._told(list(clues.values()), count, truth, mask_of(self._goals))

    def _told(self, clues: list[Clue], count: Clue | None, truth: Facts, goals: int) -> Proof:
        try:
            line = Search(clues, count, truth, self._budget).line_to(goals & truth.settled)
        except TooLongError:
            proven = Facts(truth.safe & goals, truth.mined & goals)
            return tell_nothing(self._reading, [*clues, count] if count else clues, proven)
        return tell_line(self._reading, line, goals)


def _effort(proof: Proof) -> tuple[bool, int, int, int]:
    return proof.steps[-1].claim is Claim.UNTOLD, proof.rung, len(proof.numbers), len(proof.steps)
