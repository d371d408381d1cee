"""A game on its way to disk: a private copy of its record, and what of that is not yet written."""

import time
from dataclasses import dataclass, replace

from engines.record import Moves, Record, Result


@dataclass(frozen=True)
class Place:
    """A game's row, and the stamp that the row bore when this copy of the app last saw it."""

    id: int
    stamp: bytes


@dataclass
class Draft:
    record: Record
    """The copy. The game goes on changing the original while the writer reads this."""
    place: Place | None = None
    moves_written: int = 0
    deal_written: bool = False
    played_at: float = 0
    retry_at: float = 0
    result: Result | None = None

    @classmethod
    def of(cls, record: Record, place: Place | None = None) -> "Draft":
        """The draft of a new game, or of one just read from `place`."""
        draft = cls(Record(record.game, {}, record.seed), place)
        draft.follow(record)
        if place:
            draft.moves_written, draft.deal_written = len(record.moves), True
        return draft

    def follow(self, live: Record) -> bool:
        """Catch up with the game, and say whether anything had changed."""
        changed = self._follow_moves(live.moves)
        mine = self.record
        settings, deal = mine.settings, mine.deal
        if (settings, deal) != (live.settings, live.deal):
            settings, deal = dict(live.settings), {name: list(part) for name, part in live.deal.items()}
            self.deal_written = False
        self.record = replace(live, settings=settings, deal=deal, moves=mine.moves)
        self.played_at = time.time()
        return changed or self.record != mine

    def _follow_moves(self, live: Moves) -> bool:
        mine = self.record.moves
        if mine == live:
            return False
        while len(mine) > len(live) or (mine and mine[-1] != live[len(mine) - 1]):
            mine.pop()
        self.moves_written = min(self.moves_written, len(mine))
        for move in live.since(len(mine)):
            mine.append(move)
        if mine != live:  # An undone move was made again, at the same instant, after different ones.
            self.record.moves, self.moves_written = Moves(live), 0
        return True
