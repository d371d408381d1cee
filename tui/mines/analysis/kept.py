"""The position that was last typed or brought in, which is kept with the player's settings."""

from contextlib import suppress

from engines.errors import InputError
from engines.mines.sketch import Sketch
from tui.mines.formats.position import read_position, write_position
from tui.storage.store import Store

SECTION = "analysis"


def keep(store: Store, sketch: Sketch) -> None:
    store.remember(SECTION, position=write_position(sketch.position(), sketch.flags))


def kept(store: Store) -> Sketch | None:
    with suppress(InputError):
        return Sketch(*read_position(store.preferences(SECTION).get("position", "").encode()))
    return None
