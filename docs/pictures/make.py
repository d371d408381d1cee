"""Regenerate the README's pictures by playing the real app: `.venv/bin/python docs/pictures/make.py`."""

import asyncio
import re
import sys
from dataclasses import asdict
from pathlib import Path

from engines.mines.settings import Settings as Mines
from engines.record import Record
from engines.snake.settings import Settings as Snake

HERE = Path(__file__).parent
sys.path.append(str(HERE.parents[1] / "tests"))

from support.pilot import playing  # noqa: E402


async def save(player, name):
    await asyncio.sleep(0.5)
    picture = player.app.export_screenshot(title="puzzle-tui", simplify=True)
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)  # nothing to fetch from elsewhere
    (HERE / f"{name}.svg").write_text(
        picture.replace("Fira Code", "DejaVu Sans Mono, Menlo, Consolas"), "utf-8"
    )


async def main():
    board = Record("mines", asdict(Mines(30, 16, 99, start=8 * 30 + 15)), 11)
    async with playing(tab="mines", record=board) as player:
        await player.press("g")
        await player.until(lambda: player.pane.state.clicks > 110)
        await player.press("i")
        await player.until("i again")
        await player.press("i")
        await save(player, "mines")

    async with playing(tab="24") as player:
        await player.press("2", "tab", "4", "tab", "8", "tab", "1", "0")
        await player.until("11 solutions")
        await save(player, "twentyfour")

    course, pilot = Record("snake", asdict(Snake()), 3), {"pilot": "planner", "speed": 1000}
    async with playing(tab="snake", record=course, options=pilot) as player:
        await player.until(lambda: player.pane.state.length > 110)
        await player.press("-", "-", "-", "-", "-")
        await player.until(lambda: len(player.pane.board.route) > 14)
        await player.press("p")
        await save(player, "snake")


asyncio.run(main())
