import pytest

from engines.mines.dealing.layouts import classic_layout, no_guess_layout
from engines.mines.dealing.starts import with_best_start
from engines.mines.solver.player import opened_by_logic


@pytest.mark.parametrize("seed", range(5))
def test_a_no_guess_board_gets_a_winning_start_back(seed):
    mines = no_guess_layout(16, 16, 50, seed, seed)
    settings = with_best_start(16, 16, mines)
    assert settings.no_guess
    assert len(opened_by_logic(16, 16, mines, settings.start)) == 256 - 50


@pytest.mark.parametrize("seed", range(15))
def test_no_other_start_takes_logic_further(seed):
    mines = classic_layout(6, 6, 9, 0, seed)
    settings = with_best_start(6, 6, mines)
    reach = {cell: len(opened_by_logic(6, 6, mines, cell)) for cell in range(36) if cell not in mines}
    assert reach[settings.start] == max(reach.values())
    assert settings.no_guess == (reach[settings.start] == 27)


def test_a_board_without_openings_still_has_a_safe_start():
    settings = with_best_start(2, 2, [0])
    assert (settings.start, settings.no_guess) == (1, False)


@pytest.mark.parametrize("seed", range(8))
def test_a_board_made_for_its_center_stays_no_guess_however_few_the_tries(seed, monkeypatch):
    monkeypatch.setattr("engines.mines.dealing.starts.MOST_CELLS_PLAYED", 256)
    assert with_best_start(16, 16, no_guess_layout(16, 16, 70, 8 * 16 + 8, seed)).no_guess
