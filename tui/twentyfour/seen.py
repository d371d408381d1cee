"""The hands that the player saw lately, and which of them they then looked up in the Solve view."""

from collections import Counter
from collections.abc import Sequence

from engines.twentyfour.rules import NO_REPEAT_WITHIN
from tui.storage.store import Store


class SeenHands:
    """Kept with the preferences, so that it also covers games that wait in the store."""

    def __init__(self, store: Store) -> None:
        self._store = store
        saved = store.preferences("24")
        self._recent: list[list[int]] = saved.get("recent", [])
        self._looked_up: list[list[int]] = saved.get("looked_up", [])

    def is_recent(self, hand: Sequence[int]) -> bool:
        return list(hand) in self._recent

    def was_looked_up(self, hand: Sequence[int]) -> bool:
        return list(hand) in self._looked_up

    def note_dealt(self, hand: Sequence[int]) -> None:
        others = [other for other in self._recent if other != list(hand)]
        self._recent = [*others, list(hand)][-NO_REPEAT_WITHIN:]
        self._store.remember("24", recent=self._recent)

    def note_looked_up(self, cards: Sequence[int]) -> None:
        """A spare card among them hides nothing."""
        typed = Counter(cards)
        self._looked_up = [
            hand for hand in self._recent if self.was_looked_up(hand) or Counter(hand) <= typed
        ]
        self._store.remember("24", looked_up=self._looked_up)
