"""Say of an impossible position which numbers are at fault."""

from collections.abc import Iterator
from contextlib import contextmanager

from engines.errors import InputError
from engines.mines.position import ImpossiblePositionError, Position
from tui.locale import tr
from tui.mines.commands.naming import listed


@contextmanager
def naming_clashes(position: Position) -> Iterator[None]:
    try:
        yield
    except ImpossiblePositionError:
        from engines.mines.clashes import clash

        if not ((found := clash(position)) and found.numbers):
            raise
        cells = listed(found.numbers, position.width)
        if len(found.numbers) == 1:
            cause = tr(
                "this position is impossible: too few covered cells touch the number at {cells}", cells=cells
            )
        else:
            cause = tr("this position is impossible: the numbers at {cells} can't all be right", cells=cells)
        raise InputError(cause) from None
