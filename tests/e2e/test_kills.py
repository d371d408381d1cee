"""`kill -9`. How much is lost is a matter of timing, which benchmarks/bench_store.py measures."""

from random import Random

from support import kills
from support.terminal import RIGHT, play

from tui.storage import games
from tui.storage.database import reading


def test_kills_at_random_moments_leave_a_sound_store_and_earlier_games_whole(tmp_path):
    chance = Random(6)
    kills.kill_while_opening(tmp_path, chance)
    for seed, kill in enumerate([kills.kill_mines, kills.kill_snake, kills.kill_mines]):
        before = kills.survivors(tmp_path)
        kill(tmp_path, seed, chance)
        assert before.items() <= kills.survivors(tmp_path).items()
    assert kills.survivors(tmp_path)


def test_a_killed_game_comes_back_paused_with_its_moves_and_time(tmp_path):
    def is_saved():
        with reading(tmp_path) as db:
            found = games.read(db, games.latest_unfinished(db, "mines"))
        return found and len(found[0].moves) == 2 and found[0].elapsed >= 1000

    with play(tmp_path, "mines", "--preset", "expert", "--seed", 1, "--start", "0,0") as terminal:
        left, top = terminal.find("○")
        terminal.click(left, top)
        terminal.click(left + 58, top + 15, RIGHT)
        terminal.wait_until(is_saved, "the game to be saved")
        kills.kill(terminal)
    with play(tmp_path) as terminal:
        terminal.wait_for("Paused")
        terminal.wait_for("⚑ 98")
        assert "0:00" not in terminal.text
