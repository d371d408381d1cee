"""Score guesses by the chance of breaking out: of surviving until several safe cells are known at once.

A cell is opened in thought for each number that it might show, and the position that follows is surveyed.
Its *outlook*, the chance of breaking out, is first judged at a glance. If enough is at *stake*, which is the
chance of getting there and then failing, it is played on instead: by a safe cell if it has one, and by the
best of a few follow-up guesses if not. So likely, troubled lines are followed furthest.

The candidates race in rounds. Each round follows smaller stakes, and drops the guesses that fall behind.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from engines.mines.solver.candidates import best_first, coarse, living_safe, pop_safest
from engines.mines.solver.glance import BREAKOUT, Glance, glance_at
from engines.mines.solver.knowledge import UNKNOWN, Knowledge
from engines.mines.solver.survey import CERTAIN, Survey

# The tuned weights. docs/solvers/mines.md says how they were chosen.
ROUNDS: Final = ((1.0, 0.04), (0.04, 0.02), (0.012, 0.008), (0.003, 0.0))
"""For each round, the least stake that it follows, and how far behind the best a guess may end it."""
FINALISTS: Final = 6
"""The most guesses that go on from a round."""
EXCUSE: Final = 0.92
"""How much of a guess's risk is forgiven where it is the risk of a 50/50 (see `swaps`)."""
INTERIOR_COST: Final = 0.005
"""A breakout far from the numbers leaves the frontier as stuck as it was."""
BREAKOUT_SHARE: Final = 0.9
"""The part of a score that rests on the outlook. Getting stuck again is not quite as bad as it looks."""
FOLLOW_UPS: Final = 6
"""The most guesses tried in a supposed position, and the most interior cells that they are chosen from."""
FOLLOW_UP_STAKE: Final = 0.4
"""The best follow-up is played on only if this share of its stake is enough."""
RARE: Final = 0.01
RARE_OUTLOOK: Final = 0.9
"""A cell's last numbers are given this outlook unseen, once their chances add up to less than `RARE`."""

DEAD: Final = 0.001
"""What is left of the score of a guess that can show only one number."""
CLEAR_MISS: Final = 1e-5
"""A search stops early only when it is behind by this much, which `coarse` can tell from a tie."""
MEAN_OFFSET: Final = 0.618034
"""Rounds a mean about as 0.5 would. Being irrational, it puts no simple fraction on the edge."""
MOST_WORK: Final = 6_000_000
"""In the units of `Survey.work`."""

Line = frozenset[tuple[int, int]]
"""The cells opened in thought, each with the number that it is supposed to show."""
START: Final[Line] = frozenset()


