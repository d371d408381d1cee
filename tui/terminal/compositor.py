"""Render only the widgets that a frame changes, and no frame before the first whole one.

Textual renders every widget whose container the change touches, and all that lie behind them: a dozen
for one step of the snake.
"""

from collections.abc import Iterable

from textual._compositor import Compositor
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from typing_extensions import override


class LeanCompositor(Compositor):
    @override
    def _get_renders(self, crop: Region | None = None) -> Iterable[tuple[Region, Region, list[Strip]]]:
        """From the front back, as far as the first widget that covers the whole change."""
        crop = crop and crop.grow((0, 1, 0, 0))  # Textual also writes what begins just where a change ends
        for widget, (region, clip) in self.visible_widgets.items():
            seen = region.intersection(clip)
            if seen and (crop is None or seen.overlaps(crop)):
                yield region, clip, widget.render_lines(seen.translate(-region.offset))
                if crop and seen.contains_region(crop):
                    return


class LeanScreen(Screen[None]):
    """Textual paints six times while a screen's first layout settles. This one waits for `raise_curtain`."""

    def __init__(self) -> None:
        super().__init__()
        self._compositor = LeanCompositor()
        self._behind_curtain = True

    def raise_curtain(self) -> None:
        self._behind_curtain = False
        self._compositor._dirty_regions.add(self._compositor.size.region)
        self.call_later(self._compositor_refresh)

    @override
    def _compositor_refresh(self) -> None:
        if self._behind_curtain:
            self._dirty_widgets.clear()
        else:
            super()._compositor_refresh()
