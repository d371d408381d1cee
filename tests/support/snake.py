"""Snake by coordinates and lists, written apart from the engine, to check it against."""

from dataclasses import asdict

from engines.record import Move, Record
from engines.snake.rules import Snake
from engines.snake.settings import Settings

STEPS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}


def new_snake(seed=0, deal=None, moves="", **settings):
    snake = Snake(Record("snake", asdict(Settings(**settings)), seed, deal or {}))
    snake.apply(Move(0, moves))
    return snake


def referee(width, height, wrap, walls, start, food, moves):
    """Replay a game of `(x, y)` cells. Return how it stands, and the body, head first."""
    body, walls, last = [tuple(start)], set(map(tuple, walls)), None
    food = list(map(tuple, food))
    for number, letter in enumerate(moves, 1):
        right, down = STEPS[letter]
        assert last != (-right, -down), "reversed"
        last = right, down
        x, y = body[0][0] + right, body[0][1] + down
        head = (x % width, y % height)
        eats = head == food[len(body) - 1]
        rest = body if eats else body[:-1]
        if (head != (x, y) and not wrap) or head in walls or head in rest:
            assert number == len(moves), "moved after a crash"
            return "crashed", body
        body = [head, *rest]
        if len(body) + len(walls) == width * height:
            assert number == len(moves), "moved after a win"
            return "won", body
        assert not eats or food[len(body) - 1] not in walls.union(body), "food on a taken cell"
    return "playing", body


def judge(snake, moves):
    """The referee's verdict on the moves that this engine game was played with, and its body as cells."""
    settings, deal = snake.settings, snake.deal

    def places(cells):
        return [(cell % settings.width, cell // settings.width) for cell in cells]

    board = (settings.width, settings.height, settings.wrap, places(deal["walls"]))
    verdict, body = referee(*board, *places(deal["start"]), places(deal["food"]), moves)
    return verdict, [y * settings.width + x for x, y in body]
