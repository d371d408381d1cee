"""Speed players' figures, and games going out as EVF and coming in from files. ms-toollib is the oracle."""

import json
import os
import shutil
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from support.minefields import game
from support.records import finish, history, zeroed
from support.replays import Replay

from engines.mines.game import GAME
from engines.mines.grid import COVERED
from engines.mines.rules import Minefield
from engines.mines.settings import Settings
from engines.record import Move, replayed
from tui.cli.main import main
from tui.mines.formats.evf import write_evf
from tui.mines.formats.mbf import read_mbf
from tui.mines.formats.zini import zini
from tui.storage.files import FILE_NAME
from tui.storage.store import Store

ms_toollib = pytest.importorskip("ms_toollib")

REPLAYS = Path(__file__).parents[4] / "shared" / "data" / "replays"
WON, LOST = Replay("*... .... ...*", "o3 f0 c5 o8", claims_win=True), Replay("*... .... ...*", "o3 o0")
THEIR_NAMES = {
    "bbbv": "bbbv",
    "solved_bbbv": "bbbv_solved",
    "clicks": "cl",
    "left": "left",
    "right": "right",
    "chords": "double",
    "openings": "op",
    "islands": "isl",
    "efficiency": "ioe",
    "bbbv_per_second": "bbbv_s",
    "estimated_seconds": "etime",
    "rqp": "rqp",
    "stnb": "stnb",
}


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def run(monkeypatch, capsys, tmp_path, home):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PUZZLE_TUI_HOME", str(home))

    def run(arguments, *more):
        monkeypatch.setattr(sys, "argv", ["puzzle-tui", *arguments.split(), *map(str, more)])
        with pytest.raises(SystemExit) as ending:
            main()
        out, errors = capsys.readouterr()
        lines = [*map(json.loads, out.splitlines())] if "--json" in arguments else out
        return ending.value.code or 0, lines, errors

    return run


def analysed(data, kind="evf"):
    video = getattr(ms_toollib, f"{kind.title()}Video")(raw_data=data)
    video.parse()
    video.analyse()
    video.current_time = 1e8
    return video


def assert_same_figures(ours, video):
    for key, name in THEIR_NAMES.items():
        if ours.get(key) is not None:
            assert ours[key] == pytest.approx(getattr(video, name), abs=6e-4), key


def untidy_game(seed):
    """Flags before the start, wrong flags, idle clicks and chords. It is won, lost or left."""
    chance = Random(seed)
    size = chance.choice([(8, 8, 10), (8, 8, 10), (13, 5, 6), (16, 16, 40)])
    record = GAME.record(Settings(*size, no_guess=False), seed)
    field, cells, at = Minefield(record), range(size[0] * size[1]), 0
    for _ in range(chance.choice([40, 2000, 2000])):
        letter = chance.choice("oofc" if field.started else "offf")
        cell = chance.choice(cells if field.started else cells[:3])
        if field.started and chance.random() < 0.99:
            letter = "f" if cell in record.deal["mines"] else letter.replace("f", "o")
        if cell in field.flags and field.started and cell not in record.deal["mines"]:
            letter = "f"
        at += chance.randrange(1, 400) * field.started
        record.moves.append(move := Move(at, f"{letter}{cell}"))
        field.apply(move)
        if field.over:
            break
    record.elapsed = at
    return record, field


@pytest.mark.parametrize("seed", range(60))
def test_an_exported_game_is_read_back_to_the_same_board_result_time_and_figures(seed):
    record, field = untidy_game(seed)
    video = analysed(write_evf(record, 1_800_000_000))
    faces = [face for row in video.board for face in row]
    assert [cell for cell, face in enumerate(faces) if face == -1] == record.deal["mines"]
    assert (video.column, video.is_completed, video.rtime_ms) == (field.width, field.won, record.elapsed)
    assert video.software.startswith("puzzle-tui 0.")
    shown = [face for row in video.game_board for face in row]
    assert all(theirs == ours for theirs, ours in zip(shown, field.seen, strict=True) if ours != COVERED)
    assert video.cl == field.clicks
    if video.bbbv_solved <= video.bbbv:  # it can count twice an opening that a wrong flag has split
        assert_same_figures(field.result(record.elapsed).figures, video)


@pytest.mark.parametrize(
    ("settings", "marks", "mode", "fair"),
    [
        ({}, {}, 4, True),
        ({}, {"paused": 900}, 4, False),
        ({}, {"known_deal": True}, 1, False),
        ({"no_guess": True}, {}, 5, True),
        ({"no_guess": True, "strict": True}, {}, 6, True),
        ({"no_guess": True}, {"assisted": True}, 2, False),
    ],
)
def test_no_exported_game_can_pass_for_a_standard_one(settings, marks, mode, fair):
    record = game("*... .... ....", "o11")
    record.settings |= settings
    vars(record).update(marks)
    video = ms_toollib.EvfVideo(raw_data=write_evf(record, 1_800_000_000))
    video.parse()
    assert (video.is_completed, video.mode, video.is_fair, video.is_official) == (True, mode, fair, False)


