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
from tui.storage.standing import Unavailable
from tui.storage.store import Store


class UnfinishedGames:
    """The game in the tab and those set aside or open elsewhere, as far as they have had no help yet."""

    def __init__(self, live: LiveGame[Minefield], store: Store) -> None:
        self._live, self._store = live, store
        self._positions: dict[tuple[int, int], list[Position]] = {}

    def include(self, sketch: Sketch) -> bool:
        size = (sketch.width, sketch.height)
        if size not in self._positions:
            self._positions[size] = [game.state.position() for game, _ in self._unaided(*size)]
        return any(map(sketch.is_of, self._positions[size]))

    def mark_assisted(self, sketch: Sketch) -> bool:
        """False if one of them can't be: it is open in another window, or its terms allow no help."""
        marked = True
        for game, is_ours in self._unaided(sketch.width, sketch.height):
            if not sketch.is_of(game.state.position()):
                continue
            if is_ours and game.can_help:
                game.mark_assisted()
            else:
                marked = False
        self._positions.clear()
        return marked

    def _unaided(self, width: int, height: int) -> Iterator[tuple[LiveGame[Minefield], bool]]:
        """Each with whether this window may change it."""
        live, store = self._live, self._store
        if not (live.state.over or live.record.assisted):
            yield live, True
        for saved in store.ask(lambda db: queries.unfinished(db, -1)) or []:
            size = saved.settings.get("width"), saved.settings.get("height")
            if saved.game != GAME.name or size != (width, height):
                continue
            record = store.load(saved.id)
            is_ours = record is not Unavailable.ELSEWHERE
            if not is_ours:
                record = store.peek(saved.id)
            if isinstance(record, Record) and record.identity != live.record.identity:
                if not record.assisted:
                    yield LiveGame(GAME, record, terms_for(record), store), is_ours
                if is_ours:
                    store.release(record)
