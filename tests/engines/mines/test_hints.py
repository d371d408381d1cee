import pickle
from dataclasses import asdict
from itertools import combinations, product
from random import Random

import pytest
from support.minefields import every_layout, seen, touching

from engines.mines.coach.hints import Rule, hint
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


def proven_by(position, numbers, flags):
    """The safe and mined cells that a reader can prove from those numbers and flags alone."""
    clues = [(position.cells[number], touching(position, number)) for number in numbers]
    cells = {cell for _, around in clues for cell in around if position.cells[cell] == COVERED} - flags
    layouts = [set(flags)]
    decided = set(flags)
    for face, around in clues:
        new = sorted(around & cells - decided)
        decided.update(new)
        choices = [
            {cell for cell in choice if cell is not None} for choice in product(*((c, None) for c in new))
        ]
        layouts = [old | more for old in layouts for more in choices if len((old | more) & around) == face]
    return cells - set().union(*layouts), cells.intersection(*layouts)


def test_an_untouched_board_starts_at_its_marked_cell_or_its_center():
    position, _ = seen("HHH HHH HHH", 1)
    assert (hint(position, ()).rule, hint(position, ()).open) == (Rule.START, (4,))
    assert hint(position, {2}, start=2).actions() == ["f2", "o2"]


def test_a_mine_is_hinted_before_the_step_that_needs_it():
    first = hint(*seen("1H1H", 1))
    assert (first.rule, first.flag, first.open, first.numbers) == (Rule.ONE_NUMBER, (1,), (), (0,))
    second = hint(*seen("1F1H", 1))
    assert (second.rule, second.open, second.numbers, second.values) == (Rule.ONE_NUMBER, (3,), (2,), (1,))


def test_an_unproven_flag_is_no_evidence():
    given = hint(*seen("1F HH", 1))
    assert (given.rule, given.risk) == (Rule.GUESS, pytest.approx(1 / 3))


def test_a_guess_takes_off_the_flag_in_its_way():
    given = hint(*seen("F1F", 1))
    assert given.actions() == [f"f{given.open[0]}", f"o{given.open[0]}"]


def test_two_numbers_are_given_with_the_limiting_one_first():
    given = hint(*seen("11HH HHHH", 2))
    assert (given.rule, given.numbers, given.open, given.mines) == (Rule.TWO_NUMBERS, (0, 1), (2, 6), 1)


def test_a_wrong_flag_comes_before_simpler_moves():
    given = hint(*seen("11FHHH HHHH3H HHHHHH 1HHHHH", 5))
    assert (given.rule, given.unflag, given.open, given.actions()) == (Rule.TWO_NUMBERS, (2,), (), ["f2"])


def test_the_mine_count_is_the_last_resort():
    given = hint(*seen("H1HHH", 1))
    assert (given.rule, given.open, given.mines) == (Rule.MINE_COUNT, (3, 4), 1)
    assert pickle.loads(pickle.dumps(given)) == given


def test_a_tangled_position_gets_a_guess_that_is_called_an_estimate(monkeypatch):
    monkeypatch.setattr(
        "engines.mines.coach.hints.analyze", lambda position: analyze(position)._replace(exact=False)
    )
    given = hint(*seen("H1H", 1))
    assert (given.rule, given.exact) == (Rule.GUESS, False)


def test_a_region_is_trimmed_to_the_numbers_that_matter_or_else_shown_whole(monkeypatch):
    games = (follow(Settings(9, 9, 20), seed) for seed in range(99))
    field, given = next(step for game in games for step in game if step[1] and step[1].rule is Rule.REGION)
    position, flags, cells = field.position(), field.flags, set(given.cells)
    for spare in given.numbers:
        assert not cells <= set.union(*proven_by(position, set(given.numbers) - {spare}, flags))
    monkeypatch.setattr("engines.mines.coach.reasons.REACHES", ())
    whole = hint(position, flags)
    safe, mined = proven_by(position, whole.numbers, flags)
    assert whole.rule is Rule.REGION and set(whole.cells) == (safe or mined)


@pytest.mark.parametrize(("near", "flag"), [(0, (1,)), (6, (5,))])
def test_equally_simple_moves_are_chosen_by_distance(near, flag):
    assert hint(*seen("1HHHHH1", 3), near=near).flag == flag


def test_following_hints_wins_no_guess_boards_by_the_simplest_sound_reasons():
    rules = set()
    for seed in range(12):
        for field, given in follow(Settings(9, 9, 20), seed):
            if given is None:
                assert field.won
                break
            rules.add(given.rule)
            position, flags = field.position(), field.flags
            if given.numbers:
                safe, mined = proven_by(position, given.numbers, flags)
                assert safe >= set(given.open) and mined >= set(given.flag)
                assert set(given.area) >= {*given.numbers, *given.cells}
            if given.rule in (Rule.TWO_NUMBERS, Rule.REGION, Rule.MINE_COUNT):
                covered = {cell for cell, face in enumerate(position.cells) if face == COVERED} - flags
                rim = {
                    n for cell in covered for n in touching(position, cell) if position.cells[n] != COVERED
                }
                fewer = {Rule.TWO_NUMBERS: combinations(rim, 1), Rule.REGION: combinations(rim, 2)}
                for numbers in fewer.get(given.rule, [sorted(rim)]):
                    assert proven_by(position, numbers, flags) == (set(), set())
    assert rules == set(Rule) - {Rule.GUESS}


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
        if flags & safe:
            assert given.unflag and flags & safe >= set(given.unflag) and not given.open + given.flag
        elif safe or mined - flags:
            assert given.cells and safe >= set(given.open) and mined - flags >= set(given.flag)
        else:
            assert given.rule is Rule.GUESS
            assert given.risk == pytest.approx(
                sum(given.open[0] in mines for mines in layouts) / len(layouts)
            )
