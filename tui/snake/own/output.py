"""The end of what a player's agent has printed."""

from tui.formats.text import printable

KEPT_BYTES = 2**15


class Output:
    def __init__(self) -> None:
        self._tail = b""

    def add(self, chunk: bytes) -> None:
        self._tail = (self._tail + chunk)[-KEPT_BYTES:]

    def lines(self, most: int = KEPT_BYTES) -> list[str]:
        """The last ones, safe to show."""
        last = self._tail.splitlines()[-most:]
        return [printable(line.decode(errors="replace").expandtabs(4)) for line in last]
