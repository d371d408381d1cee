import pytest
from support.mines_oracle import all_layouts, drawn, open_area, position_of, scattered, wins_after
from support.refusals import refused

from engines.mines.guess import best_move
from engines.mines.odds import analyze, survey_position
from engines.mines.position import COVERED, Position
from engines.mines.solver.selfplay import first_cells, play
from engines.mines.solver.swaps import Swaps


def small_guesses(count):
    for seed in range(count):
        width, height = [(4, 3), (6, 2), (4, 4), (5, 3)][seed % 4]
        position = scattered(seed, width, height, 3 + seed % 3, width * height - 9)[1]
        odds = analyze(position)
        if not odds.safe:
            yield position


def test_small_endgames_are_played_perfectly():
    safest_loses = 0
    for position in small_guesses(300):
        wins, risks = wins_after(position), analyze(position).probabilities
        assert wins[best_move(position)] == max(wins.values())
        safest_loses += wins[min(wins, key=risks.__getitem__)] < max(wins.values())
    assert safest_loses > 5


def test_a_forced_guess_is_always_a_best_one():
    forced = 0
    for position in small_guesses(300):
        for cell in Swaps(survey_position(position)).forced:
            wins = wins_after(position)
            assert wins[cell] == max(wins.values())
            forced += 1
    assert forced > 20


def test_a_dead_cell_can_show_only_one_number():
    dead = 0
    for position in small_guesses(300):
        knowledge, layouts = survey_position(position).knowledge, all_layouts(position)
        for cell in range(len(position.cells)):
            clear = [mines for mines in layouts if cell not in mines]
            if position.cells[cell] == COVERED and clear and knowledge.is_dead(cell):
                assert len({position_of(*position[:2], mines, [cell]) for mines in clear}) == 1
                dead += 1
    assert dead > 20


def test_a_safe_cell_comes_before_any_guess():
    assert best_move(drawn(2, "11...", ".....")) in (2, 7)


def test_a_50_50_that_nothing_can_resolve_is_taken_before_a_safer_guess():
    position = position_of(11, 11, {0, 2, 13, 24, 33, 34, 35, *range(70, 118, 4)}, [11, 12, 22, 23])
    odds = analyze(position)
    assert not odds.safe and min(filter(None, odds.probabilities)) < 0.2
    assert odds.probabilities[0] == odds.probabilities[1] == pytest.approx(0.5)
    assert best_move(position) in (0, 1)


def test_after_a_one_in_the_corner_another_corner_beats_the_equally_safe_middle():
    assert best_move(position_of(30, 16, {1, *range(100, 198)}, [0])) in (29, 450, 479)


@pytest.mark.parametrize("board", [(30, 16, 99), (9, 9, 10), (100, 80, 1600)])
def test_an_untouched_board_is_opened_in_a_corner(board):
    width, height, _ = board
    assert best_move(Position(*board, bytes([COVERED]) * (width * height))) == 0


def test_a_won_position_has_no_move():
    with refused("already won"):
        best_move(drawn(1, "1."))


@pytest.mark.parametrize("opening", [False, True])
def test_self_play_makes_only_moves_that_the_position_justifies(opening):
    free = first_cells(16, 16, 48, opening)
    outcomes = [play(16, 16, 48, free, seed) for seed in range(5)]
    assert {outcome.won for outcome in outcomes} == {True, False}
    for layout, clicks, won in outcomes:
        mines, opened = set(layout), set()
        assert len(mines) == 48 and mines.isdisjoint(free) and clicks[0] == (51 if opening else 0)
        for cell in clicks:
            assert cell not in opened and mines.isdisjoint(opened)
            if opened:
                position = position_of(16, 16, mines, opened)
                assert cell in (analyze(position).safe or [best_move(position)])
            if cell in mines:
                opened.add(cell)
            else:
                open_area(16, 16, mines, opened, cell)
        assert won == mines.isdisjoint(opened)
        assert not won or len(opened) == 256 - 48


@pytest.mark.parametrize(("board", "cause"), [((3, 9, 1), "outside"), ((5, 5, 17), "room for 16")])
def test_an_opening_start_needs_room(board, cause):
    with refused(cause):
        first_cells(*board, True)
