from itertools import pairwise
from random import Random

import pytest

from engines.snake.cycle import Cycle
from engines.snake.grid import NOWHERE, grid_of
from engines.snake.lanes import lanes_of
from engines.snake.paths import Situation, situation_of
from engines.snake.safety import Prover, RepairSearch, proof, sure_route
from engines.snake.view import Board, View


def wound_anyhow(board, random):
    grid = grid_of(board)
    body = [random.choice([cell for cell in range(grid.cells) if cell not in board.walls])]
    for _ in range(random.randint(2, 18)):
        exits = [cell for cell in range(grid.cells) if grid.distance(cell, body[0]) == 1]
        exits = sorted(set(exits) - {*body, *board.walls})
        body[:0] = random.sample(exits, min(1, len(exits)))
    return Situation(grid, tuple(body), body[1], NOWHERE)


def fed(situation, route, food):
    """The situation after a route that is checked here to be legal, and to end at its first meal."""
    grid, body = situation.grid, list(situation.body)
    assert route.index(food) == len(route) - 1
    for cell in route:
        assert grid.distance(cell, body[0]) == 1
        assert cell not in body[:-1] and cell != body[1]
        body = [cell, *(body if cell == food else body[:-1])]
    return Situation(grid, tuple(body), body[1], NOWHERE)


@pytest.mark.parametrize(
    "board",
    [
        Board(6, 6, False, ()),
        Board(5, 5, False, ()),
        Board(5, 6, False, ()),
        Board(6, 4, True, ()),
        Board(6, 6, False, (14, 15, 20, 21)),
    ],
)
def test_a_proven_snake_eats_any_food_and_is_proven_again(board):
    lanes, random, verdicts, still_flawed = lanes_of(board)[-1], Random(0), set(), 0
    for _ in range(25):
        start = wound_anyhow(board, random)
        verdicts.add(is_safe := Prover(lanes).is_safe(start))
        flawed = [start] if is_safe else []
        while flawed:
            situation = flawed.pop()
            for food in set(range(lanes.grid.cells)) - {*situation.body, *board.walls}:
                then = fed(situation, sure_route(lanes, situation.with_food(food)), food)
                if not Cycle(lanes, then).exists:
                    assert Prover(lanes).is_safe(then)
                    flawed.append(then)
                    still_flawed += 1
    assert verdicts == {False, True}
    assert still_flawed


def test_a_snake_that_one_food_would_trap_is_not_proven():
    """It must enter the corner, and then a cell that the tail leaves in time only with no meal."""
    board = Board(6, 6, False, ())
    [lanes] = lanes_of(board)
    tight = Situation(grid_of(board), (1, 2, 3, 9, 8, 7, 6, 12), 2, NOWHERE)
    assert RepairSearch(lanes, tight).avoiding(NOWHERE)[:2] == [0, 6]
    assert not Prover(lanes).is_safe(tight)


def test_the_cycle_that_is_shown_for_a_flawed_body_passes_every_cell():
    board = Board(6, 6, False, ())
    view = View(board, (15, 14, 13, 12), "R", 16)
    assert not Cycle(lanes_of(board)[0], situation_of(view).after([16])).exists
    lap = proof(view, [16])
    assert sorted(lap) == list(range(36))
    assert {grid_of(board).distance(*step) for step in pairwise([*lap, lap[0]])} == {1}
