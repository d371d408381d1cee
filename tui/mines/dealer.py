"""Opening a cell, which on a board that is yet to be dealt can take a while, or fail."""

from dataclasses import asdict, replace
from functools import partial

from textual.worker import Worker

from engines.errors import RefusedError
from engines.mines.rules import Minefield, deal, deal_or_refuse, open_action
from engines.mines.settings import Settings
from engines.record import new_identity
from tui.locale import tr
from tui.mines.coach import Coach
from tui.mines.level import MOST_CELLS_AT_ONCE
from tui.widgets.game_pane import GamePane


def deals_at_once(settings: Settings) -> bool:
    """Whether that is sure to take less time than asking the worker."""
    cells = settings.width * settings.height
    if settings.level:
        return settings.preset is not None and settings.level in ("easy", "medium")
    return cells <= MOST_CELLS_AT_ONCE and (not settings.no_guess or settings.mines <= 0.22 * cells)


class Dealer:
    """Its work is the pane's own, and so ends when the pane cancels its workers."""

    def __init__(self, pane: GamePane[Minefield, list[int]], coach: Coach) -> None:
        self._pane, self._coach = pane, coach
        self._work: Worker[None] | None = None

    @property
    def busy(self) -> bool:
        return self._work is not None and not (self._work.is_cancelled or self._work.is_finished)

    def open(self, cell: int) -> None:
        pane = self._pane
        record, settings, start = pane.record, pane.state.settings, pane.state.start
        board = (settings, record.seed, cell if start is None else start)
        if not record.deal and deals_at_once(settings):
            record.deal = deal(*board) or {}
        if record.deal:
            pane.play(open_action(cell))
        else:
            self._work = pane.run_worker(partial(self._deal_slowly, cell, *board))

    def change(self, settings: Settings) -> None:
        """Before the first move. The seed stays, and so do a board that is already dealt and its flags."""
        self._pane.open(replace(self._pane.record, settings=asdict(settings), identity=new_identity()))

    async def _deal_slowly(self, cell: int, settings: Settings, seed: int, start: int) -> None:
        pane, coach = self._pane, self._coach

        def play_instead(kind: str | None) -> None:
            if kind:
                self.change(settings.of_kind(kind))
                self.open(cell)

        try:
            dealt = await pane.services.ask(
                lambda: coach.wait(tr("Dealing…")), deal_or_refuse, settings, seed, start
            )
        except RefusedError as error:
            from tui.mines.setup import Refusal

            pane.app.push_screen(Refusal(settings, error), play_instead)
            return
        finally:
            coach.dismiss()
        self._work = None
        if pane.can_move:
            pane.record.deal = dealt
            self.open(cell)
