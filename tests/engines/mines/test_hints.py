import pickle
from dataclasses import asdict
from random import Random

import pytest
from support.minefields import every_layout, seen

from engines.mines.coach.hints import Advice, Hint, hint
from engines.mines.odds import analyze
from engines.mines.position import COVERED
from engines.mines.rules import Minefield
from engines.mines.settings import Settings
from engines.record import Move, Record


def follow(settings, seed):
    """Autoplay: each hint, with the field as it was when the hint was asked for."""
    field = Minefield(Record("mines", asdict(settings), seed))
    while not field.over:
        given = hint(field.position(), field.flags, field.start)
        yield field, given
        assert [cell for action in given.actions() for cell in field.apply(Move(0, action))]
    yield field, None


def test_an_untouched_board_starts_at_its_marked_cell_or_its_center():
    position, _ = seen("HHH HHH HHH", 1)
    assert (hint(position, ()).advice, hint(position, ()).open) == (Advice.START, (4,))
    assert hint(position, {2}, start=2).actions() == ["f2", "o2"]


def test_a_hint_leads_to_a_safe_cell_and_shows_the_mines_that_it_counts_on():
    bare, flagged = hint(*seen("1H1H", 1)), hint(*seen("1F1H", 1))
    assert (bare.open, bare.proof.numbers, bare.proof.given, bare.actions()) == (
        (3,),
        (2,),
        (1,),
        ["f1", "o3"],
    )
    assert [(step.numbers, step.mined, step.safe) for step in bare.proof.steps] == [
        ((0,), (1,), ()),
        ((2,), (), (3,)),
    ]
    assert (flagged.proof.steps, flagged.actions()) == (bare.proof.steps[1:], ["o3"])


def test_a_player_who_sets_no_flags_gets_a_safe_cell_from_every_hint():
    record = Record("mines", asdict(Settings(30, 16, 99)), 7)
    field = Minefield(record)
    while not field.over:
        for cell in hint(field.position(), start=field.start).open or pytest.fail("no cell to open"):
            field.apply(Move(0, f"o{cell}"))
    assert field.won


def test_certain_mines_do_not_hold_up_a_guess():
    given = hint(*seen("1HHH", 2))
    assert (given.advice, given.risk) == (Advice.GUESS, 0.5)


def test_a_won_position_has_nothing_to_open():
    assert hint(*seen("1H", 1)) == Hint(Advice.WON)


def test_an_unproven_flag_is_no_evidence():
    given = hint(*seen("1F HH", 1))
    assert (given.advice, given.risk) == (Advice.GUESS, pytest.approx(1 / 3))


def test_a_guess_takes_off_the_flag_in_its_way():
    given = hint(*seen("F1F", 1))
    assert given.actions() == [f"f{given.open[0]}", f"o{given.open[0]}"]


def test_a_wrong_flag_comes_before_simpler_moves():
    given = hint(*seen("11FHHH HHHH3H HHHHHH 1HHHHH", 5))
    assert (given.proof.numbers, given.unflag, given.actions()) == ((0, 1), (2,), ["f2", "o2", "o8"])


def test_the_mine_count_is_the_last_resort():
    given = hint(*seen("H1HHH", 1))
    assert (given.proof.counts_mines, given.open) == (True, (3, 4))
    assert pickle.loads(pickle.dumps(given)) == given


def test_a_tangled_position_gets_a_guess_that_is_called_an_estimate(monkeypatch):
    monkeypatch.setattr(
        "engines.mines.coach.hints.analyze", lambda position: analyze(position)._replace(exact=False)
    )
    given = hint(*seen("H1H", 1))
    assert (given.advice, given.exact) == (Advice.GUESS, False)


@pytest.mark.parametrize(("near", "cell"), [(0, 3), (8, 5)])
def test_equally_simple_moves_are_chosen_by_distance(near, cell):
    assert hint(*seen("1H1HHH1H1", 3), near=near).open == (cell,)


def test_following_hints_wins_no_guess_boards_and_flags_only_mines():
    rungs = set()
    for seed in range(20):
        *turns, (field, _) = follow(Settings(9, 9, 20), seed)
        assert field.won and not any(given.unflag for _, given in turns) and any(g.flag for _, g in turns)
        rungs |= {given.proof.rung for _, given in turns[1:]}
    assert rungs == {1, 2, 3, 4}


@pytest.mark.parametrize("seed", range(30))
def test_hints_agree_with_brute_force_whatever_the_flags(seed):
    random = Random(seed)
    for field, _ in follow(Settings(5, 3, 4, no_guess=False, start=0), seed):
        if field.over or not field.started:
            continue
        position = field.position()
        covered = {cell for cell, face in enumerate(position.cells) if face == COVERED}
        flags = {cell for cell in sorted(covered) if random.random() < 0.3}
        layouts = every_layout(position)
        safe, mined = covered - set().union(*layouts), covered.intersection(*layouts)
        given = hint(position, flags)
        if safe:
            assert given.open and safe >= set(given.open) and mined - flags >= set(given.flag)
            assert bool(given.unflag) == bool(flags & safe) and set(given.unflag) == flags & set(given.open)
        else:
            assert given.advice is Advice.GUESS
            assert given.risk == pytest.approx(
                sum(given.open[0] in mines for mines in layouts) / len(layouts)
            )
