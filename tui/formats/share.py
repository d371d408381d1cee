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
    if record.deal and record.seed == 0 and not _is_from_seed(record, settings, start):
        return None
    board: Options = {"size": f"{settings.width}x{settings.height}", "mines": settings.mines}
    if settings.preset:
        board = {"preset": _unless(mines.Settings().preset, settings.preset)}
    y, x = divmod(start, settings.width)
    return board | {"classic": not settings.no_guess, "start": start != settings.center and f"{x},{y}"}


def _is_from_seed(record: Record, settings: mines.Settings, start: int) -> bool:
    """A file's board has seed 0, but so has `--seed 0`. Dealing again tells them apart, if it is quick."""
    quick = settings.preset is not None or not settings.no_guess
    return quick and mines_rules.deal(settings, record.seed, start) == record.deal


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
