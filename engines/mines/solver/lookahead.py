"""Score guesses by the chance of surviving the next few clicks.

A cell is opened in thought for each number that it might show, and the position that follows is solved
again. Safe cells count as clicks, so a guess that brings news scores near its own safety, and one that
leaves another guess to make scores that guess's safety too. Every candidate is followed for one more
click; those that stay close to the best are followed further.

Scores are compared in coarse steps and ties go to the first cell, so rounding never picks the move.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from engines.mines.solver.knowledge import SAFE, UNKNOWN, Knowledge
from engines.mines.solver.survey import Survey

# The tuned weights. Each was chosen by paired self-play on Expert boards.
EXCUSE: Final = 0.9
"""How much of a guess's risk is forgiven where it is the risk of a 50/50 (see `swaps`)."""
OUTLOOK: Final = (0.97, 0.97, 0.97, 0.985, 0.995)
"""The worth of a position by its number of living safe cells. With more it is 1."""
CAUTION: Final = (1.4, 0.35)
"""With no safe cell or one, how much the risk of the next guess takes from that worth."""
RUNNER_UP: Final = 0.2
"""The second safest guess's share in that risk, since a choice is worth having."""
MARGIN: Final = 0.02
FINALISTS: Final = 3
"""At most that many guesses, within that margin of the best, are followed for a second click."""
FOLLOW_UPS: Final = 3
INTERIOR_CANDIDATES: Final = 12
DEAD: Final = 0.001
"""What is left of the score of a guess that can show only one number."""
MOST_WORK: Final = 8_000_000
"""In the units of `Survey.work`."""


def coarse(chance: float) -> int:
    """A chance in steps of a millionth, whose edges fall on no simple fraction."""
    return int(chance * 1e6 + 0.318309886)


class Lookahead:
    def __init__(self) -> None:
        self.work_left: i64 = MOST_WORK

    def choose(self, survey: Survey, cells: list[int], excused: vec[float]) -> i64:
        """The best of `cells`. `excused` is from `Swaps`."""
        ceilings = {cell: _ceiling(survey.risk[cell], excused[cell]) for cell in cells}
        cells = _best_first(ceilings)
        finalists = self._leaders(survey, cells, ceilings, MARGIN, 1)[:FINALISTS]
        if len(finalists) > 1:
            finalists = self._leaders(survey, finalists, ceilings, 0.0, 2) or finalists
        return (finalists or cells)[0]

    def _leaders(
        self, survey: Survey, cells: list[int], ceilings: dict[int, float], margin: float, clicks: i64
    ) -> list[int]:
        """The cells that score within `margin` of the best, best first, of those that the work allows."""
        scores: dict[int, float] = {}
        bar = 0.0
        for cell in cells:
            if coarse(ceilings[cell]) > coarse(bar):
                score = self._score(survey, cell, ceilings[cell], bar, clicks)
                if self.work_left <= 0:
                    break
                scores[cell] = score
                bar = max(bar, score * (1.0 - margin))
        return [cell for cell in _best_first(scores) if coarse(scores[cell]) >= coarse(bar)]

    def _score(self, survey: Survey, cell: i64, ceiling: float, to_beat: float, clicks: i64) -> float:
        """`ceiling` times the mean outlook once `cell` is open, or a bound on it below `to_beat`."""
        known = survey.knowledge
        safety = 1.0 - survey.risk[cell] if known.state[cell] == UNKNOWN else 1.0
        score, unseen = ceiling, 1.0
        for mines in _likeliest_first(survey, cell):
            knowledge = known.copy()
            knowledge.open(cell, mines - known.need[cell])
            supposed = survey.suppose(knowledge)
            self.work_left -= supposed.work
            if self.work_left <= 0 or (supposed.possible and not supposed.exact):
                return 0.0
            chance = survey.chance_of(supposed) / safety
            if chance > 1.0 - 1e-7 and known.state[cell] == UNKNOWN:
                return ceiling * DEAD
            if chance > 0.0:
                needed = 1.0 - (score - to_beat + 1e-5) / (ceiling * chance)
                score -= ceiling * chance * (1.0 - self._outlook(supposed, needed, clicks))
                unseen -= chance
            if unseen < 1e-7 or coarse(score) < coarse(to_beat):
                break
        return score

    def _outlook(self, survey: Survey, to_beat: float, clicks: i64) -> float:
        """The position's worth, looking that many clicks on, or a bound on it below `to_beat`."""
        knowledge = survey.knowledge
        proved = len(_living_safe(knowledge)) < len(OUTLOOK) and survey.weigh()
        safe = _living_safe(knowledge)
        if len(safe) >= len(OUTLOOK) or not knowledge.unknown_left:
            return 1.0
        if len(safe) >= len(CAUTION):
            return OUTLOOK[len(safe)]
        if clicks == 1:
            return OUTLOOK[len(safe)] / (1.0 + CAUTION[len(safe)] * _next_risk(survey))
        if proved:
            survey = survey.suppose(knowledge)
            if not survey.exact:
                return 0.0
            survey.weigh()
        if len(safe):
            return self._score(survey, safe[0], 1.0, to_beat, clicks - 1)
        return self._best_follow_up(survey, to_beat, clicks - 1)

    def _best_follow_up(self, survey: Survey, to_beat: float, clicks: i64) -> float:
        safeties = {cell: 1.0 - survey.risk[cell] for cell in candidates(survey.knowledge)}
        cells = _best_first(safeties)[:FOLLOW_UPS]
        best = 0.0
        for cell in cells:
            if safeties[cell] <= max(best, to_beat):
                return max(best, safeties[cell])
            best = max(best, self._score(survey, cell, safeties[cell], max(best, to_beat), clicks))
        return best if best > DEAD else safeties[cells[0]]


