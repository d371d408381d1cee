"""The Solve view: a field for each card, and a panel that follows what is typed."""

from dataclasses import dataclass

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from engines.errors import InputError
from engines.twentyfour.dealing.cards import HAND
from engines.twentyfour.reading.reader import card_words, read_cards, read_hand, read_target
from engines.twentyfour.settings import FEWEST_CARDS, MOST_CARDS
from tui.locale import later, tr
from tui.twentyfour import notes
from tui.twentyfour.faces import size_within
from tui.twentyfour.fields import CardField, Field
from tui.twentyfour.panel import Panel
from tui.twentyfour.wording import sentence
from tui.widgets.controls import Readout, Tool
from tui.widgets.pane import Services

FIELD_KEYS = {"tab": 1, "enter": 1, "shift+tab": -1}
CARD_KEYS = {"right": 1, "left": -1}
ROWS_BESIDE_CARDS = 10


class SolveView(Widget):
    BINDINGS = [
        Binding("n", "deal", later("Deal")),
        Binding("x,escape", "clear", later("Clear")),
        Binding("plus", "resize_hand(1)", later("Card")),
    ]

    @dataclass
    class HandEntered(Message):
        words: list[str]
        target: int

    class DealRequested(Message):
        pass

    def __init__(self, services: Services, words: list[str], target: int) -> None:
        super().__init__(classes="stage")
        self.services = services
        self.panel = Panel()
        self._count = max(HAND, len(words))
        padded = words + [""] * (MOST_CARDS - len(words))
        self._cards: list[Field] = [
            CardField(word, place, services.launch.ascii) for place, word in enumerate(padded)
        ]
        self._grid = Widget(*self._cards[: self._count], id="fields")
        self._target = Field(str(target), id="target")
        self._error = Readout(classes="error")
        self._current = self._cards[0]
        self._card_size = Size()
        self.hand: tuple[list[int], int] | None = None
        """The cards and target that the panel is about."""

    def compose(self) -> ComposeResult:
        with Widget(classes="main"):
            yield self._grid
            with HorizontalGroup(id="form"):
                yield Readout(tr("Target"), id="target-label")
                yield self._target
                yield Tool(tr("Deal"), "deal")
                yield Tool(tr("Clear"), "clear")
                yield Tool("+", "resize_hand(1)")
                yield Tool("−", "resize_hand(-1)")
            yield self._error
        yield Widget(self.panel, classes="side")

    def on_mount(self) -> None:
        self._lay_out()
        self.on_input_changed()

    def on_resize(self) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        rows = 1 if self._count <= HAND else 2
        width, height = self.app.size  # known before the first layout, which saves a second one
        size = size_within(width * 3 // 5 // HAND - 1, (height - ROWS_BESIDE_CARDS) // rows)
        if size == self._card_size:
            return
        self._card_size = size
        self._grid.styles.grid_columns, self._grid.styles.grid_rows = str(size.width), str(size.height)
        self._grid.styles.width = HAND * (size.width + 1)

    def _set_count(self, count: int) -> None:
        """Fields past the fourth are mounted when first needed, for a quicker start."""
        self._count = count
        for place, field in enumerate(self._cards):
            field.display = place < count
            if place < count and field.parent is None:
                self._grid.mount(field)
        self._lay_out()

    # Typing.

    def focus_field(self, field: Field | None = None) -> None:
        """What is typed next replaces what the field holds."""
        self._current = field or self._current
        self._current.select_all()
        self.screen.set_focus(self._current, scroll_visible=False)

    @property
    def _fields(self) -> list[Field]:
        return [*self._cards[: self._count], self._target]

    def on_descendant_focus(self) -> None:
        """By now the focus may have moved on, even to another view."""
        self._current = next((field for field in self._fields if field is self.screen.focused), self._current)

    def on_key(self, event: events.Key) -> None:
        field = self._current
        on_card = isinstance(field, CardField)
        if step := FIELD_KEYS.get(event.key) or (on_card and CARD_KEYS.get(event.key)):
            self._move(step)
        elif event.key == "backspace":
            if on_card and not field.value and field is not self._cards[0]:
                self._move(-1)
            self._current.action_delete_left()
        elif event.character and field.check_consume_key(event.key, event.character):
            if on_card and not card_words(event.character):
                self._end_card()
            else:
                field.write(event.character)
                self._spread()
        else:
            return
        event.stop()

    def on_paste(self, event: events.Paste) -> None:
        self._current.write(event.text.strip())
        self._spread(pasted=True)

    def _move(self, step: int) -> None:
        fields = self._fields
        self.focus_field(fields[(fields.index(self._current) + step) % len(fields)])

    def _end_card(self) -> None:
        """A separator moves on to the next card, but only once for `3, 8`."""
        place = self._cards.index(self._current) + 1
        if self._current.value and self._current.selection.is_empty and place < MOST_CARDS:
            self._focus_card(place)

    def _spread(self, pasted: bool = False) -> None:
        """Several cards in one field move on to the fields after it. A whole hand replaces the old one."""
        if self._current is self._target:
            return
        try:
            read_cards(self._current.value)
        except InputError:
            return
        words, first = card_words(self._current.value), self._cards.index(self._current)
        if pasted and 1 < len(words) <= MOST_CARDS and (first == 0 or len(words) >= HAND):
            self.show_hand(words)
        elif len(words) > 1 and first + len(words) <= MOST_CARDS:
            for field, word in zip(self._cards[first:], words, strict=False):
                field.value = word
            self._focus_card(first + len(words) - 1)
            self._current.action_end()

    def _focus_card(self, place: int) -> None:
        if place >= self._count:
            self._set_count(place + 1)
        self.focus_field(self._cards[place])

    def show_hand(self, words: list[str]) -> None:
        for field, word in zip(self._cards, words + [""] * MOST_CARDS, strict=False):
            field.value = word
        self._set_count(max(HAND, len(words)))
        self.focus_field(self._cards[0])

    def action_deal(self) -> None:
        self.post_message(self.DealRequested())

    def action_clear(self) -> None:
        self.show_hand([])

    def action_resize_hand(self, change: int) -> None:
        self._set_count(max(FEWEST_CARDS, min(self._count + change, MOST_CARDS)))
        for field in self._cards[self._count :]:
            field.value = ""
        self.focus_field(self._cards[self._count - 1])

    # Solving.

    def on_input_changed(self) -> None:
        cards: list[int] = []
        target, errors = 0, []
        for field in (*self._cards, self._target):
            try:
                if isinstance(field, CardField):
                    cards += read_cards(field.value)
                    if len(cards) > MOST_CARDS:
                        read_hand(" ".join(map(str, cards)))
                else:
                    target = read_target(field.value)
            except InputError as error:
                errors.append(sentence(error))
                field.add_class("-wrong")
            else:
                field.remove_class("-wrong")
        self._error.text = errors[0] if errors else ""
        hand = None if errors or len(cards) < FEWEST_CARDS else (cards, target)
        if not errors:
            words = [word for field in self._cards for word in card_words(field.value)]
            self.post_message(self.HandEntered(words, target))
        if hand is None or hand != self.hand:
            self.hand = hand
            self.workers.cancel_node(self)
            if hand is None:
                self.panel.page = notes.no_cards()
            elif len(cards) <= HAND:
                self.panel.page = notes.solutions_page(cards, target)
            else:
                self._solve_slowly(cards, target)

    @work
    async def _solve_slowly(self, cards: list[int], target: int) -> None:
        def tell() -> None:
            self.panel.page = notes.solving()

        self.panel.page = await self.services.ask(tell, notes.first_page, cards, target)
        self.panel.page = await self.services.ask(None, notes.solutions_page, cards, target)
