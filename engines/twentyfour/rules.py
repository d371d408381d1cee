"""A game of 24: one hand, a daily set of five, or a sprint against the clock.

The moves are `0+1` (the cards in two places, merged into the second place), `undo`, `redo`, `hint`,
`say 8/(3-8/3)`, `claim` (that there is no solution), `skip` and `time` (the sprint's clock has run out).
A move that the position doesn't allow changes nothing.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from engines.chance import Chance
from engines.record import Move, Record, Result
from engines.twentyfour.arithmetic import ZERO, Step
from engines.twentyfour.deal import HAND, deal_hand, numbers_of, rank_of, worth
from engines.twentyfour.expression import Expression, applied, card
from engines.twentyfour.hints import best_route
from engines.twentyfour.judge import Verdict, judge
from engines.twentyfour.reader import LETTERS
from engines.twentyfour.search import Cards
from engines.twentyfour.settings import Settings
from engines.twentyfour.solver import solvable

SPRINT_MS, SOLVE_BONUS_MS, SKIP_PENALTY_MS = 120_000, 5_000, 10_000
SPRINT_GRACE_MS = 5_000
"""A sprint that took longer than its clock by more than this was paused to think, and doesn't rank."""
SPRINT_LEVELS = ("easy",) * 4 + ("medium",) * 6 + ("hard",)
"""The last level goes on for as long as the sprint does."""
DAILY_LEVELS = ("easy", "easy", "medium", "medium", "hard")
NO_REPEAT_WITHIN = 40
DEEPEST_HINT = 3

Position = tuple[Expression | None, ...]
"""What lies in each of the four places."""


class Outcome(Enum):
    SOLVED = auto()
    CLAIMED = auto()
    """Rightly said to have no solution."""
    MISCLAIMED = auto()
    SKIPPED = auto()
    TIMED_OUT = auto()


@dataclass(frozen=True)
class Played:
    cards: list[int]
    outcome: Outcome
    answer: Expression | None

    @property
    def won(self) -> bool:
        return self.outcome in (Outcome.SOLVED, Outcome.CLAIMED)


class Hint(NamedTuple):
    depth: int
    """1 says whether the target is in reach, 2 gives a nudge, and 3 the next step."""
    route: list[Step] | None
    undos: int | None
    """How far back the target was last in reach; None if it never was."""


