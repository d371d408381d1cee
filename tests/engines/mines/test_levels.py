"""`LEVEL_SEEDS=200` gives the long run."""

import os
from itertools import product
from zlib import crc32

import pytest
from support.levels_oracle import level_of, stops
from support.mines_oracle import touching
from support.refusals import refused

from engines.mines.dealing import climbing
from engines.mines.dealing.grading import grade
from engines.mines.dealing.layouts import classic_layout
from engines.mines.dealing.levels import level_layout
from engines.mines.rules import deal, deal_or_refuse
from engines.mines.settings import LEVELS, PRESETS, Settings

SEEDS = int(os.environ.get("LEVEL_SEEDS", "2"))


def test_the_grader_stops_where_the_oracle_does():
    rungs = set()
    for (width, height, mines), seed in product([(6, 6, 7), (9, 7, 12), (14, 3, 7)], range(30 * SEEDS)):
        start = seed % (width * height)
        layout = classic_layout(width, height, mines, start, seed)
        found, expected = grade(width, height, layout, [start]), stops(width, height, layout, start)
        assert (found.stops, found.level) == (expected, level_of(expected))
        rungs.update(expected)
    assert rungs == {0, 1, 2, 3, 4}


def check(width, height, mines, start, seed, level):
    layout = level_layout(width, height, mines, start, seed, level)
    assert layout == sorted(set(layout)) and len(layout) == mines
    assert (touching(width, height, start) | {start}).isdisjoint(layout)
    rungs = stops(width, height, layout, start)
    assert level_of(rungs) == level and (level != "medium" or 2 in rungs)
    assert grade(width, height, layout, [start]).stops == rungs


@pytest.mark.parametrize("level", LEVELS)
def test_an_expert_board_is_of_its_level(level):
    for seed in range(SEEDS):
        check(*PRESETS["expert"], (255 + 225 * seed) % 480, seed, level)


@pytest.mark.parametrize(
    ("board", "level"),
    [((9, 9, 10), "hard"), ((9, 9, 30), "fiendish"), ((40, 30, 200), "hard"), ((60, 40, 30), "fiendish")],
)
def test_small_dense_large_and_sparse_boards_are_of_their_level(board, level):
    for seed in range(SEEDS // 2):
        check(*board, 40, seed, level)


def test_a_seed_gives_the_same_boards_everywhere():
    layouts = [level_layout(16, 16, 50, 0, 1, level) for level in LEVELS]
    assert crc32(repr(layouts).encode()) == 563818842


def test_with_no_level_a_seed_deals_what_it_always_did():
    boards = [PRESETS[name] for name in ("beginner", "standard", "intermediate", "expert", "evil")]
    dealt = [deal(Settings(*board), 7, 40) for board in [*boards, (30, 16, 170)]]
    assert crc32(repr(dealt).encode()) == 3300109223


def test_a_level_that_cannot_be_made_names_the_nearest_that_can():
    with refused("at the level fiendish; the nearest that can be made is easy"):
        deal_or_refuse(Settings(4, 1, 1, level="fiendish"), 1, 0)
    with refused("nearest that can be made is medium"):
        deal_or_refuse(Settings(3, 3, 1, level="hard"), 1, 1)
    with refused("could not make a 2x2 no-guess board"):
        deal_or_refuse(Settings(2, 2, 1, level="easy"), 1, 0)


def test_each_level_is_a_mode_and_strict_is_not():
    assert Settings(*PRESETS["expert"], level="hard", strict=True).mode == "expert hard"
    assert Settings(strict=True).mode == "standard no-guess"
    with refused("no level 'evil'; choose from easy, medium, hard, fiendish"):
        Settings(level="evil")
    with refused("Classic"):
        Settings(no_guess=False, level="easy")


def test_a_refusal_on_a_tiny_board_grades_no_layout_twice(monkeypatch):
    graded, grade = [], climbing.grade
    monkeypatch.setattr(climbing, "grade", lambda *board: graded.append(repr(board)) or grade(*board))
    assert level_layout(5, 5, 3, 12, 1, "fiendish") is None
    assert len(graded) == len(set(graded)) > 100
