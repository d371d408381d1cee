"""Countdown's tiles and targets."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from engines.chance import Chance
from engines.errors import RefusedError
from engines.twentyfour.problems import Problem
from engines.twentyfour.puzzle import Puzzle
from engines.twentyfour.rulebook import Cards, Rulebook
from engines.twentyfour.settings import COUNTDOWN_TARGETS, Settings
from engines.twentyfour.solving.difficulty import estimate, level_of

TILES = 6
SMALL = [*range(1, 11)] * 2
LARGE = [25, 50, 75, 100]
DRAWS = 300
"""The rarest level is met in about one draw of seven."""


@cache
def selections(large: int) -> list[Cards]:
    """Every different selection with that many large tiles."""
    smalls = dict.fromkeys(combinations(sorted(SMALL), TILES - large))
    return [(*small, *big) for small in smalls for big in combinations(LARGE, large)]


def laid_out(tiles: Sequence[int]) -> tuple[int, ...]:
    """The large tiles first, as on the show."""
    return tuple(sorted(tiles, key=lambda tile: -tile if tile in LARGE else 0))


def deal_tiles(settings: Settings, level: str, chance: Chance) -> Puzzle:
    """If few selections make a chosen target, the level is only approached."""
    solvable = None
    for _ in range(DRAWS):
        tiles = laid_out(chance.sample(LARGE, settings.large) + chance.sample(SMALL, TILES - settings.large))
        target = settings.target if settings.target in COUNTDOWN_TARGETS else chance.choice(COUNTDOWN_TARGETS)
        puzzle = Puzzle(tiles, target, Rulebook.COUNTDOWN)
        if level == "real":
            return puzzle
        if (rating := estimate(*puzzle)) is not None:
            if level_of(rating) == level:
                return puzzle
            solvable = solvable or puzzle
    if solvable is None:
        raise RefusedError(Problem.TILES_OUT_OF_REACH, target=settings.target)
    return solvable
