"""The card table: pick a card, a sign and another card, by mouse or by keys, or type a whole answer."""

from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive, var
from textual.widget import Widget

from engines.twentyfour.arithmetic import OPERATORS
from engines.twentyfour.board import Position
from engines.twentyfour.dealing.cards import HAND, rank_of, suit_of
from engines.twentyfour.expression import Expression
from engines.twentyfour.reading.reader import operator_of
from tui.locale import tr
from tui.twentyfour.faces import back, corner_text, face, size_within
from tui.twentyfour.fields import AnswerField
from tui.twentyfour.wording import RANK_NAMES, SIGNS, is_red, spaced
from tui.widgets.controls import Readout, Tool

POINTING = {"left": -1, "h": -1, "right": 1, "l": 1}
ROWS_BESIDE_CARDS = 11


class Place(Widget):
    """One of the four places, with a dealt card, a merged one, or nothing."""

    ALLOW_SELECT = False
    piece: reactive[Expression | None] = reactive(None)
    card = reactive(0)
    covered = reactive(False, toggle_class="-covered")

    def __init__(self, ascii: bool) -> None:
        super().__init__(classes="card")
        self._ascii = ascii

    def show(self, card: int, piece: Expression | None, covered: bool) -> None:
        self.card, self.piece, self.covered = card, piece, covered
        self.set_class(piece is None and not covered, "-vacant")
        self.set_class(bool(piece and piece.operands), "-made")
        self.set_class(is_red(suit_of(card)), "-red")

    def render(self) -> Content:
        size, piece = self.content_size, self.piece
        if self.covered:
            return back(size)
        if piece is None:
            return Content()
        if piece.operands:
            made_of = spaced(piece.text()).replace(" ", "")
            return face(size, piece.value, "", made_of if len(made_of) <= size.width else "", self._ascii)
        rank = rank_of(self.card)
        corner = corner_text(RANK_NAMES.get(rank, str(rank)), suit_of(self.card), self._ascii)
        return face(size, piece.value, corner, corner, self._ascii)


class Table(Widget):
    """The answer field always has the focus. While it is empty, keys work the cards."""

    BINDINGS = [Binding("escape", "drop", show=False)]

    live = var(False, init=False)
    picked: var[int | None] = var(None, init=False)
    operator = var("", init=False)
    pointer: var[int | None] = var(None, init=False)
    """The place that the keyboard points at, once it has been used."""

    @dataclass
    class Merged(Message):
        action: str

    @dataclass
    class Answered(Message):
        text: str

    class Uncovered(Message):
        """The player wants to see the cards that lie face down."""

    def __init__(self, ascii: bool) -> None:
        super().__init__(classes="main")
        self.answer = AnswerField(id="answer")
        self.error = Readout(classes="error")
        self._places = [Place(ascii) for _ in range(HAND)]
        self._signs = {operator: Tool(SIGNS[operator], f"choose({operator!r})") for operator in OPERATORS}
        self._arrow = Readout(id="arrow")
        self._pitch = 0

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(*self._places, id="places")
        yield self._arrow
        yield HorizontalGroup(*self._signs.values(), id="signs")
        yield self.answer
        yield self.error

    def fit(self, width: int, height: int) -> None:
        size = size_within(width // HAND - 1, height - ROWS_BESIDE_CARDS)
        self._pitch = size.width + 1
        self.styles.width = HAND * self._pitch
        for place in self._places:
            place.styles.width, place.styles.height = size
        self.set_class(height < size.height + ROWS_BESIDE_CARDS, "-short")
        self.watch_pointer(self.pointer)

    def show(self, cards: list[int], position: Position, covered: bool) -> None:
        for place, card, piece in zip(self._places, cards, position, strict=True):
            place.show(card, piece, covered)
        if self.picked is not None and (covered or position[self.picked] is None):
            self.pick(None)
        if self.pointer is not None and position[self.pointer] is None:
            self._point(1)

    def pick(self, place: int | None) -> None:
        self.picked, self.operator = place, ""

    def watch_live(self, live: bool) -> None:
        self.answer.placeholder = tr("or type a whole answer") if live else ""

    def watch_picked(self, picked: int | None) -> None:
        for index, place in enumerate(self._places):
            place.set_class(index == picked, "-picked")

    def watch_operator(self, chosen: str) -> None:
        for operator, tool in self._signs.items():
            tool.lit = operator == chosen

    def watch_pointer(self, pointer: int | None) -> None:
        self._arrow.text = (
            "" if pointer is None else " " * (pointer * self._pitch + self._pitch // 2 - 1) + "▲"
        )

    def on_click(self, event: events.Click) -> None:
        if isinstance(event.widget, Place):
            self.pointer = None
            self._touch(self._places.index(event.widget))

    def on_key(self, event: events.Key) -> None:
        char = event.character if event.is_printable else None
        if self._places[0].covered and event.key in ("space", "enter"):
            self.post_message(self.Uncovered())
        elif not self.live or not (self._type(event.key, char) if self.answer.value else self._steer(event)):
            return
        event.stop()

    def on_paste(self, event: events.Paste) -> None:
        if self.live:
            self.answer.write(event.text.strip())

    def on_input_changed(self) -> None:
        if not self.answer.value:
            self.error.text = ""

    def _type(self, key: str, char: str | None) -> bool:
        if key == "enter":
            self.post_message(self.Answered(self.answer.value))
        elif key == "backspace":
            self.answer.action_delete_left()
        elif char and self.answer.holds(char):
            self.answer.write(char)
        else:
            return False
        return True

    def _steer(self, event: events.Key) -> bool:
        char = event.character if event.is_printable else None
        if event.key in POINTING:
            self._point(POINTING[event.key])
        elif event.key in ("space", "enter"):
            if self.pointer is None:
                self._point(1)
            assert self.pointer is not None
            self._touch(self.pointer)
        elif char and (operator := operator_of(char)) and (self.picked, self.pointer) != (None, None):
            if self.picked is None:
                self.picked = self.pointer
            self.action_choose(operator)
        else:
            return self._type(event.key, char)
        return True

    def _point(self, step: int) -> None:
        start = self.picked if self.pointer is None else self.pointer
        start = min(-step, 0) if start is None else start
        ahead = ((start + step * distance) % HAND for distance in range(1, HAND + 1))
        self.pointer = next(index for index in ahead if self._places[index].piece)

    def _touch(self, index: int) -> None:
        if self._places[index].covered:
            self.post_message(self.Uncovered())
        elif self.live and self._places[index].piece:
            if self.operator and index != self.picked:
                self.post_message(self.Merged(f"{self.picked}{self.operator}{index}"))
            else:
                self.pick(None if index == self.picked else index)

    def action_choose(self, operator: str) -> None:
        if self.picked is not None:
            self.operator = operator
        elif self.live:
            self.error.text = tr("Pick a card first.")

    def action_drop(self) -> None:
        self.answer.value = self.error.text = ""
        self.pick(None)
