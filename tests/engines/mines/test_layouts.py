from collections import Counter
from itertools import product

import pytest
from support.mines_oracle import all_layouts, covered_cells, open_area, position_of, touching

from engines.mines.dealing.layouts import classic_layout, no_guess_layout
from engines.mines.odds import analyze
from engines.mines.solver.player import opened_by_logic


def safe_by_brute_force(position):
    return set(covered_cells(position)).difference(*all_layouts(position))


def safe_by_analysis(position):
    return analyze(position).safe


def logic_wins(width, height, layout, start, find_safe):
    mines, opened, safe = set(layout), set(), [start]
    while safe:
        assert mines.isdisjoint(safe)
        for cell in safe:
            open_area(width, height, mines, opened, cell)
        safe = find_safe(position_of(width, height, mines, opened))
    return len(opened) + len(mines) == width * height


def test_classic_boards_are_uniform_outside_the_opening():
    counts = Counter(cell for seed in range(2000) for cell in classic_layout(5, 4, 4, 0, seed))
    assert set(counts) == set(range(20)) - {0, 1, 5, 6}
    assert all(430 < count < 570 for count in counts.values())


def test_a_crowded_classic_board_keeps_only_the_start_free():
    assert classic_layout(3, 3, 8, 4, 1) == [0, 1, 2, 3, 5, 6, 7, 8]


@pytest.mark.parametrize("seed", range(15))
def test_brute_force_agrees_on_which_small_boards_need_no_guess(seed):
    assert logic_wins(5, 4, no_guess_layout(5, 4, 4, 0, seed), 0, safe_by_brute_force)
    classic = classic_layout(5, 4, 4, 0, seed)
    assert (len(opened_by_logic(5, 4, classic, 0)) == 16) == logic_wins(5, 4, classic, 0, safe_by_brute_force)


@pytest.mark.parametrize(
    ("width", "height", "mines", "start"),
    [
        (9, 9, 10, 40),
        (30, 16, 99, 0),
        (30, 20, 130, 315),
        (30, 16, 170, 255),
        (9, 9, 35, 40),
        (60, 3, 40, 90),
    ],
)
def test_logic_alone_wins_a_no_guess_board(width, height, mines, start):
    layout = no_guess_layout(width, height, mines, start, 7)
    assert layout == sorted(set(layout)) and len(layout) == mines
    assert (touching(width, height, start) | {start}).isdisjoint(layout)
    assert logic_wins(width, height, layout, start, safe_by_analysis)


def test_a_seed_gives_one_board():
    assert (
        no_guess_layout(9, 9, 30, 0, 1) == no_guess_layout(9, 9, 30, 0, 1) != no_guess_layout(9, 9, 30, 0, 2)
    )


def test_every_tiny_board_gets_a_fair_layout_or_none():
    for width, height in product((1, 2, 3), repeat=2):
        for mines in range(width * height):
            layout = no_guess_layout(width, height, mines, 0, 0)
            if layout is None:
                assert 0 < mines < width * height - 1
            else:
                assert len(layout) == mines and logic_wins(width, height, layout, 0, safe_by_brute_force)


def test_a_hopeless_board_gets_none():
    assert no_guess_layout(2, 2, 1, 0, 0) is None
    assert no_guess_layout(30, 16, 475, 255, 0) is None
