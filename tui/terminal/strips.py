"""Keep Textual's drawn lines from filling memory.

Each `Strip` is born with seven caches, which take a kilobyte and which few strips ever use.
"""

from collections.abc import Iterable
from typing import Any

from rich.segment import Segment
from textual.cache import FIFOCache
from textual.strip import Strip
from textual.widget import Widget

CACHES = frozenset(name for name in Strip.__slots__ if isinstance(getattr(Strip([]), name, None), FIFOCache))
UNSET = tuple(name for name in Strip.__slots__ if getattr(Strip([]), name, 0) is None)
CACHE_SIZE = 4


def _init(strip: Strip, segments: Iterable[Segment], cell_length: int | None = None) -> None:
    for name in UNSET:
        setattr(strip, name, None)
    strip._segments, strip._cell_length = list(segments), cell_length


def _first_use(strip: Strip, name: str) -> FIFOCache[Any, Any]:
    if name not in CACHES:
        raise AttributeError(name)
    cache: FIFOCache[Any, Any] = FIFOCache(CACHE_SIZE)
    setattr(strip, name, cache)
    return cache


def make_caches_lazy() -> None:
    Strip.__init__ = _init  # type: ignore[assignment]
    Strip.__getattr__ = _first_use  # type: ignore[attr-defined]


def forget_lines(hidden: Widget) -> None:
    """Free what was drawn of a widget and all within it, for another to use."""
    for widget in hidden.walk_children(Widget, with_self=True):
        widget._set_dirty()
        widget._render_cache = widget._render_cache._replace(lines=[])
