"""Deal four cards of a wanted difficulty, by drawing hands and rating them until one fits."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement

from engines.chance import Chance
from engines.errors import RefusedError
from engines.twentyfour.problems import Problem
from engines.twentyfour.rulebook import Cards, Rulebook
from engines.twentyfour.settings import DECKS, Settings
from engines.twentyfour.solving.difficulty import LEVEL_CEILINGS, estimate, level_of
from engines.twentyfour.solving.solver import solvable

HAND = 4
RANKS, SUITS = 13, 4
DRAWS = 150
"""For the target 24, even the rarest level of any deck is met long before."""


def rank_of(card: int) -> int:
    """Cards are numbered from 0 to 51, suit by suit, ace to king."""
    return card % RANKS + 1


def suit_of(card: int) -> int:
    return card // RANKS


def worth(rank: int, deck: str) -> int:
    return min(rank, 10) if deck == "jqk10" else rank


def numbers_of(hand: Sequence[int], deck: str) -> Cards:
    return tuple(sorted(worth(rank_of(card), deck) for card in hand))


def as_cards(numbers: Sequence[int]) -> list[int | None]:
    """A playing card for each number that has one, with the suits in turn."""
    return [
        place % SUITS * RANKS + number - 1 if 1 <= number <= RANKS else None
        for place, number in enumerate(numbers)
    ]


def deal_hand(settings: Settings, level: str, chance: Chance, recent: Collection[Cards] = ()) -> list[int]:
    """Where few hands make the target, the level is only approached and a recent hand may return."""
    deck = [card for card in range(RANKS * SUITS) if rank_of(card) <= DECKS[settings.deck]]
    if level == "real" and settings.rulebook is Rulebook.STANDARD:
        return chance.sample(deck, HAND)
    draws = (chance.sample(deck, HAND) for _ in range(DRAWS))
    if hand := best_fit(draws, settings, level, recent):
        return hand
    every = solvable_hands(settings.deck, settings.target, settings.rulebook)
    picks = chance.sample(every, min(len(every), DRAWS))
    hand = best_fit(picks, settings, level, recent) or best_fit(picks, settings, level, ())
    if hand is None:
        raise RefusedError(Problem.TARGET_OUT_OF_REACH, target=settings.target)
    return chance.sample(hand, HAND)


def best_fit(
    hands: Iterable[list[int]], settings: Settings, level: str, recent: Collection[Cards]
) -> list[int] | None:
    """The first hand of the level, or else the solvable one that comes closest."""
    others = []
    for hand in hands:
        numbers = numbers_of(hand, settings.deck)
        rating = None if numbers in recent else estimate(numbers, settings.target, settings.rulebook)
        if rating is not None:
            if level in ("real", level_of(rating)):
                return hand
            others.append((abs(rating - LEVEL_CEILINGS[level]), hand))
    return min(others)[1] if others else None


@lru_cache(maxsize=4)
def solvable_hands(deck: str, target: int, rules: Rulebook) -> list[list[int]]:
    """One card of each suit stands for every hand of the same ranks."""
    every = combinations_with_replacement(range(DECKS[deck]), HAND)
    hands = ([suit * RANKS + card for suit, card in enumerate(hand)] for hand in every)
    return [hand for hand in hands if solvable(numbers_of(hand, deck), target, rules)]
