"""The list on the left of the Records tab."""

from rich.cells import cell_len
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui.records.pages import IndexLine, Topic

ROOMY_INDEX = 34


class Index(OptionList):
    BINDINGS = [
        Binding("j,s", "cursor_down", show=False),
        Binding("k,w", "cursor_up", show=False),
        Binding("right,l,d", "select", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[IndexLine] = []

    @property
    def topic(self) -> Topic | None:
        return None if self.highlighted is None else self.lines[self.highlighted].topic

    def show(self, lines: list[IndexLine], topic: Topic | None, roomy: bool) -> None:
        """Highlight that topic, or else the first."""
        self.lines = lines
        places = {line.topic: place for place, line in enumerate(lines) if line.topic}
        with self.prevent(OptionList.OptionHighlighted):
            self.set_options(Option(_label(line, roomy), disabled=line.topic is None) for line in lines)
            self.highlighted = places[topic] if topic in places else next(iter(places.values()), None)


def _label(line: IndexLine, roomy: bool) -> Content:
    """A line that stands under a heading is set in."""
    label = f" {line.label}" if line.topic and line.topic.game else line.label
    if not roomy:
        return Content(label)
    return Content(label + " " * max(1, ROOMY_INDEX - cell_len(label) - cell_len(line.aside)) + line.aside)
