"""The best move: a safe cell if there is one, and otherwise the guess that most often wins.

A guess that can never be avoided is taken at once, since it can only bring news. With few layouts left
the endgame is searched in full. Otherwise each of the safer cells is opened in thought, for each number
that it might show, and scored by the chance of surviving both this move and the next.

Scores are compared in coarse steps and ties go to the lowest cell, so rounding never picks the move.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engines.errors import InputError
from engines.mines.endgame import NO_GUESS, endgame_guess, pocket_guess
from engines.mines.estimate import estimate
from engines.mines.knowledge import SAFE, UNKNOWN, Knowledge
from engines.mines.odds import survey_position
from engines.mines.position import Position
from engines.mines.survey import Survey
from engines.mines.swaps import Swaps
from engines.mines.tune import T

MOST_WORK: Final = 20_000_000


def best_move(position: Position) -> int:
    survey = survey_position(position)
    state = survey.knowledge.state
    for cell in range(len(state)):
        if state[cell] == SAFE:
            return cell
    if not survey.knowledge.unknown_left:
        raise InputError("this position is already won: every covered cell is a mine")
    return best_guess(survey)


def best_guess(survey: Survey) -> i64:
    """The cell to open when `deduce` has found none that is safe."""
    knowledge = survey.knowledge
    unknown = [cell for cell in range(knowledge.shape.size) if knowledge.state[cell] == UNKNOWN]
    if not survey.exact:
        return _safest(unknown, estimate(knowledge, survey.regions))
    guess = pocket_guess(survey)
    if guess != NO_GUESS:
        return guess
    swaps = Swaps(survey)
    if len(swaps.forced):
        return _look_ahead(survey, swaps, sorted(set(swaps.forced)))
    guess = endgame_guess(survey)
    if guess != NO_GUESS:
        T.done = True
        return guess
    return _look_ahead(survey, swaps, _candidates(knowledge, unknown))


def _candidates(knowledge: Knowledge, unknown: list[int]) -> list[int]:
    """The frontier's living cells, and the interior cells that touch the fewest other interior cells."""
    living = [cell for cell in unknown if not knowledge.is_dead(cell)] or unknown
    frontier: list[int] = []
    interior: list[int] = []
    lonely_rooms: set[int] = set()
    size = knowledge.shape.size
    for cell in living:
        if knowledge.seen_by[cell]:
            frontier.append(cell)
            continue
        room = knowledge.room[cell]
        unseen: i64 = 0
        for other in knowledge.shape.around[cell]:
            if knowledge.state[other] == UNKNOWN and not knowledge.seen_by[other]:
                unseen += 1
        if unseen < room or room < 5 or room not in lonely_rooms:
            interior.append((9 * unseen + room) * size + cell)
        if unseen == room:
            lonely_rooms.add(room)
    return frontier + [rank % size for rank in sorted(interior)[: T.interiors]]


def _look_ahead(survey: Survey, swaps: Swaps, cells: list[int]) -> i64:
    ranked = sorted([(-_coarse(_ceiling(survey, swaps, cell)), cell) for cell in cells])
    best, best_score, work_left = ranked[0][1], 0.0, MOST_WORK
    for _, cell in ranked:
        ceiling = _ceiling(survey, swaps, cell)
        if _coarse(ceiling) <= _coarse(best_score) or work_left <= 0:
            break
        score, work = _score(survey, cell, ceiling, best_score)
        work_left -= work
        if _coarse(score) > _coarse(best_score):
            best, best_score = cell, score
    return best


def _ceiling(survey: Survey, swaps: Swaps, cell: i64) -> float:
    """The score of a guess that is sure to open the way if it survives."""
    risk = survey.risk[cell]
    return 1.0 - risk + T.excuse * min(swaps.excused[cell], min(risk, 1.0 - risk))


def _score(survey: Survey, cell: i64, ceiling: float, to_beat: float) -> tuple[float, int]:
    """The guess's score, or a bound on it once that falls below `to_beat`; and the work that it took."""
    known = survey.knowledge
    safety = 1.0 - survey.risk[cell]
    expected = 0.0
    for other in known.shape.around[cell]:
        if known.state[other] == UNKNOWN:
            expected += survey.risk[other]
    likeliest: i64 = int(expected + 0.4321)
    score, unseen = ceiling, 1.0
    work: i64 = 0
    for step in range(17):
        mines = likeliest + (step + 1) // 2 * (1 if step % 2 else -1)
        if not 0 <= mines <= known.room[cell]:
            continue
        knowledge = known.copy()
        knowledge.open(cell, mines - known.need[cell])
        supposed = survey.suppose(knowledge)
        if supposed.possible and not supposed.exact:
            return 0.0, work + supposed.work
        chance = survey.chance_of(supposed) / safety
        if chance > 0.0:
            if chance > 1.0 - 1e-7:
                return ceiling * 1e-3, work
            score -= ceiling * chance * (1.0 - _outlook(supposed))
            unseen -= chance
        work += supposed.work
        if unseen < 1e-7 or _coarse(score) <= _coarse(to_beat):
            break
    return score, work


def _outlook(survey: Survey) -> float:
    """How good a position is: 1 with plenty of safe cells to open, and otherwise about its best safety."""
    knowledge = survey.knowledge
    if _living_safe(knowledge) < 3:
        survey.weigh()
    safe = _living_safe(knowledge)
    if safe >= 3 or not knowledge.unknown_left:
        return 1.0
    best = second = interior_risk = 1.0
    for region in survey.regions:
        for cell in region.cells:
            risk = survey.risk[cell]
            if risk < second and knowledge.state[cell] == UNKNOWN and not knowledge.is_dead(cell):
                best, second = min(best, risk), max(best, risk)
    if survey.interior:
        interior_risk = survey.balance.interior_risk()
        best, second = min(best, interior_risk), min(second, max(best, interior_risk))
    best = min(best, 0.5)
    second = min(second, 0.5)
    loss = T.slope * (best + T.second * (second - best)) + 1.0 - T.stuck
    if safe:
        return 1.0 - (T.one * loss + 0.001) * (T.decay if safe == 2 else 1.0)
    return 1.0 - loss


def _living_safe(knowledge: Knowledge) -> i64:
    count: i64 = 0
    for cell in knowledge.safe:
        if not knowledge.is_dead(cell):
            count += 1
    return count


def _safest(cells: list[int], risk: vec[float]) -> i64:
    return min([(_coarse(risk[cell]), cell) for cell in cells])[1]


def _coarse(chance: float) -> int:
    """A chance in steps of a millionth, whose edges fall on no simple fraction."""
    return int(chance * 1e6 + 0.318309886)
