import json
import subprocess
import sys

import pytest

from tui.mines.commands.bench import win_interval


def bench(*options):
    command = [sys.executable, "-m", "tui", "mines", "bench", *options]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_games_do_not_depend_on_jobs_and_add_up_to_the_summary():
    options = ["--size", "7x5", "--mines", "4", "--games", "12", "--seed", "5", "--first-click", "opening"]
    lines = bench(*options, "--json", "--jobs", "1").stdout
    assert bench(*options, "--json", "--jobs", "2").stdout == lines
    games = [json.loads(line) for line in lines.splitlines()]
    assert len(games) == 12
    for game in games:
        assert game["opened"][0] == [3, 3]
        assert len(game["mines"]) == 4 and all(max(abs(x - 3), abs(y - 3)) > 1 for x, y in game["mines"])
        assert game["won"] == (game["opened"][-1] not in game["mines"])
    assert f"Won {sum(game['won'] for game in games)} of 12" in bench(*options, "--jobs", "1").stdout


def test_a_board_without_room_for_the_start_is_refused_in_one_line():
    result = bench("--size", "3x3", "--mines", "1", "--first-click", "opening")
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert "outside a 3x3 board" in result.stderr


def test_the_interval_is_wilsons():
    assert win_interval(41, 100) == pytest.approx((0.3187, 0.5080), abs=1e-4)
    assert win_interval(10, 10) == pytest.approx((0.7225, 1.0), abs=1e-4)
