"""The short command that gives a friend the same deal."""

import time

from engines.daily import date_at
from engines.mines import rules as mines_rules
from engines.mines import settings as mines
from engines.record import Record
from engines.snake import settings as snake
from engines.twentyfour import settings as twentyfour
from tui.launch import Host

Options = dict[str, object]
"""Each option's value: None or False leaves it out, and True gives its name alone."""


def share_command(record: Record, host: Host | None) -> str | None:
    """None for a board that came from a file, and for a server's daily puzzle until its day ends."""
    if host and record.daily and record.daily >= date_at(time.time()):
        return None
    options = {"mines": _mines, "24": _twentyfour, "snake": _snake}[record.game](record)
    if options is None:
        return None
    words = ["puzzle-tui", record.game]
    for name, value in (options | {"seed": record.seed}).items():
        if value is not None and value is not False:
            words.append(f"--{name}" if value is True else f"--{name} {value}")
    return " ".join(words)


def _unless(default: object, value: object) -> object:
    return None if value == default else value


def _mines(record: Record) -> Options | None:
    settings = mines.Settings(**record.settings)
    start = record.deal["start"][0] if record.deal else settings.start
    if start is None:
        start = settings.center
    # A board from a file is always a classic one, and those take no time to deal again.
    if (
        record.deal
        and not settings.no_guess
        and mines_rules.deal(settings, record.seed, start) != record.deal
    ):
        return None
    board: Options = {"size": f"{settings.width}x{settings.height}", "mines": settings.mines}
    if settings.preset:
        board = {"preset": _unless(mines.Settings().preset, settings.preset)}
    y, x = divmod(start, settings.width)
    return board | {"classic": not settings.no_guess, "start": start != settings.center and f"{x},{y}"}


def _twentyfour(record: Record) -> Options:
    settings, default = twentyfour.Settings(**record.settings), twentyfour.Settings()
    return {
        "mode": _unless(default.mode, settings.mode),
        "level": settings.mode == "hand" and _unless(default.level, settings.level),
        "deck": _unless(default.deck, settings.deck),
        "target": _unless(default.target, settings.target),
    }


def _snake(record: Record) -> Options:
    settings, default = snake.Settings(**record.settings), snake.Settings()
    return {
        "size": _unless(default.size, settings.size),
        "wrap": settings.wrap,
        "maze": settings.maze,
        "speed": _unless(default.speed, settings.speed),
        "speedup": settings.speedup,
    }
