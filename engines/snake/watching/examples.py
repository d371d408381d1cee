"""Positions that show a search at its most telling."""

from engines.snake.view import Board, View

SQUARES = (4, 5, 6)
"""The sides of the empty squares on which every path can be tried."""


def corner_to_corner(side: int) -> View:
    return View(Board(side, side, False, ()), (0,), "", side * side - 1)


def detour() -> View:
    """The snake has curled round its head, with its back to the food."""
    side = 10
    corners = [(3, 4), (1, 4), (1, 2), (6, 2), (6, 7), (2, 7), (2, 9), (9, 9)]
    x, y = corners[0]
    body = [y * side + x]
    for to_x, to_y in corners[1:]:
        while (x, y) != (to_x, to_y):
            x, y = x + (to_x > x) - (to_x < x), y + (to_y > y) - (to_y < y)
            body.append(y * side + x)
    return View(Board(side, side, False, ()), tuple(body), "R", 4 * side + 8)


def with_food(view: View, cell: int) -> View:
    """The food moved to that cell, if it is free."""
    return view if cell in view.body or cell in view.board.walls else view._replace(food=cell)


def food_moved(view: View, right: int, down: int) -> View:
    """The food moved to the next free cell in that direction, if there is one."""
    y, x = divmod(view.food, view.board.width)
    while 0 <= (x := x + right) < view.board.width and 0 <= (y := y + down) < view.board.height:
        if (moved := with_food(view, y * view.board.width + x)) != view:
            return moved
    return view
