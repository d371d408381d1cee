"""All that the analysis board shows of a position, as one question for the solver."""

from typing import NamedTuple

from engines.mines.clashes import Clash, clash
from engines.mines.guess import best_move
from engines.mines.odds import Odds, analyze
from engines.mines.position import ImpossiblePositionError, Position


class Assessment(NamedTuple):
    odds: Odds
    guess: int | None
    """The best guess; None if a cell is safe, or if only mines are left."""


def assess(position: Position) -> Assessment | Clash:
    try:
        odds = analyze(position)
    except ImpossiblePositionError:
        found = clash(position)
        assert found
        return found
    must_guess = not odds.safe and any(risk is not None and risk < 1 for risk in odds.probabilities)
    return Assessment(odds, best_move(position) if must_guess else None)
