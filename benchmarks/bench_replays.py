"""A folder of Expert replays: importing it, importing it again, and reviewing it."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bench_coach import EXPERT, Replay, played_by_logic
from report import FULL, report

FILES = 1000 if FULL else 100
BOARDS = 20
MOUSE_EVENTS = 8000
"""Real Expert replays have 7,000 to 10,000, and reading them is most of the work."""


def fill(folder):
    """Each board's game comes with many different times, so that no two files are the same game."""
    for board in range(BOARDS):
        record = played_by_logic(EXPERT, board)
        marks = "".join("*" if cell in record.deal["mines"] else "." for cell in range(480))
        drawing = " ".join(marks[row : row + 30] for row in range(0, 480, 30))
        moving = MOUSE_EVENTS // len(record.moves)
        script = "".join(f"mv:{action[1:]} " * moving + f"{action} " for _, action in record.moves)
        replay = Replay(drawing, script, claims_win=True, gap=8)
        data, header = replay.evf(), 12
        for copy in range(FILES // BOARDS):
            elapsed = (replay.elapsed + copy).to_bytes(3)
            (folder / f"{board}-{copy}.evf").write_bytes(data[:header] + elapsed + data[header + 3 :])


def run(name, command, folder):
    environment = os.environ | {"PUZZLE_TUI_HOME": str(folder / "home")}
    words = [sys.executable, "-P", "-m", "tui", "mines", command, "--json", folder]
    began, cpu = time.perf_counter(), sum(os.times()[2:4])
    done = subprocess.run(words, env=environment, capture_output=True, check=True)
    note = f"{sum(os.times()[2:4]) - cpu:.1f} s of CPU"
    seconds = time.perf_counter() - began
    report(f"{name}, {FILES:,} Expert replays", seconds, "s", at_most=30 * FILES / 1000, note=note)
    return [json.loads(line) for line in done.stdout.splitlines()]


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        fill(folder := Path(name))
        for title, new in (("import", FILES), ("import again", 0)):
            report(
                "  new", sum(line["imported"] for line in run(title, "import", folder)), "games", exactly=new
            )
        report("  won", sum(line["won"] for line in run("review", "review", folder)), "games", exactly=FILES)
