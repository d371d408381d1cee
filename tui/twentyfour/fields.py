"""Text fields that take only what they can hold, so that the tab's other keys work while typing."""

from textual import events
from textual.content import Content
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input

from engines.twentyfour.reading.parser import goes_on
from engines.twentyfour.reading.reader import LONGEST, in_cards, read_cards
from tui.formats.text import printable
from tui.twentyfour.faces import corner_text, face
from tui.twentyfour.wording import SUITS, is_red


class Field(Input):
    """Leaves keys and pastes to the widget above it, which puts them in the right field, in order.

    Keys that arrive in one burst are all sent to the field that had the focus when the burst began.
    """

    def __init__(
        self, value: str = "", *, placeholder: str = "", id: str | None = None, classes: str = ""
    ) -> None:
        super().__init__(value, placeholder, select_on_focus=False, validate_on=(), id=id, classes=classes)
        self.cursor_blink = False

    def holds(self, char: str) -> bool:
        """Signs and points are taken so as to be refused: dropping them would change the number."""
        return in_cards(char) or char in "-."

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character is not None and character.isprintable() and self.holds(character)

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()

    def write(self, text: str) -> None:
        """Put text at the cursor. A little more than the reader takes is kept, for it to refuse."""
        self.replace(printable(text[: LONGEST + 1]), *self.selection)
        if len(self.value) > LONGEST:
            self.value = self.value[: LONGEST + 1]


class AnswerField(Field):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        """It invites an answer only while one is wanted, and otherwise leaves every key to the tab."""
        return bool(self.placeholder) and super().check_consume_key(key, character)

    def holds(self, char: str) -> bool:
        return goes_on(self.value[: self.cursor_position], char)


class CardField(Field, inherit_css=False):
    """Drawn as the card that its text names. The styles of an input would only slow the start."""

    def __init__(self, value: str, place: int, ascii: bool) -> None:
        self._suit, self._ascii = place % len(SUITS), ascii
        super().__init__(value, classes="card -red" if is_red(self._suit) else "card")

    def on_click(self) -> None:
        self.select_all()

    def on_resize(self) -> None:
        self.refresh()  # a scrolling widget keeps its drawing when it is resized

    def render_line(self, y: int) -> Strip:
        return Widget.render_line(self, y)

    def render(self) -> Content:
        size, text = self.content_size, self.value.strip().upper()
        try:
            (card,) = read_cards(self.value)
        except ValueError:  # unreadable, blank or more than one card
            return face(size, text or ("_" if self.has_focus else ""), "", "", self._ascii)
        corner = corner_text(text, self._suit, self._ascii)
        return face(size, (card, 1), corner, corner, self._ascii)
