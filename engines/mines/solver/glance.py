"""A supposed position's chance of breaking out, judged without trying any click."""

from typing import Final

from librt.vecs import vec

from engines.mines.solver.candidates import living_safe
from engines.mines.solver.knowledge import UNKNOWN
from engines.mines.solver.survey import Survey

BREAKOUT: Final = 5
"""With this many living safe cells, the outlook is 1."""
TROUBLE: Final = vec[float]([2.15, 1.1, 0.6, 0.27, 0.13])
LATER_RISK: Final = 0.02
"""At a glance, the odds against breaking out are the next guess's risk and this much more, times the
`TROUBLE` for the position's number of living safe cells."""


class Glance:
    def __init__(self, share: float, outlook: float) -> None:
        # The share of the real position's layouts that fit. It is 0 too if they can't be counted.
        self.share = share
        self.outlook = outlook


def glance_at(supposed: Survey, real: Survey) -> Glance:
    share = real.chance_of(supposed) if supposed.exact else 0.0
    return Glance(share, _outlook(supposed) if share > 0.0 else 0.0)


def _outlook(survey: Survey) -> float:
    knowledge = survey.knowledge
    if len(living_safe(knowledge, BREAKOUT)) == BREAKOUT:
        return 1.0
    survey.weigh()
    safe = len(living_safe(knowledge, BREAKOUT))
    if safe == BREAKOUT or not knowledge.unknown_left:
        return 1.0
    return 1.0 / (1.0 + TROUBLE[safe] * (_next_risk(survey) + LATER_RISK))


def _next_risk(survey: Survey) -> float:
    """The mean risk of the two safest living guesses, since a choice is worth having."""
    knowledge = survey.knowledge
    best = second = min(0.5, survey.balance.interior_risk()) if survey.interior else 0.5
    for region in survey.regions:
        for cell in region.cells:
            risk = survey.risk[cell]
            if risk < second and knowledge.state[cell] == UNKNOWN and not knowledge.is_dead(cell):
                best, second = min(best, risk), max(best, risk)
    return (best + second) / 2.0
