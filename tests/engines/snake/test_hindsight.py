from dataclasses import asdict
from functools import cache
from random import Random

from support.snake import new_snake

from engines.record import Move, Moves, Record, replayed
from engines.snake.autopilot import play_game
from engines.snake.escape import Escape
from engines.snake.hindsight import from_step, turning_point
from engines.snake.paths import Flood, situation_of
from engines.snake.rules import Snake
from engines.snake.settings import Settings


def can_survive(view, first=()):
    """By trying every move, with no further food: for longer than the board has cells, or to a win."""
    width, height = view.board[:2]

    def steps(body, food):
        y, x = divmod(body[0], width)
        for to_x, to_y in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            cell = to_y * width + to_x
            rest = body if cell == food else body[:-1]
            if 0 <= to_x < width and 0 <= to_y < height and cell not in (*rest, body[1]):
                yield (cell, *rest), None if cell == food else food

    @cache
    def lives(body, food, made):
        if made > 2 * width * height or len(body) == width * height:
            return True
        ways = [way for way in steps(body, food) if made >= len(first) or way[0][0] == first[made]]
        return any(lives(*way, made + 1) for way in ways)

    return lives(view.body, view.food, 0)


def lost_game(seed, batch=7):
    settings = Settings(5, 5)
    moves = play_game("dfs", settings, seed).moves
    batches = Moves(Move(first, moves[first : first + batch]) for first in range(0, len(moves), batch))
    record = Record("snake", asdict(settings), seed, moves=batches)
    return record, replayed(Snake, record), moves


def test_a_way_out_is_found_exactly_where_the_snake_can_survive():
    verdicts, wound = set(), 0
    for seed in range(25):
        snake, chance = new_snake(seed, width=5, height=5), Random(seed)
        for letter in play_game("dfs", snake.settings, seed).moves:
            if snake.length > 4 and chance.random() < 0.7:
                view = snake.view()
                route = Escape(situation_of(view), 100_000).route
                assert bool(route) == can_survive(view, tuple(route))
                verdicts.add(bool(route))
                wound += bool(route) and not Flood(situation_of(view), False).route
            snake.apply(Move(0, letter))
    assert verdicts == {True, False}
    assert wound


def test_the_turning_point_is_the_last_step_with_a_way_out_and_play_can_go_on_from_it():
    blamed = set()
    for seed in range(12):
        record, crashed, moves = lost_game(seed)
        point = turning_point(record)
        assert moves[point.step :] == point.instead
        again = from_step(record, point.step)
        snake = replayed(Snake, again)
        assert (snake.view(), again.assisted, again.given) == (point.view, True, len(again.moves))
        assert point.ate_again == (crashed.length > snake.length)
        blamed.add(point.ate_again)
        assert can_survive(point.view, tuple(point.way_out))
        snake.apply(Move(0, point.instead[0]))
        assert snake.over or not can_survive(snake.view())
    assert True in blamed


def test_a_short_snake_that_hit_the_wall_could_have_turned_at_the_last_step():
    record = Record("snake", asdict(Settings()), 1, {"start": [20], "food": [99]}, Moves([Move(0, "LLL")]))
    point = turning_point(record)
    assert (point.step, point.instead, point.turn in "UD", point.ate_again) == (2, "L", True, False)
