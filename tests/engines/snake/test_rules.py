import pickle
from collections import Counter
from dataclasses import asdict
from random import Random

import pytest
from support.snake import judge, new_snake

from engines.errors import InputError
from engines.record import Move, Record, replayed
from engines.snake.agents import AGENTS
from engines.snake.mazes import MAZES, maze_walls
from engines.snake.rules import STALLED, Snake
from engines.snake.settings import Settings
from engines.snake.turns import Turns
from engines.snake.view import OPPOSITE
from tui.catalog import explain


def picture(snake):
    cells = dict.fromkeys(snake.body, "body") | {snake.body[-1]: "tail", snake.body[0]: "head"}
    return cells | {snake.food: "food"} | {snake.crash: "crash"}


@pytest.mark.parametrize(
    "settings",
    [
        {"width": 4, "height": 5, "wrap": True},
        {"width": 5, "height": 4},
        {"width": 10, "height": 10, "maze": "rooms", "wrap": True},
    ],
)
def test_random_play_matches_the_referee_and_reports_every_changed_cell(settings):
    for seed in range(30):
        snake, random, moves = new_snake(seed, **settings), Random(seed), ""
        while not snake.over and len(moves) < 300:
            batch = random.choice([way for way in "UDLR" if OPPOSITE[way] != snake.heading])
            if random.random() < 0.8:
                batch = AGENTS["dfs"](snake.view()).moves[: random.randint(1, 4)]
            before, length = picture(snake), snake.length
            change = snake.apply(Move(0, batch))
            moves += batch
            assert {cell for cell, _ in before.items() ^ picture(snake).items()} - {None} <= set(change.cells)
            assert (change.meals, change.ended) == (snake.length - length, snake.over)
        verdict = "won" if snake.won else "crashed" if snake.over else "playing"
        assert judge(snake, moves) == (verdict, list(snake.body))
        assert snake.steps == len(moves) - (verdict == "crashed")
        assert len(snake.steps_per_food) == snake.length - 1


def test_the_head_may_enter_the_cell_that_the_tail_is_leaving():
    snake = new_snake(deal={"start": [0], "food": [1, 5, 4, 15]}, moves="RDL" + "URDL" * 3, width=4, height=4)
    assert (snake.over, list(snake.body), snake.steps_per_food) == (False, [4, 5, 1, 0], [1, 1, 1])


@pytest.mark.parametrize("food", [[15], [1, 15]])
def test_a_reversal_goes_straight_on(food):
    assert new_snake(deal={"start": [0], "food": food}, moves="RL", width=4, height=4).body[0] == 2


def test_a_crash_names_its_cell_and_ends_the_batch():
    edge = new_snake(deal={"start": [1], "food": [15]}, moves="UDD", width=4, height=4)
    wall = new_snake(deal={"start": [21], "food": [99]}, moves="RDD", width=10, height=10, maze="pillars")
    assert [(snake.crash, snake.steps, snake.won) for snake in (edge, wall)] == [
        (1, 0, False),
        (22, 0, False),
    ]


def test_stalling_is_a_loss():
    snake = new_snake(deal={"start": [0], "food": [1]}, moves="R", wrap=True, maze="rooms", speedup=True)
    assert snake.apply(Move(0, STALLED)).ended
    result = snake.result(0)
    assert (result.won, result.rank, result.figures) == (False, -2, {"length": 2, "steps": 1})
    assert result.mode == "18x18 wrap rooms speed 10 rising"


def test_a_record_replays_from_its_deal_whatever_its_seed():
    record = Record("snake", asdict(Settings(6, 4)), 7)
    snake = Snake(record)
    while not snake.over:
        record.moves.append(Move(0, AGENTS["cycle"](pickle.loads(pickle.dumps(snake.view()))).moves))
        snake.apply(record.moves[-1])
    record.seed = 8
    again = replayed(Snake, record)
    assert (again.won, again.food, again.body) == (True, None, snake.body)


def test_dealt_food_under_the_snake_is_dealt_afresh_with_all_that_followed():
    snake = new_snake(deal={"start": [0], "food": [1, 0, 9, 9]}, moves="R", width=4, height=4)
    assert snake.food not in snake.body
    assert snake.deal["food"] == [1, snake.food]


def test_two_snakes_on_one_seed_meet_the_same_food_where_they_can():
    first, second = new_snake(3, width=8, height=8), new_snake(3, width=8, height=8)
    for _ in range(40):
        first.apply(Move(0, AGENTS["cycle"](first.view()).moves))
        while second.length < first.length:
            second.apply(Move(0, AGENTS["greedy"](second.view()).moves))
        assert first.food == second.food or first.food in second.body or second.food in first.body


def test_food_is_uniform_over_the_free_cells():
    counts = Counter(new_snake(seed, {"start": [5]}, width=4, height=4).food for seed in range(1500))
    assert set(counts) == set(range(16)) - {5}
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 36.1  # chi-squared, 14 degrees, 0.1%


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"width": 3}, "4 to 100"),
        ({"height": 101}, "4 to 100"),
        ({"speed": 0}, "speed"),
        ({"maze": "hedge"}, "pillars"),
        ({"maze": "rooms", "width": 17}, "even sides"),
        ({"maze": "rooms", "height": 8}, "10 or more"),
    ],
)
def test_impossible_settings_name_their_cause(settings, cause):
    with pytest.raises(InputError) as refusal:
        Settings(**settings)
    assert cause in explain(refusal.value)


def test_the_pace_rises_with_length_only_when_asked():
    assert [Settings(speedup=True).pace(length) for length in (1, 51, 300)] == [10, 20, 30]
    assert Settings().pace(300) == 10


@pytest.mark.parametrize("maze", MAZES)
def test_a_maze_is_whole_blocks_and_leaves_the_board_in_one_piece(maze):
    for width, height in [(10, 10), (12, 12), (14, 10), (16, 22), (18, 18), (26, 24), (10, 100), (100, 12)]:
        walls = set(maze_walls(maze, width, height))
        blocks = Counter((cell % width // 2, cell // width // 2) for cell in walls)
        assert set(blocks.values()) == {4}
        unseen = {(x, y) for x in range(width // 2) for y in range(height // 2)} - set(blocks)
        found = [unseen.pop()]
        for x, y in found:
            beside = {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} & unseen
            unseen -= beside
            found += beside
        assert not unseen


@pytest.mark.parametrize(
    ("heading", "keys", "steps"),
    [
        ("R", "UL", "ULL"),
        ("R", "L", "RR"),
        ("R", "UD", "UU"),
        ("R", "R" * 30 + "U" * 30 + "L", "ULL"),
        ("", "L", "LL"),
        ("R", "ULDRUL", "ULDD"),
    ],
)
def test_turns_are_made_in_order_without_repeats_or_reversals(heading, keys, steps):
    turns = Turns()
    for key in keys:
        turns.press(key, heading)
    for step in steps:
        heading = turns.take(heading)
        assert heading == step
