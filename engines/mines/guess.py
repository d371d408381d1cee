"""The best move: a safe cell if there is one, and otherwise the guess that most often wins.

A guess that can never be avoided is taken at once, since it can only bring news. With few layouts left
the endgame is searched in full. Otherwise the solver looks some clicks ahead.
"""

from mypy_extensions import i64

from engines.errors import RefusedError
from engines.mines.odds import survey_position
from engines.mines.position import Position
from engines.mines.problems import Problem
from engines.mines.solver.candidates import candidates, coarse
from engines.mines.solver.endgame import endgame_guess, pocket_guess
from engines.mines.solver.estimate import estimate
from engines.mines.solver.knowledge import SAFE, UNKNOWN
from engines.mines.solver.lookahead import Lookahead
from engines.mines.solver.survey import Survey
from engines.mines.solver.swaps import Swaps


def best_move(position: Position) -> int:
    survey = survey_position(position)
    safe = survey.knowledge.cells_in(SAFE)
    if len(safe):
        return safe[0]
    if not survey.knowledge.unknown_left:
        raise RefusedError(Problem.ALREADY_WON)
    return best_guess(survey)


def best_guess(survey: Survey) -> i64:
    """The cell to open when `deduce` has found none that is safe."""
    knowledge = survey.knowledge
    if not survey.exact:
        risk = estimate(knowledge, survey.regions)
        return min([(coarse(risk[cell]), cell) for cell in knowledge.cells_in(UNKNOWN)])[1]
    guess = pocket_guess(survey)
    if guess is None:
        swaps = Swaps(survey)
        if len(swaps.forced):
            return Lookahead(survey, sorted(set(swaps.forced)), swaps.excused).choose()
        guess = endgame_guess(survey)
        if guess is None:
            return Lookahead(survey, candidates(knowledge), swaps.excused).choose()
    return guess
