"""One game's daily puzzle: how today's went, the last week and the streak."""

from dataclasses import dataclass

from textual.content import Content
from textual.message import Message

from engines.daily import days_before
from tui.catalog import entry_of
from tui.locale import tr
from tui.records import figures
from tui.storage.queries import WEEK, DailyStanding
from tui.widgets.controls import Readout


class DailyCard(Readout):
    @dataclass
    class Chosen(Message):
        game: str

    def __init__(self, game: str, key: int) -> None:
        super().__init__(id=f"daily-{game}")
        self.game = game
        self.border_title = Content.assemble((f"{key} ", "bold $primary"), f"Daily {figures.title(game)}")

    def show(self, standing: DailyStanding, today: str) -> None:
        week = (_mark(standing, days_before(today, ago)) for ago in reversed(range(WEEK)))
        streak = (f"  streak {standing.streak}", "bold $accent" if standing.streak else "$muted")
        self.text = Content.assemble(self._status(standing, today), "\n", *week, streak)

    def _status(self, standing: DailyStanding, today: str) -> Content:
        if standing.unfinished:
            return Content.styled("Continue", "bold $primary")
        if not (attempt := standing.attempts.get(today)):
            return Content.assemble(
                ("Play", "bold $primary"), (f" {entry_of(self.game).daily_task()}", "$muted")
            )
        scoring = figures.scoring(attempt.game, attempt.mode)
        if today in standing.completed:
            return Content.assemble(("Done", "bold $success"), f" {scoring.headline(attempt.figures)}")
        if attempt.assisted:
            return Content("Assisted")
        return Content(tr(scoring.lost_at, value=scoring.value(attempt.figures)))

    def on_click(self) -> None:
        self.post_message(self.Chosen(self.game))


def _mark(standing: DailyStanding, date: str) -> tuple[str, str]:
    if date in standing.completed:
        return "✓", "$success"
    return ("✗", "$error") if date in standing.attempts else ("·", "$muted")
