"""Temporary: weights under trial."""

from mypy_extensions import i64


class Tune:
    def __init__(self) -> None:
        self.end_work: i64 = 3_000_000
        self.end_layouts = 2000.0
        self.value = 0.0
        self.done = False
        self.spent: i64 = 0
        self.excuse = 0.9
        self.second = 0.2
        self.stuck = 1.0
        self.one = 0.0
        self.decay = 0.4
        self.slope = 1.0
        self.within = 0.85
        self.interiors: i64 = 12


T = Tune()
