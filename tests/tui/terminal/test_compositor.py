from random import Random

from rich.color import ColorSystem
from support.pilot import playing
from textual._compositor import Compositor
from textual.geometry import Region

from tui.terminal.compositor import LeanCompositor
from tui.terminal.mirror import Mirror


async def test_any_change_is_written_just_as_textual_would_write_it(monkeypatch):
    chance = Random(1)
    async with playing(tab="snake") as player:
        player.app.notify("over the board and its panel")
        await player.until("over the board")
        compositor = player.app.screen._compositor
        assert isinstance(compositor, LeanCompositor)
        changes = [
            {
                Region(chance.randrange(74), chance.randrange(22), chance.randint(1, 6), 2)
                for _ in range(count)
            }
            for count in (1, 2, 3) * 40
        ]

        def frames():
            for regions in changes:
                compositor._dirty_regions = set(regions)
                yield Mirror().frame(compositor.render_partial_update(), ColorSystem.EIGHT_BIT)

        lean = list(frames())
        monkeypatch.setattr(LeanCompositor, "_get_renders", Compositor._get_renders)
        assert lean == list(frames())
