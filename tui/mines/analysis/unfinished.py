"""Which of the player's unfinished games a sketch is of, however it came to the analysis board."""

from collections.abc import Iterator

from engines.mines.game import GAME
from engines.mines.position import Position
from engines.mines.rules import Minefield
from engines.mines.sketch import Sketch
from engines.record import Record
from tui.play.live import LiveGame
from tui.play.terms import terms_for
from tui.storage import queries
from tui.storage.store import Store


class UnfinishedGames:
    """The game in the tab and those that are set aside, as far as they have had no help yet."""

    def __init__(self, live: LiveGame[Minefield], store: Store) -> None:
        self._live, self._store = live, store
        self._positions: dict[tuple[int, int], list[Position]] = {}

    def include(self, sketch: Sketch) -> bool:
        size = (sketch.width, sketch.height)
        if size not in self._positions:
            self._positions[size] = [game.state.position() for game in self._unaided(*size)]
        return any(map(sketch.is_of, self._positions[size]))

    def mark_assisted(self, sketch: Sketch) -> None:
        """One whose terms allow no help stays as it is."""
        for game in self._unaided(sketch.width, sketch.height):
            if game.can_help and sketch.is_of(game.state.position()):
                game.mark_assisted()
        self._positions.clear()

    def _unaided(self, width: int, height: int) -> Iterator[LiveGame[Minefield]]:
        live, store = self._live, self._store
        if not (live.state.over or live.record.assisted):
            yield live
        for saved in store.ask(lambda db: queries.unfinished(db, -1)) or []:
            if saved.game != GAME.name or (saved.settings["width"], saved.settings["height"]) != (
                width,
                height,
            ):
                continue
            record = store.load(saved.id)
            if isinstance(record, Record) and record.identity != live.record.identity:
                if not record.assisted:
                    yield LiveGame(GAME, record, terms_for(record), store)
                store.release(record)
