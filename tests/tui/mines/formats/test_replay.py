"""Sound replays, which are safe to decode in this process. Damaged ones are tested through the commands."""

from random import Random

import ms_toollib
import pytest
from support.refusals import refused
from support.replays import Replay

from engines.mines.coach.review import Verdict, review
from engines.mines.rules import Minefield
from engines.record import replayed
from tui.mines.formats.replay import KINDS, check_kind, decode

BOARD = "*... .... ...*"


def read(kind, replay):
    return decode(getattr(replay, kind)(), kind, ".")


def actions(record):
    return " ".join(move.action for move in record.moves)


@pytest.mark.parametrize("kind", KINDS)
def test_a_replay_becomes_a_record_timed_from_its_first_open(kind):
    record = read(kind, Replay(BOARD, "o3 f0 c5", claims_win=True))
    assert list(record.moves) == [(0, "o3"), (100, "f0"), (500, "c5")]
    assert (record.deal, record.known_deal) == ({"mines": [0, 11], "start": [3]}, True)
    assert record.elapsed == (600 if kind == "mvf" else 700)  # an MVF's time runs from the first release
    assert replayed(Minefield, record).result(700).mode == "4x3/2 classic"


@pytest.mark.parametrize("kind", ["evf", "rmv"])
@pytest.mark.parametrize("pixels", [5, 24, 255])
def test_other_cell_sizes_and_early_flags(kind, pixels):
    assert actions(read(kind, Replay(BOARD, "pf:11 o3 c6", pixels=pixels))) == "f11 o3 c6"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", ["张三", "Дмитрий", "なまえ", "محمد"])
def test_names_in_any_script(kind, name):
    assert actions(read(kind, Replay(BOARD, "o3", name.encode()))) == "o3"


@pytest.mark.parametrize("name", ["张三".encode("gbk"), "Дмитрий".encode("cp1251"), b"\x81\xff"])
def test_names_in_old_code_pages(name):
    assert actions(read("avf", Replay(BOARD, "o3", name))) == "o3"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("marks", "flags"), [(True, set()), (False, {0})])
def test_question_marks_take_a_click_of_their_own(kind, marks, flags):
    field = replayed(Minefield, read(kind, Replay(BOARD, "o3 f0 f0 f0", question_marks=marks)))
    assert (field.flags, field.clicks) == (flags, 4)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("f0 o0 c5 f0 o3", "f0 f0 o3"),
        ("o3 lc:0 lr:4", "o3 o4"),
        ("o3 lc:0 lr:out", "o3 o3"),
        ("o3 rc:0 cc:0 rr:1 lr:11", "o3 f0 c1"),
        ("o3 rc:1 lc:1 lr:1 lc:6 lr:6 rr:6", "o3 c1 c6"),
        ("o3 f1 mc:1 mr:1 mc:1 mr:out", "o3 f1 c1"),
        ("l:3 l:3 r:0 r:0 m:1 m:1", "o3 f0 c1"),
        ("o3 lr:0 rr:0 mr:0", "o3"),
        ("o3 o0 o8", "o3 o0"),
    ],
)
def test_gestures_become_moves(script, expected):
    assert actions(read("evf", Replay(BOARD, script))) == expected


@pytest.mark.parametrize("kind", KINDS)
def test_a_game_lost_on_its_first_click_is_bad_luck_and_can_be_retried_from_a_safe_start(kind):
    record = read(kind, Replay(BOARD, "o0"))
    found = review(record)
    assert (found.verdict, found.mistakes, record.deal["start"]) == (Verdict.BAD_LUCK, (), [1])
    assert found.fatal_risk == pytest.approx(2 / 12)


@pytest.mark.parametrize(
    ("replay", "cause"),
    [
        (Replay(BOARD, "o3", claims_win=True), "claims a win"),
        (Replay(BOARD, "f3"), "never opens a cell"),
        (Replay(BOARD, "o3", pixels=0), "0 pixels"),
    ],
)
def test_a_replay_at_odds_with_itself_is_refused(replay, cause):
    with refused(cause):
        read("evf", replay)


@pytest.mark.parametrize("kind", KINDS)
def test_a_replay_under_the_wrong_name_is_recognized(kind):
    data = getattr(Replay(BOARD, "o3"), kind)()
    check_kind(data, kind)
    for other in set(KINDS) - {kind}:
        with refused(f"looks like {kind.upper()}"):
            check_kind(data, other)


@pytest.mark.parametrize("seed", range(40))
def test_random_button_work_ends_as_in_ms_toollib(seed):
    random, down, script = Random(seed), set(), ["o0"]
    for _ in range(60):
        button = random.choice("lr")
        down ^= {button}
        script.append(f"{button}{'c' if button in down else 'r'}:{random.randrange(24)}")
    script += [f"{button}r:0" for button in sorted(down)]
    replay = Replay("....*. .*.... ....*. .*....", " ".join(script))
    field = replayed(Minefield, read("evf", replay))
    oracle = ms_toollib.EvfVideo(raw_data=replay.evf())
    oracle.parse()
    oracle.analyse()
    oracle.current_time = 1e6
    assert (field.won, field.clicks) == (oracle.is_completed, oracle.cl)
    faces = [face for row in oracle.game_board for face in row]
    assert list(field.seen) == [min(face, 10) for face in faces]
