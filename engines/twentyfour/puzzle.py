"""One hand, as a question: these numbers, this target, these rules."""

from typing import NamedTuple

from engines.twentyfour.rulebook import Rulebook


class Puzzle(NamedTuple):
    numbers: tuple[int, ...]
    """In the order in which they lie."""
    target: int = 24
    rules: Rulebook = Rulebook.STANDARD

    @property
    def text(self) -> str:
        """As it is stored, such as `standard 24 3 8 3 8`."""
        return " ".join(map(str, (self.rules, self.target, *self.numbers)))

    @property
    def key(self) -> str:
        """The same however the numbers lie."""
        return self._replace(numbers=tuple(sorted(self.numbers))).text

    @classmethod
    def from_text(cls, text: str) -> "Puzzle":
        rules, target, *numbers = text.split()
        return cls(tuple(map(int, numbers)), int(target), Rulebook(rules))
