"""How one cell of the snake board is drawn, at each zoom.

A cell's code is what it holds plus, for a part of the snake, the sides on which the body goes on.
"""

from collections.abc import Callable

from rich.style import Style

from tui.widgets.grid import Piece

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
LINKS = 15
EMPTY, BODY, HEAD, CRASH, FOOD, WALL, ROUTE, SEARCHED = range(0, 128, 16)

SPINE = "■╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"
"""By links. It makes the winding readable where the body lies against itself."""
FACES = {"": "◆", "U": "▲", "D": "▼", "L": "◀", "R": "▶"}
COLORS = {
    EMPTY: "floor",
    BODY: "snake",
    HEAD: "snake-head",
    CRASH: "danger",
    FOOD: "food",
    WALL: "wall",
    ROUTE: "route-faint",
    SEARCHED: "searched",
}


def dot_color(code: int, column: int, row: int) -> str:
    """At half a character a cell, only color is left: runs of the body that lie side by side alternate."""
    odd_run = {BODY | UP | DOWN: column, BODY | LEFT | RIGHT: row}.get(code, 0) % 2
    return "snake-band" if odd_run else COLORS[code & ~LINKS]


def dots(upper: int, lower: int, column: int, ink: Callable[..., Style]) -> Piece:
    """Two cells in one character. The body keeps to one style, so that its stripes cost few bytes."""
    top, bottom = dot_color(upper, column, 0), dot_color(lower, column, 1)
    if upper & ~LINKS == lower & ~LINKS == BODY:
        return "█▀▄ "[2 * (top != "snake") + (bottom != "snake")], ink("snake", "snake-band")
    if top == bottom:
        return " " if upper == EMPTY else "█", ink(top)
    return ("▄", ink(bottom)) if upper == EMPTY else ("▀", ink(top, bottom))


def tile(code: int, face: str, zoom: int, ink: Callable[..., Style]) -> list[list[Piece]]:
    """The cell's lines. `face` is the glyph for the head."""
    kind, links = code & ~LINKS, code & LINKS
    color, lines, width = COLORS[kind], zoom // 2, zoom - 1
    if kind == WALL:
        return [[("▒" * zoom, ink("wall-mark", color))]] * lines
    if kind in (BODY, HEAD, CRASH):
        glyph = {HEAD: face, CRASH: "✗"}.get(kind, "")
        lettering = ink("on-head" if kind == HEAD else "snake-spine" if kind == BODY else "on-heat", color)
        if zoom == 2:
            return [[((glyph or SPINE[links]) + ("━" if links & RIGHT else " "), lettering)]]
        # A gap along the right and the bottom, bridged where the body goes on.
        side = ("█", ink("snake")) if links & RIGHT else (" ", ink("snake"))
        rows = [[("█" * width, ink(color)), side] for _ in range(lines - 1)]
        if glyph:
            rows[-1][0] = (glyph.center(width), lettering)
        base = ("▀" * width, ink(color, "snake" if links & DOWN else "floor"))
        return [
            *rows,
            [
                ("█" * width, ink(color)) if kind == BODY and links & DOWN else base,
                ("▀" if links & RIGHT else " ", ink("snake")),
            ],
        ]
    if kind == FOOD and zoom > 2:
        fruit = ["▟█▙", "▝▀▘"] if zoom == 4 else ["▄███▄", "█████", " ▀▀▀ "]
        return [[(line + " ", ink(color))] for line in fruit]
    glyph, style = {
        EMPTY: (" ", ink("route")),
        FOOD: ("●", ink(color)),
        ROUTE: ("·" if zoom == 2 else "•", ink("route", "floor", True)),
        SEARCHED: ("░", ink(color)),
    }[kind]
    if kind == SEARCHED:
        return [[(glyph * zoom, style)]] * lines
    return [[((glyph if line == zoom // 6 else "").center(width) + " ", style)] for line in range(lines)]
