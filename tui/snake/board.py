"""The snake's canvas: it draws the game and a route, and turns keys and clicks into turns."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle, islice, pairwise

from textual import events, work
from textual.binding import Binding
from textual.message import Message
from textual.reactive import var

from engines.snake.rules import Change, Snake
from tui.locale import later
from tui.snake import tiles
from tui.widgets.grid import CellGrid, Piece

COUNTDOWN_BEAT = 0.5


class SnakeCanvas(CellGrid, can_focus=False):
    ZOOMS = (6, 4, 2, 1)
    SIDE_PANEL = 0

    route: var[frozenset[int]] = var(frozenset[int](), init=False)
    searched: var[frozenset[int]] = var(frozenset[int](), init=False)
    countdown = var(0, init=False)
    """Shown on the head, where the player is looking."""

    def __init__(self) -> None:
        super().__init__()
        self.snake: Snake
        self._codes = bytearray()
        self._steps = 0
        self._tiles: dict[tuple[int, str], list[list[Piece]]] = {}
        self._dots: dict[tuple[int, int, int], Piece] = {}
        self._sides: dict[int, tuple[int, int]] = {}

    def show(self, snake: Snake) -> None:
        self.snake = snake
        width, height = snake.settings.width, snake.settings.height
        up, down, left, right = tiles.UP, tiles.DOWN, tiles.LEFT, tiles.RIGHT
        # From the difference of two neighbors to the side on which each touches the other.
        onward = {
            1: (right, left),
            width: (down, up),
            1 - width: (right, left),
            width - width * height: (down, up),
        }
        self._sides = onward | {-step: (back, forth) for step, (forth, back) in onward.items()}
        self._codes = bytearray(width * height)
        for wall in snake.walls:
            self._codes[wall] = tiles.WALL
        self._lay(snake.length)
        self.set_shape(width, height)

    def show_change(self, change: Change) -> None:
        if change.ended:
            self.show(self.snake)
            return
        cells = set(change.cells)
        for cell in cells:
            self._codes[cell] = tiles.EMPTY
        self._lay(self.snake.steps - self._steps + 1)
        self.refresh_cells(cells)

    def _lay(self, count: int) -> None:
        """Work out the codes of the first `count` parts of the snake, its tail and the food."""
        snake, codes, sides = self.snake, self._codes, self._sides
        body = snake.body
        self._steps = snake.steps
        codes[body[0]] = tiles.HEAD
        for place, (ahead, behind) in enumerate(pairwise(islice(body, count + 1)), 1):
            forth, back = sides[behind - ahead]
            codes[ahead] |= forth
            if place < count:
                codes[behind] = tiles.BODY | back
        if len(body) > 1:
            codes[body[-1]] = tiles.BODY | sides[body[-2] - body[-1]][0]
        if snake.food is not None:
            codes[snake.food] = tiles.FOOD
        if snake.crash is not None:
            codes[snake.crash] = tiles.CRASH | codes[snake.crash] & tiles.LINKS

    def _row(self, row: int, columns: range) -> Iterable[int]:
        first = row * self.columns + columns.start
        if row == self.rows:  # the lower half of the last line, on a board of odd height
            return bytes([tiles.WALL]) * len(columns)
        codes, route, searched = self._codes[first : first + len(columns)], self.route, self.searched
        if not (route or searched):
            return codes
        return [
            code or (tiles.ROUTE if cell in route else tiles.SEARCHED if cell in searched else tiles.EMPTY)
            for cell, code in enumerate(codes, first)
        ]

    def pieces(self, line: int, columns: range) -> Iterable[Piece]:
        if self.zoom == 1:
            upper, lower = self._row(2 * line, columns), self._row(2 * line + 1, columns)
            for key in zip(upper, lower, cycle((0, 1))):
                if key not in self._dots:
                    self._dots[key] = tiles.dots(*key, self.ink)
                yield self._dots[key]
            return
        row, part = divmod(line, self.zoom // 2)
        face = str(self.countdown or tiles.FACES[self.snake.heading])
        for code in self._row(row, columns):
            if (code, face) not in self._tiles:
                self._tiles[code, face] = tiles.tile(code, face, self.zoom, self.ink)
            yield from self._tiles[code, face][part]

    @property
    def open_frame(self) -> bool:
        return self.snake.settings.wrap

    def forget_tiles(self) -> None:
        self._tiles.clear()
        self._dots.clear()

    def watch_route(self, old: frozenset[int], new: frozenset[int]) -> None:
        self.refresh_cells([cell for cell in old ^ new if cell < len(self._codes) and not self._codes[cell]])

    watch_searched = watch_route

    def watch_countdown(self) -> None:
        self.refresh_cells([self.snake.body[0]])


class SnakeBoard(SnakeCanvas, can_focus=True):
    SIDE_PANEL = 26
    BINDINGS = [
        Binding("up,w,k", "turn('U')", later("Steer"), key_display=later("arrows")),
        Binding("down,s,j", "turn('D')", show=False),
        Binding("left,a,h", "turn('L')", show=False),
        Binding("right,d,l", "turn('R')", show=False),
    ]

    @dataclass
    class Turned(Message):
        direction: str

    @dataclass
    class Beckoned(Message):
        """A click, this many cells to the right of the head and below it."""

        right: float
        down: float

    class Counted(Message):
        """The countdown has gone one further; at 0, play goes on."""

    @work(group="countdown", exclusive=True)
    async def _count(self) -> None:
        await asyncio.sleep(COUNTDOWN_BEAT)
        while self.countdown:
            self.countdown -= 1
            self.post_message(self.Counted())
            await asyncio.sleep(COUNTDOWN_BEAT)

    def count_down(self) -> None:
        self.countdown = 3
        self._count()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.snake.over

    def action_turn(self, direction: str) -> None:
        self.post_message(self.Turned(direction))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        y, x = divmod(self.snake.body[0], self.columns)
        left, top = event.offset - self.window.offset
        self.post_message(
            self.Beckoned((left + 0.5) / self.zoom - x - 0.5, (top + 0.5) * 2 / self.zoom - y - 0.5)
        )
