"""Regenerate the README's pictures by playing the real app: `.venv/bin/python docs/pictures/make.py`.

It needs rsvg-convert and DejaVu Sans Mono (Debian: librsvg2-bin and fonts-dejavu-core).
"""

import asyncio
import os
import subprocess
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
    # Set in a font that is at hand, at the size that makes its glyphs as wide as the export's cells.
    picture = picture.replace("Fira Code", "DejaVu Sans Mono").replace(
        "font-size: 20px", "font-size: 20.26px"
    )
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ')
    subprocess.run(["rsvg-convert", "--output", HERE / f"{name}.png"], input=picture.encode(), check=True)


async def main():
    board = Record("mines", asdict(Mines(30, 16, 99, start=8 * 30 + 15)), 11)
    async with playing(tab="mines", record=board) as player:
        await player.press("g")
        await player.until(lambda: player.pane.state.clicks > 110)
        await player.press("i")
        await player.until("Show move")
        await player.press("i")
        await save(player, "mines")

    async with playing(tab="24") as player:
        await player.press("2", "tab", "5", "tab", "8", "tab", "Q")
        await player.until("solutions,")
        await save(player, "twentyfour")

    course, pilot = Record("snake", asdict(Snake()), 3), {"pilots": ["planner"], "speed": 1000}
    async with playing(tab="snake", record=course, options=pilot) as player:
        await player.until(lambda: player.pane.state.length > 110)
        await player.press("-", "-", "-", "-", "-")
        await player.until(lambda: len(player.pane.board.route) > 14)
        await player.press("p")
        await save(player, "snake")


os.environ["COLORTERM"] = "truecolor"
asyncio.run(main())
