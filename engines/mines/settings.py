"""What a player chooses before a game of Minesweeper."""

from dataclasses import dataclass, replace

from engines.errors import RefusedError
from engines.mines.problems import Problem

MAX_SIDE = 255
PRESETS = {
    "beginner": (9, 9, 10),
    "8x8/10": (8, 8, 10),  # named as a custom size is, so that it has the records of that size
    "standard": (15, 15, 35),
    "intermediate": (16, 16, 40),
    "expert": (30, 16, 99),
    "evil": (30, 20, 130),
}
"""Width, height and mines."""
RACED = ("beginner", "standard", "intermediate", "expert", "evil")
"""The presets that are a race's courses."""
LEVELS = ("easy", "medium", "hard", "fiendish")
"""How hard a no-guess board is, in rising order. `dealing.grading` defines them."""


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise RefusedError(Problem.BOARD_SIZE, width=width, height=height, most=MAX_SIDE)


@dataclass(frozen=True)
class Settings:
    width: int = 15
    height: int = 15
    mines: int = 35
    no_guess: bool = True
    """Logic alone wins from the start."""
    start: int | None = None
    """The marked starting cell of a seeded, daily or imported board; None lets the first click decide."""
    level: str | None = None
    """One of LEVELS, for a no-guess board that is dealt to order."""
    strict: bool = False
    """Opening a cell that isn't proven safe, while another is, loses."""

    def __post_init__(self) -> None:
        check_size(self.width, self.height)
        size, cells = {"width": self.width, "height": self.height}, self.width * self.height
        if not 0 <= self.mines < cells:
            raise RefusedError(Problem.MINE_COUNT, **size, mines=self.mines, most=cells - 1)
        if self.start is not None and not 0 <= self.start < cells:
            raise RefusedError(Problem.START_OUTSIDE, **size)
        if self.level not in (None, *LEVELS):
            raise RefusedError(Problem.UNKNOWN_LEVEL, level=self.level, levels=", ".join(LEVELS))
        if self.level and not self.no_guess:
            raise RefusedError(Problem.CLASSIC_LEVEL)

    @property
    def center(self) -> int:
        return self.height // 2 * self.width + self.width // 2

    @property
    def preset(self) -> str | None:
        board = (self.width, self.height, self.mines)
        return next((name for name, preset in PRESETS.items() if preset == board), None)

    @property
    def kind(self) -> str:
        """A level, `no-guess` or `classic`."""
        return self.level or ("no-guess" if self.no_guess else "classic")

    def of_kind(self, kind: str) -> "Settings":
        return replace(self, no_guess=kind != "classic", level=kind if kind in LEVELS else None)

    @property
    def mode(self) -> str:
        """Such as `expert no-guess`, `expert hard` or `20x12/40 classic`."""
        board = self.preset or f"{self.width}x{self.height}/{self.mines}"
        return f"{board} {self.kind}"