@pytest.mark.skipif(not REPLAYS.exists(), reason="needs the real replays")
def test_a_folder_of_real_replays_has_the_figures_of_ms_toollib(run):
    code, lines, _ = run("mines review --json", REPLAYS)
    assert (code, len(lines)) == (0, 7)
    for line in lines:
        video = analysed(Path(line["file"]).read_bytes(), line["file"][-3:])
        assert_same_figures(line, video)
        assert line["zini"] == video.zini
        assert [key for key in THEIR_NAMES if line[key] is None] == (["stnb"] if video.stnb == 0 else [])


def test_zini_is_null_without_ms_toollib(monkeypatch):
    record = game("*... .... ...*")
    assert zini(record) == 2
    monkeypatch.setitem(sys.modules, "ms_toollib", None)
    assert zini(record) is None


def test_the_8x8_preset_has_the_records_of_that_size():
    assert Settings(8, 8, 10).preset
    assert Settings(8, 8, 10, no_guess=False).mode == "8x8/10 classic"


def test_export_takes_the_latest_game_or_one_by_id_and_an_import_keeps_its_date(run, home):
    assert "no finished Mines game" in run("mines export --output a.evf")[2]
    assert not home.exists()
    played = [game("*... .... ...*", "o3 o8"), game("..*. .... ....", "o8 o2")]
    with closing(Store(home)) as store:
        for record in played:
            store.save(record, replayed(Minefield, record).result(record.elapsed))
    assert run("mines export --id 1 --output a.EVF") == (0, "", "")
    os.utime("a.EVF", (1e9, 1e9))
    assert run("mines import a.EVF")[0] == 0
    assert run("mines export --output b.mbf") == (0, "", "")
    assert read_mbf(Path("b.mbf").read_bytes()).mines == [2]
    (own, _), (imported,) = run("records --json")[1], run("records --json --imported")[1]
    same = ("finished_at", "won", "seconds", "clicks", "no_flags")
    assert [imported[key] for key in same] == [own[key] for key in same]
    for arguments, cause in (("--id 9 --output a.evf", "has the id 9"), ("--output a.avf", "ends in .evf")):
        code, _, errors = run(f"mines export {arguments}")
        assert (code, cause in errors) == (2, True)


def test_importing_twice_adds_nothing_a_bad_file_costs_only_itself_and_no_best_is_set(run, home):
    Path("old/2019").mkdir(parents=True)
    files = {"a.evf": WON.evf(), "b.avf": b"junk", "notes.txt": b"", "2019/c.AVF": LOST.avf(2019)}
    for name, data in files.items():
        Path("old", name).write_bytes(data)
    shutil.copy("old/a.evf", "renamed.evf")
    code, lines, errors = run("mines import --json old renamed.evf")
    assert (code, errors.count("\n"), "b.avf" in errors) == (2, 1, True)
    assert [(Path(line["file"]).name, line["imported"]) for line in lines] == [
        ("c.AVF", True),
        ("a.evf", True),
        ("renamed.evf", False),
    ]
    assert run("records --json")[1] == []
    lost, won = run("records --json --imported")[1]
    assert (lost["finished_at"][:4], lost["won"], won["won"], won["counts"]) == ("2019", False, True, False)
    with closing(Store(home)) as store:
        assert store.best("mines", "4x3/2 classic") is None
        assert store.load(lost["id"]).origin[:2] == ("Arbiter", "c.AVF")
        assert finish(store, 500, mode="4x3/2 classic")
    assert run("mines import --remove renamed.evf")[1] == "1 replay removed.\n"
    assert [line["id"] for line in run("records --json --imported")[1]] == [lost["id"]]
    assert run("mines import --remove-all")[1] == "1 replay removed.\n"
    assert run("records --json --imported")[1] == []
    # A mending neither brings them back nor counts them as lost.
    (home / FILE_NAME).write_bytes(zeroed((home / FILE_NAME).read_bytes(), 0))
    told = []
    with closing(Store(home, on_problem=told.append)) as store:
        assert [game.figures["seconds"] for game in history(store)] == [500]
    assert "No game was lost" in told[0]
    assert run("records --json --imported")[1] == []


def test_an_empty_folder_is_bad_input(run):
    Path("empty").mkdir()
    code, _, errors = run("mines review empty")
    assert (code, "holds no .avf" in errors) == (2, True)
    assert run("mines import")[0] == 2


def test_a_terminal_is_shown_how_far_an_import_is(run, monkeypatch):
    Path("a.evf").write_bytes(WON.evf())
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    code, _, errors = run("mines import a.evf a.evf")
    assert (code, "Importing" in errors, "2/2" in errors) == (0, True, True)
