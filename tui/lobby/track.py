"""A race at a glance: each racer's place, progress and time, and never their board."""

from rich.cells import cell_len, set_cell_size
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from engines.racing import FINISH
from tui.lobby import words
from tui.lobby.messages import Lane, Status
from tui.locale import later, tr
from tui.widgets.controls import bar

ABSENT = {Status.AWAY: later("away"), Status.LEFT: later("left")}
FIGURE_WIDTH, LONGEST_NAME = 8, 10
WIDE = 30
"""From this width on, a bar fits between a name and its figure."""
FEW = 4
"""Up to so many racers, a narrower track gives each bar a line of its own."""


def _figure(lane: Lane) -> str:
    if lane.status is Status.FINISHED:
        return tr("{seconds:.1f} s", seconds=lane.time / 1000)
    if lane.status in ABSENT:
        return tr(ABSENT[lane.status])
    return f"✗{lane.slips} {lane.percent}%" if lane.slips else f"{lane.percent}%"


def _is_tall(lanes: tuple[Lane, ...], width: int) -> bool:
    return width < WIDE and len(lanes) <= FEW


def lines(lanes: tuple[Lane, ...], width: int, you: int) -> list[Content]:
    digits, drawn = len(str(len(lanes))), []
    longest = min(LONGEST_NAME, max((cell_len(words.name_in(lane)) for lane in lanes), default=0))
    for position, lane in enumerate(lanes, 1):
        figure, is_yours, part = _figure(lane), lane.person == you, lane.percent / FINISH
        style = "bold $accent" if is_yours else "$muted" if lane.status in ABSENT else ""
        head = f"{'–' if lane.status is Status.LEFT else position:>{digits}}{'▶' if is_yours else ' '}"
        room = longest if width >= WIDE else max(1, width - len(head) - cell_len(figure) - 1)
        line = Content.styled(head + set_cell_size(words.name_in(lane), room) + " ", style)
        if width >= WIDE:
            line += bar(part, width - line.cell_length - FIGURE_WIDTH)
            figure = " " * (FIGURE_WIDTH - cell_len(figure)) + figure
        drawn.append(line + Content.styled(figure, "$success" if lane.status is Status.FINISHED else style))
        if _is_tall(lanes, width):
            drawn.append(bar(part, width))
    return drawn


class Track(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._lanes: tuple[Lane, ...] = ()
        self._you = 0

    def show(self, lanes: tuple[Lane, ...], you: int) -> None:
        if (lanes, you) != (self._lanes, self._you):
            self.refresh(layout=len(lanes) != len(self._lanes))
            self._lanes, self._you = lanes, you

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lanes) * (1 + _is_tall(self._lanes, width))

    def render(self) -> Content:
        return Content("\n").join(lines(self._lanes, self.size.width, self._you))
