import pickle
from dataclasses import asdict
from random import Random

import pytest
from support.minefields import game
from support.refusals import refused

from engines.mines.grid import COVERED, MINE, numbers
from engines.mines.rules import FATAL, FLAG, WRONG_FLAG, Minefield, deal
from engines.mines.settings import PRESETS, Settings
from engines.record import Move, Record, replayed

MARKS = {COVERED: "H", FLAG: "F", MINE: "*", FATAL: "!", WRONG_FLAG: "x"}
CORNERS = "*... .... ...*"


def drawn(field):
    marks = "".join(MARKS.get(face, str(face)) for face in field.shown)
    return " ".join(marks[first : first + field.width] for first in range(0, len(marks), field.width))


def fresh(seed=1, **settings):
    return Record("mines", asdict(Settings(**settings)), seed)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ((0, 5, 1), "1x1 to 255x255"),
        ((5, 256, 1), "1x1 to 255x255"),
        ((3, 3, 9), "0 to 8 mines"),
        ((3, 3, -1), "0 to 8 mines"),
        ((3, 3, 1, True, 9), "outside"),
    ],
)
def test_impossible_settings_name_their_cause(board, cause):
    with refused(cause):
        Settings(*board)


def test_modes_are_named_by_preset_or_by_size():
    assert Settings().mode == "standard no-guess"
    assert Settings(*PRESETS["expert"], start=3).mode == "expert no-guess"
    assert Settings(20, 12, 40, no_guess=False).mode == "20x12/40 classic"


@pytest.mark.parametrize("no_guess", [True, False])
@pytest.mark.parametrize("cell", [0, 17, 224])
def test_the_first_click_deals_an_opening_even_after_flags(no_guess, cell):
    record = fresh(no_guess=no_guess)
    field = Minefield(record)
    field.apply(Move(0, "f100"))
    assert (field.started, field.start, field.mines_left, record.deal) == (False, None, 34, {})
    field.apply(Move(0, f"o{cell}"))
    assert (field.started, field.start, field.shown[cell], field.shown[100]) == (True, cell, 0, FLAG)
    assert record.deal == deal(field.settings, 1, cell)


def test_a_marked_start_gives_one_board_wherever_the_player_clicks():
    record = fresh(start=112)
    Minefield(record).apply(Move(0, "o0"))
    assert record.deal == deal(Settings(), 1, 112)


def test_a_stored_deal_wins_over_the_seed():
    assert drawn(replayed(Minefield, game(CORNERS, "o3"))) == "H100 H111 HHHH"


def test_a_guessing_board_is_never_dealt_as_no_guess(monkeypatch):
    monkeypatch.setattr("engines.mines.dealing.layouts.no_guess_layout", lambda *board: None)
    field = Minefield(fresh())
    with refused("Classic"):
        field.apply(Move(0, "o0"))
    assert (field.started, field.clicks) == (False, 0)


@pytest.mark.parametrize("board", [(1, 1, 0), (3, 3, 8), (255, 255, 0)])
def test_extreme_boards_are_won_in_one_click(board):
    width, height, mines = board
    field = Minefield(fresh(width=width, height=height, mines=mines, no_guess=False))
    assert len(field.apply(Move(0, "o0"))) == width * height
    assert field.won


def test_a_loss_shows_mines_fatal_cells_and_wrong_flags():
    field = replayed(Minefield, game("*.*. ...* *...", "o5 f1 f4 f8 c5"))
    assert drawn(field) == "!x!H x32* F11H"
    assert (field.over, field.won, field.fatal) == (True, False, [0, 2])
    assert set(field.position().cells) == {1, 2, 3, COVERED}
    assert field.apply(Move(0, "o3")) == []


def test_a_win_flags_the_mines_and_is_ranked_by_time():
    field = replayed(Minefield, game(CORNERS, "o3 o3 o8"))
    assert (drawn(field), field.mines_left) == ("F100 1111 001F", 0)
    result = field.result(4000)
    assert (result.won, result.mode, result.rank) == (True, "4x3/2 classic", 4.0)
    assert (
        result.figures.items()
        >= {
            "bbbv": 2,
            "clicks": 3,
            "bbbv_per_second": 0.5,
            "efficiency": 0.667,
            "no_flags": True,
        }.items()
    )


def test_a_loss_is_rated_by_the_3bv_solved():
    result = replayed(Minefield, game(CORNERS, "o3 o0")).result(2000)
    assert result.rank is None
    assert (
        result.figures.items()
        >= {"bbbv": 2, "solved_bbbv": 1, "bbbv_per_second": 0.5, "efficiency": 0.5}.items()
    )


def test_an_untouched_game_has_a_result_and_pickles():
    field = Minefield(fresh())
    assert set(field.result(0).figures.values()) == {0}
    assert pickle.loads(pickle.dumps(field.position())) == field.position()


def test_a_flag_stops_a_cascade_and_a_chord_carries_it_on():
    assert drawn(replayed(Minefield, game("....*", "f1 o0", start=0))) == "0FHHH"
    assert replayed(Minefield, game("....*", "f1 o0 f1 c0", start=0)).won


@pytest.mark.parametrize("seed", range(40))
def test_random_play_agrees_with_ms_toollib_and_reports_each_change(seed):
    ms_toollib = pytest.importorskip("ms_toollib")
    random, width, height = Random(seed), 7, 5
    mines = random.sample(range(1, 35), 5)
    marks = "".join(".*"[cell in mines] for cell in range(35))
    field = Minefield(game(" ".join(marks[first : first + width] for first in range(0, 35, width))))
    faces = [-1 if face == MINE else face for face in numbers(width, height, mines)]
    oracle = ms_toollib.MinesweeperBoard([faces[first : first + width] for first in range(0, 35, width)])
    kind, cell = "o", 0
    while not field.over:
        before = bytes(field.shown)
        changed = field.apply(Move(0, f"{kind}{cell}"))
        assert sorted(changed) == [cell for cell in range(35) if before[cell] != field.shown[cell]]
        if kind != "c" or before[cell]:  # the oracle never chords on a blank cell
            for event in {"o": ("lc", "lr"), "f": ("rc", "rr"), "c": ("mc", "mr")}[kind]:
                oracle.step(event, divmod(cell, width))
        elif changed:
            return
        if not field.over:
            assert list(field.shown) == [face for row in oracle.game_board for face in row]
        cell = random.randrange(35)
        kind = "f" if cell in mines and random.random() < 0.95 else random.choice("ooocccf")
    assert oracle.game_board_state == (3 if field.won else 4)
