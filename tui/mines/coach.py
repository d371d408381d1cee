"""The panel beside the mine board. It asks the solver for hints, odds and reviews, and shows the answers.

Each question runs in the worker and is cancelled by the next move, so no stale answer is ever shown.
The solver's modules are imported on first use, which keeps them out of the app's start.
"""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual import work
from textual.content import Content
from textual.message import Message
from textual.reactive import var

from engines.mines.grid import COVERED
from engines.mines.rules import Minefield
from tui.locale import tr
from tui.mines import tiles
from tui.mines.risk import unproven_percent
from tui.widgets.controls import Readout, note
from tui.widgets.pane import Services

if TYPE_CHECKING:
    from engines.mines.coach.hints import Hint
    from engines.mines.odds import Odds

AUTOPLAY_PAUSE = 0.15
"""Seconds that each move of autoplay stays on screen."""


class Coach(Readout):
    status: var[Content] = var(Content(), init=False)
    """What to say when there is no advice."""
    advice: var[Content | None] = var(None, init=False)
    odds_on = var(False, init=False)
    autoplay = var(False, init=False)
    marks: var[Mapping[int, tiles.Look | str]] = var[Mapping[int, tiles.Look | str]](dict, init=False)
    odds: "var[Odds | None]" = var(None, init=False)
    """What its owner should show on the board."""

    @dataclass
    class MovesAdvised(Message):
        hint: "Hint"
        clicks: int
        """Which position the hint is for."""

    @dataclass
    class Pointed(Message):
        """This cell should be in view."""

        cell: int
        with_cursor: bool

    class OddsArrived(Message):
        pass

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.services = services
        self.field: Minefield
        self.near = 0
        """The cell that the player is looking at."""
        self.odds_are_fresh = False
        self._nudged: Hint | None = None

    def watch_status(self) -> None:
        self.text = self.advice or self.status

    watch_advice = watch_status

    def dismiss(self) -> None:
        self.workers.cancel_group(self, "hint")
        self._nudged, self.advice, self.marks = None, None, {}

    def show(self, field: Minefield) -> None:
        self.field, self.odds = field, None
        self.board_changed()

    def board_changed(self, *, opened: bool = True) -> None:
        """Flags are no evidence, so the odds change only when something was `opened`."""
        self.dismiss()
        if opened:
            self.watch_odds_on()
        self.watch_autoplay()

    # Hints.

    async def _hint(self) -> "Hint":
        from engines.mines.coach.hints import hint

        field = self.field
        return await self.services.ask(
            self._think, hint, field.position(), frozenset(field.flags), field.start, self.near
        )

    def _think(self) -> None:
        self.advice = note(tr("Thinking…"), tr("Esc stops."))

    @work(group="hint", exclusive=True)
    async def give_hint(self) -> None:
        """First where to look; then, asked again, the move and its reason."""
        from tui.mines.wording import hint_nudge

        if self._nudged:
            self.explain(self._nudged)
            self.post_message(self.Pointed(self._nudged.cells[0], with_cursor=True))
            return
        hint = self._nudged = await self._hint()
        self.marks = {cell: "nearby" for cell in hint.area if self.field.shown[cell]}
        self.post_message(self.Pointed(hint.cells[0], with_cursor=False))
        self.advice = note(
            tr("Hint"), hint_nudge(hint), Content.styled(tr("i again shows the move."), "$muted")
        )

    def explain(self, hint: "Hint", *, played: bool = False) -> None:
        from engines.mines.coach.hints import Rule
        from tui.mines.wording import hint_sentence

        marks: dict[int, tiles.Look | str] = dict.fromkeys(hint.numbers, "accent")
        if played:
            marks |= dict.fromkeys(hint.cells, "nearby")
        else:
            marks |= dict.fromkeys(hint.open, tiles.TO_GUESS if hint.rule is Rule.GUESS else tiles.TO_OPEN)
            marks |= dict.fromkeys(hint.flag, tiles.TO_FLAG)
            marks |= dict.fromkeys(hint.unflag, tiles.MISTAKEN)
        self.marks = marks
        self.advice = note(tr("Solver") if played else tr("Hint"), hint_sentence(hint))

    @work(group="hint", exclusive=True)
    async def play_a_move(self, pause: float = 0) -> None:
        await asyncio.sleep(pause)
        while self.services.congested():
            await asyncio.sleep(AUTOPLAY_PAUSE)
        self.post_message(self.MovesAdvised(await self._hint(), self.field.clicks))

    def watch_autoplay(self) -> None:
        if self.autoplay and not self.field.over:
            self.play_a_move(AUTOPLAY_PAUSE)
        else:
            self.workers.cancel_group(self, "hint")

    # Odds.

    def watch_odds_on(self) -> None:
        self.odds_are_fresh = False
        if self.odds_on and not self.field.over:
            self._find_odds()
        else:
            self.workers.cancel_group(self, "odds")
            self.odds = None

    @work(group="odds", exclusive=True)
    async def _find_odds(self) -> None:
        from engines.mines.odds import analyze

        def drop_old_odds() -> None:
            self.odds = None

        self.odds = await self.services.ask(drop_old_odds, analyze, self.field.position())
        self.odds_are_fresh = True
        self.post_message(self.OddsArrived())

    def describe(self, cell: int) -> str:
        """The cell's column and row and, with the odds on, its risk."""
        y, x = divmod(cell, self.field.width)
        odds = self.odds
        if not self.odds_on or self.field.shown[cell] < COVERED or self.field.over:
            return f"{x},{y}"
        risk = odds.probabilities[cell] if odds and self.odds_are_fresh else None
        if odds is None or risk is None:
            return f"{x},{y} …"
        if cell in odds.safe or cell in odds.mined:
            return tr("{x},{y} mine", x=x, y=y) if risk else tr("{x},{y} safe", x=x, y=y)
        return f"{x},{y} {'' if odds.exact else '≈'}{unproven_percent(risk, 2)}"
