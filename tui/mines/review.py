"""The review of a replay: its verdict, and the mistakes to jump between."""

from dataclasses import dataclass

from textual import work
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList

from engines.mines.coach.review import Kind, Mistake, Review, review
from engines.record import Record
from tui.locale import later, tr
from tui.mines import tiles
from tui.mines.wording import mistake_sentence, verdict_sentence
from tui.widgets.controls import note
from tui.widgets.pane import Services

NAMES = {
    Kind.NEEDLESS_GUESS: later("Move {number}: guess"),
    Kind.RISKY_GUESS: later("Move {number}: risky"),
    Kind.WRONG_FLAG: later("Move {number}: flag"),
}
TITLES = {
    Kind.NEEDLESS_GUESS: later("Needless guess"),
    Kind.RISKY_GUESS: later("Risky guess"),
    Kind.WRONG_FLAG: later("Wrong flag"),
}


class Mistakes(OptionList, can_focus=False):
    class Found(Message):
        pass

    @dataclass
    class Chosen(Message):
        move: int

    def __init__(self, record: Record, services: Services) -> None:
        super().__init__(compact=True)
        self.record, self.services = record, services
        self.review: Review | None = None

    def on_mount(self) -> None:
        self._judge()

    @work
    async def _judge(self) -> None:
        self.review = await self.services.ask(None, review, self.record)
        self.add_options(tr(NAMES[each.kind], number=each.move + 1) for each in self.review.mistakes)
        self.post_message(self.Found())

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        return self.review.mistakes if self.review else ()

    def before(self, move: int) -> tuple[Content, dict[int, tiles.Look | str]]:
        """What to say, and which cells to mark, while the board waits for that move."""
        self.highlighted = next(
            (place for place, each in enumerate(self.mistakes) if each.move == move), None
        )
        if self.review is None:
            return note(tr("Review"), tr("Thinking…")), {}
        if self.highlighted is None:
            return note(tr("Review"), verdict_sentence(self.review)), {}
        mistake = self.mistakes[self.highlighted]
        marks: dict[int, tiles.Look | str] = {mistake.cell: tiles.MISTAKEN}
        if mistake.better is not None:
            marks[mistake.better] = "accent"
        return note(tr(TITLES[mistake.kind]), mistake_sentence(mistake), tone="warning"), marks

    def choose_after(self, move: int) -> None:
        if self.mistakes:
            later = (each for each in self.mistakes if each.move > move)
            self.post_message(self.Chosen(next(later, self.mistakes[0]).move))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.post_message(self.Chosen(self.mistakes[event.option_index].move))