def candidates(knowledge: Knowledge) -> list[int]:
    """The frontier's living cells, then the interior cells that touch the fewest other interior cells."""
    state, seen_by, size = knowledge.state, knowledge.seen_by, knowledge.geometry.size
    frontier: list[int] = []
    interior: list[int] = []
    for cell in range(size):
        if state[cell] != UNKNOWN:
            continue
        if seen_by[cell]:
            if not knowledge.is_dead(cell):
                frontier.append(cell)
        elif knowledge.room[cell]:
            unseen: i64 = 0
            for other in knowledge.geometry.around[cell]:
                if state[other] == UNKNOWN and not seen_by[other]:
                    unseen += 1
            if unseen < 8:
                interior.append((9 * unseen + knowledge.room[cell]) * size + cell)
    living = frontier + [rank % size for rank in sorted(interior)[:INTERIOR_CANDIDATES]]
    return living or list(knowledge.cells_in(UNKNOWN))


def _best_first(scores: dict[int, float]) -> list[int]:
    ranked = sorted([(-coarse(scores[cell]), place, cell) for place, cell in enumerate(scores)])
    return [cell for _, _, cell in ranked]


def _ceiling(risk: float, excused: float) -> float:
    """The score of a guess that is sure to open the way if it survives."""
    return 1.0 - risk + EXCUSE * min(excused, min(risk, 1.0 - risk))


def _likeliest_first(survey: Survey, cell: i64) -> vec[i64]:
    """The mine counts that the unknown cells around `cell` might have, outward from their mean."""
    knowledge = survey.knowledge
    mean = 0.0
    for other in knowledge.geometry.around[cell]:
        if knowledge.state[other] == UNKNOWN:
            mean += survey.risk[other]
    middle: i64 = int(mean + 0.618034)
    counts = vec[i64](capacity=9)
    for step in range(17):
        mines = middle + (step + 1) // 2 * (1 if step % 2 else -1)
        if 0 <= mines <= knowledge.room[cell]:
            counts = append(counts, mines)
    return counts


def _next_risk(survey: Survey) -> float:
    """The risk of the safest living guess, blended with the runner-up's."""
    knowledge = survey.knowledge
    best = second = min(0.5, survey.balance.interior_risk()) if survey.interior else 0.5
    for region in survey.regions:
        for cell in region.cells:
            risk = survey.risk[cell]
            if risk < second and knowledge.state[cell] == UNKNOWN and not knowledge.is_dead(cell):
                best, second = min(best, risk), max(best, risk)
    return best + RUNNER_UP * (second - best)


def _living_safe(knowledge: Knowledge) -> vec[i64]:
    return vec[i64](
        [cell for cell in knowledge.safe if knowledge.state[cell] == SAFE and not knowledge.is_dead(cell)]
    )