class Lookahead:
    """Chooses among `cells`, the candidates of a weighed survey. `excused` is from `Swaps`."""

    def __init__(self, survey: Survey, cells: list[int], excused: vec[float]) -> None:
        self.survey = survey
        self.ceilings = {cell: _ceiling(survey, cell, excused[cell]) for cell in cells}
        self.interior = vec[i64]([cell for cell in cells if not survey.knowledge.seen_by[cell]][:FOLLOW_UPS])
        # Later rounds meet the same lines again, and so do the same clicks in another order.
        self.glances = {START: Glance(1.0, 0.0)}
        self.least_stake = 1.0
        self.work_left: i64 = MOST_WORK

    def choose(self) -> int:
        cells = best_first(self.ceilings)
        for stake, margin in list(ROUNDS):
            if len(cells) > 1:
                self.least_stake = stake
                cells = self._leaders(cells, margin) or cells
        return cells[0]

    def _leaders(self, cells: list[int], margin: float) -> list[int]:
        """The cells that score within `margin` of the best, best first, of those that the work allows."""
        scores: dict[int, float] = {}
        bar = 0.0
        for cell in cells:
            ceiling = self.ceilings[cell]
            if coarse(ceiling) > coarse(bar):
                floor = ceiling * (1.0 - BREAKOUT_SHARE)
                score = floor + self._score(self.survey, START, cell, ceiling - floor, bar - floor, 1.0)
                if self.work_left <= 0:
                    break
                # Cells that tie are nearly always mirror images, and would tie to the end.
                if all(coarse(score) != coarse(other) for other in scores.values()):
                    scores[cell] = score
                    bar = max(bar, score * (1.0 - margin))
        return [cell for cell in best_first(scores)[:FINALISTS] if coarse(scores[cell]) >= coarse(bar)]

    def _score(
        self, survey: Survey, line: Line, cell: i64, ceiling: float, to_beat: float, reach: float
    ) -> float:
        """`ceiling` times the mean outlook once `cell` is open, or a bound on it below `to_beat`.

        `line` leads to `survey`, with the chance `reach`. If that is 0, a glance does for every outlook.
        """
        is_guess = survey.knowledge.state[cell] == UNKNOWN
        surviving = self.glances[line].share * (1.0 - survey.risk[cell] if is_guess else 1.0)
        score, unseen = ceiling, 1.0
        for number in _likeliest_numbers(survey, cell):
            if self.work_left <= 0 or coarse(unseen) < coarse(RARE):
                break
            longer = line | {(cell, number)}
            glance, supposed = self.glances.get(longer), None
            if glance is None:
                supposed = self._opened(survey, cell, number)
                glance = self.glances[longer] = glance_at(supposed, self.survey)
            chance, outlook = glance.share / surviving, glance.outlook
            if chance > CERTAIN and is_guess:
                return ceiling * DEAD
            if self._matters(reach * chance, outlook):
                needed = 1.0 - (score - to_beat + CLEAR_MISS) / (ceiling * chance)
                supposed = supposed or self._opened(survey, cell, number)
                outlook = self._played_on(supposed, longer, needed, reach * chance)
            score -= ceiling * chance * (1.0 - outlook)
            unseen -= chance
            if coarse(score) < coarse(to_beat):
                return score
        return score - ceiling * unseen * (1.0 - RARE_OUTLOOK)

    def _played_on(self, survey: Survey, line: Line, to_beat: float, reach: float) -> float:
        """The outlook after one more click, or a bound on it below `to_beat`."""
        knowledge = survey.knowledge
        if not len(survey.risk):
            survey.weigh()
        if survey.outdated():
            survey = self._suppose(survey, knowledge)
            if not survey.exact:
                return self.glances[line].outlook
            survey.weigh()
        safe = living_safe(knowledge, BREAKOUT)
        if len(safe):
            return self._score(survey, line, _most_hemmed_in(knowledge, safe), 1.0, to_beat, reach)
        return self._best_follow_up(survey, line, to_beat, reach)

    def _best_follow_up(self, survey: Survey, line: Line, to_beat: float, reach: float) -> float:
        """As `_played_on`, for a position in which the next click is a guess."""
        cells = self._follow_ups(survey)
        best = safest = 0.0
        choice: i64 = 0
        tried: i64 = 0
        while len(cells) and tried < FOLLOW_UPS:
            cells, cell = pop_safest(cells, survey.risk)
            safety = 1.0 - survey.risk[cell]
            safest = max(safest, safety)
            if coarse(safety) <= coarse(max(best, to_beat)):
                best = max(best, safety)
                break
            if not survey.knowledge.is_dead(cell):
                tried += 1
                score = self._score(survey, line, cell, safety, max(best, to_beat), 0.0)
                if coarse(score) > coarse(best):
                    best, choice = score, cell
        if best <= DEAD:
            return safest or 1.0 - survey.balance.interior_risk()
        if coarse(best) > coarse(to_beat) and self._matters(reach * FOLLOW_UP_STAKE, best):
            return self._score(survey, line, choice, 1.0 - survey.risk[choice], to_beat, reach)
        return best

    def _follow_ups(self, survey: Survey) -> vec[i64]:
        knowledge = survey.knowledge
        cells = vec[i64](capacity=32)
        for region in survey.regions:
            for cell in region.cells:
                if knowledge.state[cell] == UNKNOWN:
                    cells = append(cells, cell)
        for cell in self.interior:
            if knowledge.state[cell] == UNKNOWN and not knowledge.seen_by[cell]:
                cells = append(cells, cell)
        return cells

    def _matters(self, reach: float, outlook: float) -> bool:
        return coarse(reach * (1.0 - outlook)) >= coarse(self.least_stake)

    def _opened(self, survey: Survey, cell: i64, number: i64) -> Survey:
        knowledge = survey.knowledge.copy()
        knowledge.open(cell, number)
        return self._suppose(survey, knowledge)

    def _suppose(self, survey: Survey, knowledge: Knowledge) -> Survey:
        supposed = survey.suppose(knowledge)
        self.work_left -= supposed.work
        return supposed


def _ceiling(survey: Survey, cell: i64, excused: float) -> float:
    """The score of a guess that is sure to break out if it survives."""
    risk = survey.risk[cell]
    safety = 1.0 - risk + EXCUSE * min(excused, min(risk, 1.0 - risk))
    return safety if survey.knowledge.seen_by[cell] else safety * (1.0 - INTERIOR_COST)


def _likeliest_numbers(survey: Survey, cell: i64) -> vec[i64]:
    """The numbers that `cell` might show, outward from their mean."""
    knowledge = survey.knowledge
    mean = 0.0
    for other in knowledge.geometry.around[cell]:
        if knowledge.state[other] == UNKNOWN:
            mean += survey.risk[other]
    # Until a cell is open, its need is minus the proven mines around it.
    least = -knowledge.need[cell]
    most = least + knowledge.room[cell]
    middle: i64 = least + int(mean + MEAN_OFFSET)
    numbers = vec[i64]([middle], capacity=most - least + 1)
    for step in range(i64(1), most - least + 1):
        if middle + step <= most:
            numbers = append(numbers, middle + step)
        if middle - step >= least:
            numbers = append(numbers, middle - step)
    return numbers


def _most_hemmed_in(knowledge: Knowledge, cells: vec[i64]) -> i64:
    """The cell with the fewest unknown neighbors, whose number is the likeliest to settle them."""
    room, best = knowledge.room, cells[0]
    for cell in cells:
        if room[cell] < room[best] or (room[cell] == room[best] and cell < best):
            best = cell
    return best
