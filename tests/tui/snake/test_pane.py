"""The Snake tab, played through Pilot."""

from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.pilot import playing

from engines.daily import daily_record
from engines.record import Move, Record
from engines.snake.autopilot import play_game
from engines.snake.rules import Snake
from engines.snake.settings import AGENTS, FASTEST, Settings
from tui.play.shown import Phase
from tui.snake import board, tiles

CENTER = 9 * 18 + 9


@pytest.fixture(autouse=True)
def short_countdown(monkeypatch):
    monkeypatch.setattr(board, "COUNTDOWN_BEAT", 0.1)


def game(speed=1, size=(80, 24), **options):
    record = Record("snake", asdict(Settings(speed=speed)), 1, {"start": [CENTER], "food": [0]})
    return playing(size, tab="snake", record=record, options=options)


def steps(player):
    return "".join(move.action for move in player.pane.record.moves)


async def test_the_snake_waits_for_a_key_then_runs_into_the_wall():
    async with game(speed=60) as player:
        await player.pilot.pause(0.1)
        assert player.pane.state.steps == 0
        await player.press("l")
        await player.until("Crashed")
        assert (steps(player), player.pane.state.steps) == ("R" * 9, 8)
        assert "hit a wall" in player.text


async def test_two_quick_turns_are_both_made_and_a_held_key_is_one():
    async with game(speed=4) as player:
        for direction in "RRRRULLLL":
            player.pane.post_message(board.SnakeBoard.Turned(direction))
        await player.until(lambda: len(steps(player)) >= 3)
        assert steps(player)[:3] == "RUL"


async def test_a_click_turns_toward_its_side_of_the_head():
    async with game(speed=2) as player:
        left, top = player.pane.board.region.offset
        await player.click_at(left + 36, top + 8)
        await player.click_at(left + 36, top + 17)
        await player.until(lambda: len(steps(player)) >= 2)
        assert steps(player)[:2] == "RD"


async def test_going_on_after_a_pause_counts_down_first():
    async with game() as player:
        await player.press("w", "p")
        await player.until("Paused")
        player.pane.action_pause()
        assert (player.pane.board.countdown, steps(player)) == (3, "U")
        await player.until(lambda: steps(player) == "UU")


async def test_a_game_counts_under_its_slowest_speed():
    async with game(speed=4) as player:
        await player.press("+")
        assert player.pane.record.settings["speed"] == 6
        await player.press("w", "p", "-", "+", "+")
        assert (player.pane.player_speed, player.pane.live.result.mode) == (8, "18x18 speed 4")


async def test_the_planner_in_turbo_plays_as_in_the_bench_and_hands_back_a_playable_game():
    settings = Settings(6, 6, speed=FASTEST)
    record = Record("snake", asdict(settings), 5)
    async with playing(tab="snake", record=record, options={"pilot": "planner", "speed": FASTEST}) as player:
        await player.until("Board filled")
        assert steps(player) == play_game("planner", settings, 5).moves
        assert record.assisted
        await player.press("r")
        assert (player.pane.phase, player.pane.record.assisted) == (Phase.READY, False)
        assert player.pane.state.settings == player.pane.settings == Settings(6, 6)


async def test_a_slip_does_not_give_up_a_daily_course_however_short():
    async with game() as player:
        await player.press("ctrl+d")
        await player.until("goal is length")
        await player.send("wsan")
        await player.until("Give up this game?")


async def test_a_single_step_shows_the_route_and_the_proof():
    async with game() as player:
        await player.press(".")
        await player.until("cannot lose")
        await player.press(".")
        assert (player.pane.state.steps, player.pane.phase) == (2, Phase.PAUSED)
        await player.until("·")
        await player.press("g")
        await player.until(lambda: "cannot lose" not in player.text)


async def test_the_route_is_an_assist():
    async with game() as player:
        await player.press("o")
        await player.until("·")
        assert player.pane.record.assisted
        assert 0 in player.pane.board.route


async def test_a_daily_course_names_its_goal_and_stays_assisted_once_the_route_was_shown():
    async with playing(tab="snake", record=daily_record("snake", "2027-01-02")) as player:
        await player.until("goal is length 25")
        await player.press("o")
        await player.until("no rank or streak")
        assert not player.pane.record.assisted
        await player.press("o")
        assert player.pane.services.store.daily("snake", "2027-01-02").assisted


async def test_compare_moves_all_four_agents_step_for_step():
    async with game() as player:
        await player.press("v")
        await player.until("Greedy")
        lanes = player.app.screen.lanes
        await player.until(lambda: lanes[0].snake.steps >= 5)
        assert [lane.agent for lane in lanes] == list(AGENTS)
        assert len({(lane.snake.steps, lane.snake.seed) for lane in lanes}) == 1


async def test_a_board_that_cannot_fit_pauses_and_names_its_size():
    async with game() as player:
        await player.press("w")
        await player.pilot.resize_terminal(30, 10)
        await player.until("Needs 46×15")
        await player.press("p", "a")
        assert player.pane.phase is Phase.PAUSED
        await player.pilot.resize_terminal(50, 16)
        await player.until(lambda: "Needs" not in player.text and player.pane.board.zoom == 1)
        await player.until("Paused")


def test_in_half_blocks_runs_that_lie_side_by_side_differ():
    upright, level = tiles.BODY | tiles.UP | tiles.DOWN, tiles.BODY | tiles.LEFT | tiles.RIGHT
    glyphs = [
        tiles.dots(run, run, column, lambda *_: None)[0] for run in (upright, level) for column in (0, 1)
    ]
    assert glyphs == ["█", " ", "▀", "▀"]


@given(seed=st.integers(0, 99), wrap=st.booleans(), batch=st.integers(1, 30))
def test_drawing_move_by_move_equals_drawing_afresh(seed, wrap, batch):
    settings = Settings(4, 5, wrap)
    moves = play_game("dfs", settings, seed).moves
    snake, running, fresh = (
        Snake(Record("snake", asdict(settings), seed)),
        board.SnakeCanvas(),
        board.SnakeCanvas(),
    )
    for canvas in (running, fresh):
        canvas.set_shape = canvas.refresh_cells = lambda *_: None
    running.show(snake)
    for first in range(0, len(moves), batch):
        running.show_change(snake.apply(Move(0, moves[first : first + batch])))
        fresh.show(snake)
        assert running._codes == fresh._codes
