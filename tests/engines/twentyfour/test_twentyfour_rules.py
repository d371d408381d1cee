"""Deals, difficulty, hints and the moves of a game."""

from dataclasses import asdict
from fractions import Fraction
from statistics import correlation

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.refusals import refused
from support.twentyfour import all_values, record_of, reference_lines

from engines.chance import Chance
from engines.errors import InputError
from engines.record import Move, Record, replayed
from engines.twentyfour.dealing.cards import deal_hand, numbers_of
from engines.twentyfour.history import Outcome
from engines.twentyfour.rules import TwentyFour
from engines.twentyfour.settings import DECKS, Settings
from engines.twentyfour.solving.difficulty import difficulty, level_of
from engines.twentyfour.solving.solver import first_solution, solvable

merges = st.from_regex(r"[0-3][-+*/][0-3]", fullmatch=True)


def played(record, *actions, at=1000):
    for action in actions:
        record.moves.append(Move(at, action))
    return replayed(TwentyFour, record)


def values(game):
    return [piece and Fraction(*piece.value) for piece in game.position]


def solve_hand(game, at):
    return game.apply(Move(at, "say " + first_solution(game.numbers, (24, 1)).text))


def test_difficulty_orders_well_known_hands_and_rates_only_what_was_fitted():
    ratings = [difficulty(hand, 24) for hand in ((1, 1, 4, 6), (2, 3, 5, 7), (2, 3, 5, 12))]
    assert ratings == sorted(set(ratings))
    assert (level_of(ratings[0]), level_of(difficulty((3, 3, 8, 8), 24))) == ("easy", "hard")
    for hand, target in (((1, 1, 1, 1), 24), ((4, 6), 24), ((1, 2, 3, 4), 10), ((1, 1, 1, 24), 24)):
        assert difficulty(hand, target) is None


def test_the_weights_in_the_engine_follow_human_times():
    """On the hands that were fitted, so this guards the weights and measures nothing."""
    rows = [line.split(",") for line in reference_lines("human_times.csv")[1:]]
    ratings = [difficulty([int(card) for card in row[0].split()], 24) for row in rows]
    columns = ratings, [float(row[1]) for row in rows]
    assert correlation(*(list(map(sorted(column).index, column)) for column in columns)) > 0.89


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_deals_have_their_level(deck, level):
    for seed in range(30):
        hand = deal_hand(Settings(deck=deck), level, Chance(seed))
        numbers = numbers_of(hand, deck)
        assert len(set(hand)) == 4
        assert max(numbers) <= (13 if deck == "52" else 10)
        assert level_of(difficulty(numbers, 24)) == level


def test_the_real_deck_deals_hands_with_and_without_solutions():
    hands = [numbers_of(deal_hand(Settings(), "real", Chance(seed)), "52") for seed in range(40)]
    assert {solvable(hand, 24) for hand in hands} == {True, False}


def test_a_rare_target_is_dealt_and_an_impossible_one_refused():
    hand = deal_hand(Settings(target=13**4), "easy", Chance(1), recent={(13, 13, 13, 13)})
    assert numbers_of(hand, "52") == (13, 13, 13, 13)
    with refused("no four cards"):
        deal_hand(Settings(deck="1-10", target=13**4), "easy", Chance(1))


@pytest.mark.parametrize(
    "wrong",
    [
        {"level": "evil"},
        {"deck": "53"},
        {"mode": "x"},
        {"target": -1},
        {"rules": "x"},
        {"large": 5},
        {"seconds": -1},
    ],
)
def test_impossible_settings(wrong):
    with pytest.raises(InputError):
        Settings(**wrong)


def test_merging_undoing_and_redoing():
    record = record_of((3, 3, 8, 8))
    assert values(played(record, "2/0")) == [Fraction(8, 3), 3, None, 8]
    assert values(played(record, "0-1")) == [None, Fraction(-1, 3), None, 8]
    assert values(played(record, "undo", "undo", "undo", "redo")) == [Fraction(8, 3), 3, None, 8]
    assert values(played(record, "1-0", "redo")) == [Fraction(1, 3), None, None, 8]
    game = played(record, "3/0")
    result = game.result(9000)
    assert (game.over, result.won, result.rank, result.mode) == (True, True, 9000, "medium")
    assert result.figures == {"solved": 1, "skipped": 0, "seconds_per_hand": 9}


def test_moves_that_the_position_does_not_allow_change_nothing():
    game = played(record_of((3, 3, 4, 6)), "0-1", "2/1", "0+2", "2+2", "claim", "time", "say 4*6", "nonsense")
    assert (values(game), game.over) == ([None, 0, 4, 6], False)


def test_the_target_counts_only_when_every_card_is_used():
    assert not played(record_of((4, 6, 5, 7)), "0*1").over


def test_faces_count_ten_in_that_deck():
    assert played(record_of((11, 13, 2, 2), deck="jqk10"), "say J+k+2+2").result(1).won


def test_claims():
    right = played(record_of((1, 1, 1, 1), level="real"), "claim").result(1)
    wrong = played(record_of((3, 3, 8, 8), level="real"), "claim")
    assert (right.won, right.rank) == (True, None)
    assert (wrong.over, wrong.result(1).won, wrong.played[0].outcome) == (True, False, Outcome.MISCLAIMED)


@given(st.lists(st.integers(1, 13), min_size=4, max_size=4), st.lists(merges, max_size=3))
def test_hints_agree_with_brute_force_and_lead_to_the_end(hand, moves):
    game = played(record_of(hand, level="real"), *moves, "hint")
    if not game.over:
        here = tuple(value for value in values(game) if value is not None)
        assert (game.hint().route is not None) == (24 in all_values(here))
        assert (game.hint().undos is not None) == solvable(hand, 24)
    for _ in range(6):
        game.apply(Move(0, game.next_move()))
    assert game.result(1).won


def test_a_hint_deepens_and_starts_afresh_after_a_move():
    record = record_of((3, 3, 8, 8))
    assert [played(record, "hint").hint().depth for _ in range(4)] == [1, 2, 3, 3]
    assert played(record, "0+1", "1+2").hint() is None
    assert played(record, "hint").hint() == (1, None, 2)


def test_a_sprint_rises_never_repeats_and_keeps_its_clock():
    record = Record("24", asdict(Settings("sprint", deck="1-10")), 7)
    game = TwentyFour(record)
    for _ in range(30):
        solve_hand(game, 1000)
    hands = [tuple(sorted(hand.puzzle.numbers)) for hand in game.played]
    assert len(set(hands)) == 30
    assert [level_of(difficulty(hands[place], 24)) for place in (0, 5, 29)] == ["easy", "medium", "hard"]
    game.apply(Move(2000, "skip"))
    assert game.deadline == 120_000 + 30 * 5000 - 10_000
    assert not game.result(2000).won
    assert solve_hand(game, game.deadline).outcome is Outcome.TIMED_OUT
    result = game.result(game.deadline)
    assert (result.won, result.rank, result.figures["score"], result.figures["skipped"]) == (True, -30, 30, 1)
    assert len(record.deal["cards"]) == 32 * 4


def test_a_skip_can_end_a_sprint():
    game = played(record_of(mode="sprint"), "skip", at=115_000)
    assert (game.over, game.result(115_000).rank) == (True, None)


@pytest.mark.parametrize("skip", [False, True])
def test_a_daily_is_five_hands_and_ranks_only_when_all_are_solved(skip):
    game = played(record_of(mode="daily"), *["skip"] * skip)
    while not game.over:
        solve_hand(game, 1000)
    assert (len(game.played), game.result(5000).rank) == (5, None if skip else 5000)
