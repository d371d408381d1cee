"""Game time. Textual's timers skip late ticks, so they can't be counted."""

from time import monotonic


class Stopwatch:
    def __init__(self, elapsed: int = 0, rate: float = 1) -> None:
        self.rate = rate
        self._banked = elapsed
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def elapsed(self) -> int:
        """In milliseconds."""
        return self._banked + (
            0 if self._since is None else int((monotonic() - self._since) * 1000 * self.rate)
        )

    def start(self) -> None:
        if not self.running:
            self._since = monotonic()

    def stop(self) -> None:
        self._banked, self._since = self.elapsed, None
