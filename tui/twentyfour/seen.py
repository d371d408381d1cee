"""The hands that the player saw lately, and which of them they then looked up in the Solve view."""

from collections import Counter
from collections.abc import Callable, Sequence

from engines.record import Record
from engines.twentyfour.dealing.dealer import NO_REPEAT_WITHIN
from engines.twentyfour.rules import TwentyFour
from tui.play.live import LiveGame
from tui.play.shown import Event, Moved, Phase, PhaseChanged
from tui.storage.store import Store

SEED_TRIES = 10
Sighting = list[int]
"""The seed of a game, and then a hand that it showed."""


class SeenHands:
    """Kept with the preferences, so that it also covers games that wait in the store."""

    def __init__(self, store: Store) -> None:
        self._store = store
        saved = store.preferences("24")
        self._shown: list[Sighting] = saved.get("shown", [])
        self._peeked: list[Sighting] = saved.get("peeked", [])

    def follow(self, live: LiveGame[TwentyFour]) -> None:
        """Note each hand that the game shows. Playing on at one that was looked up is being helped."""

        def hear(event: Event) -> None:
            if isinstance(event, Moved | PhaseChanged) and live.phase is Phase.PLAYING:
                self.note_dealt(live.state.numbers, live.record.seed)
                if self.was_looked_up(live.state.numbers, live.record.seed):
                    live.mark_assisted()

        live.subscribe(hear)

    def unseen(self, new_record: Callable[[], Record]) -> Record:
        """A seed alone decides its hands, so a recent hand is avoided by passing over its seed."""
        for _ in range(SEED_TRIES):
            record = new_record()
            if not self.is_recent(TwentyFour(record).numbers):
                break
        return record

    def is_recent(self, hand: Sequence[int]) -> bool:
        return any(cards == list(hand) for _, *cards in self._shown)

    def was_looked_up(self, hand: Sequence[int], seed: int) -> bool:
        """After that game had shown it. The same cards, typed before they were dealt, are no help."""
        return [seed, *hand] in self._peeked

    def note_dealt(self, hand: Sequence[int], seed: int) -> None:
        sighting = [seed, *hand]
        self._shown = [*(other for other in self._shown if other != sighting), sighting][-NO_REPEAT_WITHIN:]
        self._store.remember("24", shown=self._shown)

    def note_looked_up(self, cards: Sequence[int]) -> None:
        """A spare card among them hides nothing."""
        typed = Counter(cards)
        self._peeked = [seen for seen in self._shown if seen in self._peeked or Counter(seen[1:]) <= typed]
        self._store.remember("24", peeked=self._peeked)
