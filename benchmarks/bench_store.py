"""The store: what saving costs a click, how 100,000 games slow the app, and what `kill -9` loses."""

import os
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from report import FULL, percentile, report

from engines.daily import date_at, days_before
from engines.mines import settings as mines
from engines.record import Move, Moves, Record, Result
from engines.snake import settings as snake
from engines.twentyfour import settings as twentyfour
from tui.storage import games
from tui.storage.files import FILE_NAME
from tui.storage.store import Store

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support import kills
from support.processes import cpu_seconds
from support.terminal import APP, play

GAMES = 100_000
DAILY_STREAK = 1_000
STARTS, KILLS = (15, 200) if FULL else (3, 10)
EXPERT = mines.Settings(*mines.PRESETS["expert"])


def made_up_game(number, chance):
    """Eight in ten are Expert games, so that the page which opens first is the longest."""
    seed, seconds, won = chance.randrange(10**12), chance.uniform(40, 200), chance.random() < 0.5
    if number % 10 == 0:
        settings, length = snake.Settings(maze=chance.choice([None, "rooms"])), chance.randrange(2, 99)
        record = Record("snake", asdict(settings), seed)
        result = Result(False, settings.mode, -length, {"length": length, "steps": 20 * length})
    elif number % 10 == 1:
        settings = twentyfour.Settings(level=chance.choice(twentyfour.LEVELS))
        record = Record("24", asdict(settings), seed)
        result = Result(True, settings.name, seconds, {"solved": 1, "seconds_per_hand": seconds})
    else:
        record = Record("mines", asdict(EXPERT), seed, {"start": [0], "mines": list(range(100, 199))})
        figures = {"bbbv": 170, "clicks": 220, "bbbv_per_second": round(170 / seconds, 3), "efficiency": 0.77}
        result = Result(won, EXPERT.mode, seconds if won else None, figures)
        if (ago := (GAMES - number) // 10) < DAILY_STREAK and number % 10 == 2:
            record.daily, result = (
                days_before(date_at(time.time()), ago),
                Result(True, EXPERT.mode, seconds, figures),
            )
    record.elapsed = int(seconds * 1000)
    return record, result


def fill(home):
    chance, now = Random(1), time.time()
    moves = [Move(400 * number, f"o{chance.randrange(480)}") for number in range(10)]

    def write_all(db):
        for number in range(GAMES):
            record, result = made_up_game(number, chance)
            games.write(db, None, games.Update(record, now - 8640 * (GAMES - number), 0, moves, True, result))

    with closing(Store(home)) as store:
        store.ask(write_all)


def start_and_open_records(home):
    """Milliseconds: CPU until the app is idle, then CPU and wall time from a click on Records to its page."""
    with closing(Store(home)) as store:
        store.remember("app", tab="mines")
    with play(home) as terminal:
        place, pid = terminal.find("Records"), terminal.process.pid
        terminal.settle(0.3)
        start_up, clicked = cpu_seconds(pid), time.perf_counter()
        terminal.click(*place)
        terminal.wait_until(lambda: b"No games yet" in terminal.output or b"Lost" in terminal.output)
        wall, cpu = time.perf_counter() - clicked, cpu_seconds(pid) - start_up
        return 1000 * start_up, 1000 * cpu, 1000 * wall


def measure_app(empty, full):
    runs = [(start_and_open_records(empty), start_and_open_records(full)) for _ in range(STARTS)]
    (bare, _, _), (start_up, cpu, wall) = (
        map(median, zip(*store, strict=True)) for store in zip(*runs, strict=True)
    )
    report(
        "start-up CPU, 100,000 games over none",
        start_up / bare,
        "x",
        at_most=1.03,
        note=f"{start_up:.0f} and {bare:.0f} ms",
    )
    report("Records tab, first opening, click to page", wall, "ms", at_most=200, note=f"{cpu:.0f} ms of CPU")


def measure_saving(home):
    """In wall time on the caller's thread, with the writer at work."""

    def timed(call, *arguments):
        start = time.perf_counter()
        call(*arguments)
        return 1e6 * (time.perf_counter() - start)

    with closing(Store(home)) as store:
        for name, earlier in (("an Expert game", 200), ("a game of 100,000 moves", 100_000)):
            moves = Moves(Move(at, "f1") for at in range(earlier))
            record, costs = Record("mines", asdict(EXPERT), earlier, {"mines": list(range(99))}, moves), []
            store.save(record)
            store.ask(lambda _: None)
            for at in range(earlier, earlier + 200):
                moves.append(Move(at, "f1"))
                costs.append(timed(store.save, record))
                time.sleep(0.005)
            report(
                f"save a move of {name}, median", median(costs), "µs", note=f"p95 {percentile(costs, 95):.0f}"
            )
        costs = [timed(store.is_best, record, Result(True, EXPERT.mode, 1, {})) for _ in range(200)]
        report("ask whether a game is a best, median", median(costs), "µs")


def measure_command(home):
    for options in ([], ["--json"], ["--csv"]):
        before, environment = sum(os.times()[2:4]), os.environ | {"PUZZLE_TUI_HOME": str(home)}
        subprocess.run([*APP, "records", *options], env=environment, stdout=subprocess.DEVNULL, check=True)
        report(" ".join(["puzzle-tui records", *options]) + ", CPU", sum(os.times()[2:4]) - before, "s")


def measure_kills(folder):
    """Each kill also checks that the store is sound, and that no earlier game has changed."""
    chance, home = Random(), folder / "played"
    lost, kept = {kills.kill_mines: [], kills.kill_snake: []}, {}
    for number in range(KILLS):
        kill = kills.kill_snake if number % 3 == 0 else kills.kill_mines
        lost[kill].append(kill(home, chance.randrange(10**12), chance))
        before, kept = kept, kills.survivors(home)
        assert before.items() <= kept.items()
    for name, kill, limit in (("Mines", kills.kill_mines, 0.5), ("Snake", kills.kill_snake, 1)):
        note = f"median {median(lost[kill]):.3f}"
        report(
            f"most play lost in {len(lost[kill])} kills of {name}",
            max(lost[kill]),
            "s",
            at_most=limit,
            note=note,
        )
    for number in range(KILLS // 10):
        kills.kill_while_opening(folder / f"new-{number}", chance)
    report("kills while the store was being created, all survived", KILLS // 10)


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        folder = Path(name)
        fill(full := folder / "full")
        report("size of 100,000 games of ten moves", (full / FILE_NAME).stat().st_size / 1e6, "MB")
        measure_app(folder / "empty", full)
        measure_command(full)
        measure_saving(full)
        measure_kills(folder)
