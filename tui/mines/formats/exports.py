"""The files that a finished game can be written as."""

from collections.abc import Callable

from engines.errors import InputError
from engines.mines.game import GAME
from engines.record import Record
from tui.locale import tr
from tui.mines.formats.evf import write_evf
from tui.mines.formats.mbf import Board, write_mbf


def _write_board(record: Record, finished_at: float) -> bytes:
    if not record.deal:
        raise InputError(tr("no cell was opened in that game, so it has no board"))
    settings = GAME.settings_of(record)
    return write_mbf(Board(settings.width, settings.height, record.deal["mines"]))


EXPORTS: dict[str, Callable[[Record, float], bytes]] = {"evf": write_evf, "mbf": _write_board}