class TwentyFour:
    def __init__(self, record: Record) -> None:
        self.settings = Settings(**record.settings)
        self.played: list[Played] = []
        self.over = False
        self.deadline = SPRINT_MS if self.settings.mode == "sprint" else None
        self._seed = record.seed
        self._hint_depth = self._ended_at = 0
        self._dealt = record.deal.setdefault("cards", [])
        self._next_hand()

    @property
    def position(self) -> Position:
        return self._past[-1]

    @property
    def numbers(self) -> Cards:
        return numbers_of(self.cards, self.settings.deck)

    @property
    def steps(self) -> list[Step]:
        """The merges that led here."""
        return [step for piece in self.position if piece for step in piece.steps()]

    def allows(self, action: str) -> bool:
        if self.over:
            return False
        if merge := re.fullmatch(r"([0-3])([-+*/])([0-3])", action):
            left, right = self.position[int(merge[1])], self.position[int(merge[3])]
            if left is None or right is None or left is right:
                return False
            return merge[2] != "/" or right.value != ZERO
        return action.startswith("say ") or {
            "undo": len(self._past) > 1,
            "redo": bool(self._future),
            "claim": self.level == "real",
            "time": self.deadline is not None,
        }.get(action, action in ("hint", "skip"))

    def apply(self, move: Move) -> Played | None:
        """Make the move, and return the hand that it finished, if any."""
        action = move.action
        if not self.allows(action):
            return None
        self._ended_at = move.at
        if self.deadline is not None and (action == "time" or move.at >= self.deadline):
            return self._finish(Outcome.TIMED_OUT, self.deadline)
        if action == "skip":
            return self._finish(Outcome.SKIPPED, move.at)
        if action == "claim":
            wrong = solvable(self.numbers, self.settings.target)
            return self._finish(Outcome.MISCLAIMED if wrong else Outcome.CLAIMED, move.at)
        if action.startswith("say "):
            verdict = self.judge(action.removeprefix("say "))
            return None if verdict.fault else self._finish(Outcome.SOLVED, move.at, verdict.expression)
        if action == "hint":
            self._hint_depth = min(self._hint_depth + 1, DEEPEST_HINT)
            return None
        self._hint_depth = 0
        if action == "undo":
            self._future.append(self._past.pop())
        elif action == "redo":
            self._past.append(self._future.pop())
        else:
            return self._merge(int(action[0]), action[1], int(action[2]), move.at)
        return None

    def judge(self, answer: str) -> Verdict:
        """A typed answer starts from the dealt cards, whatever has been merged."""
        letters = {letter: worth(rank, self.settings.deck) for letter, rank in LETTERS.items()}
        return judge(answer, self.numbers, self.settings.target, letters)

    def hint(self) -> Hint | None:
        """As much as has been asked for in this position."""
        if not self._hint_depth or self.over:
            return None
        return self._advice(self._hint_depth)

    def next_move(self) -> str:
        """What a player who takes every hint would do."""
        _, route, undos = self._advice(DEEPEST_HINT)
        if not route:
            return "undo" if undos else "claim"
        values = [piece and piece.value for piece in self.position]
        first = values.index(route[0].left)
        values[first] = None
        return f"{first}{route[0].operator}{values.index(route[0].right)}"

    def _advice(self, depth: int) -> Hint:
        for undos, position in enumerate(reversed(self._past)):
            route = best_route([piece.value for piece in position if piece], self.settings.target)
            if route is not None:
                return Hint(depth, None if undos else route, undos)
        return Hint(depth, None, None)

    def result(self, elapsed: int) -> Result:
        solved = sum(hand.won for hand in self.played)
        skipped = sum(hand.outcome is Outcome.SKIPPED for hand in self.played)
        figures: dict[str, int | float] = {"solved": solved, "skipped": skipped}
        if solved:
            figures["seconds_per_hand"] = round(elapsed / solved / 1000, 2)
        if self.settings.mode == "sprint":
            won = self.over and solved > 0
            in_time = elapsed <= self._ended_at + SPRINT_GRACE_MS
            return Result(
                won, self.settings.name, -solved if won and in_time else None, {**figures, "score": solved}
            )
        won = self.over and solved == len(self.played)
        # A claim can be a lucky guess in no time at all, so only solutions set a best.
        ranks = won and all(hand.answer for hand in self.played)
        return Result(won, self.settings.name, elapsed if ranks else None, figures)

    def _merge(self, first: int, operator: str, second: int, at: int) -> Played | None:
        places = list(self.position)
        left, right = places[first], places[second]
        assert left and right
        merged = applied(left, operator, right)
        places[first], places[second] = None, merged
        self._past.append(tuple(places))
        self._future.clear()
        if len(self._past) == HAND and merged.value == (self.settings.target, 1):
            return self._finish(Outcome.SOLVED, at, merged)
        return None

    def _finish(self, outcome: Outcome, at: int, answer: Expression | None = None) -> Played:
        self.played.append(Played(self.cards, outcome, answer))
        if self.deadline is None:
            self.over = len(self.played) == (len(DAILY_LEVELS) if self.settings.mode == "daily" else 1)
        else:
            self.deadline += {Outcome.SOLVED: SOLVE_BONUS_MS, Outcome.SKIPPED: -SKIP_PENALTY_MS}.get(
                outcome, 0
            )
            self.over = at >= self.deadline
        if not self.over:
            self._next_hand()
        return self.played[-1]

    def _next_hand(self) -> None:
        settings, index = self.settings, len(self.played)
        levels = {"sprint": SPRINT_LEVELS, "daily": DAILY_LEVELS}.get(settings.mode, (settings.level,))
        self.level = levels[min(index, len(levels) - 1)]
        if len(self._dealt) <= index * HAND:
            recent = {numbers_of(hand.cards, settings.deck) for hand in self.played[-NO_REPEAT_WITHIN:]}
            self._dealt += deal_hand(settings, self.level, Chance(self._seed, "hand", index), recent)
        self.cards = self._dealt[index * HAND : (index + 1) * HAND]
        self._past: list[Position] = [tuple(card(worth(rank_of(one), settings.deck)) for one in self.cards)]
        self._future: list[Position] = []
        self._hint_depth = 0
