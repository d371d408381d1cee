"""What stands beside the snake board."""

from statistics import fmean

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Sparkline

from engines.snake.rules import Snake
from tui.locale import tr
from tui.play.shown import Phase
from tui.widgets.controls import Readout, Tool, ToolGroup, bar
from tui.widgets.grid import CellGrid, SidePanel

IN_PLAY = {"autopilot", "route", "step", "pause", "compare"}
BARS = 31


class Score(Widget):
    """Each line repaints alone, since the steps change all the time."""

    def __init__(self) -> None:
        super().__init__()
        self._length, self._progress, self._steps = Readout(), Readout(), Readout()
        self._snake: Snake | None = None

    def compose(self) -> ComposeResult:
        yield from (self._length, self._progress, self._steps)

    def show(self, snake: Snake) -> None:
        self._snake = snake
        self._length.text = Content.assemble(
            (tr("Length "), "$muted"), (str(snake.length), "bold"), f"/{snake.capacity}"
        )
        self._progress.text = bar(snake.length / snake.capacity, self.size.width)
        self._steps.text = Content.assemble((tr("Steps  "), "$muted"), f"{snake.steps:,}")

    def on_resize(self) -> None:
        if self._snake:
            self.show(self._snake)


class MealPlot(Widget):
    """The steps that each food took, over the whole game."""

    def __init__(self) -> None:
        super().__init__()
        self._caption = Readout()
        self._plot = Sparkline(summary_function=fmean)

    def compose(self) -> ComposeResult:
        yield from (self._caption, self._plot)

    def show(self, snake: Snake) -> None:
        meals = snake.steps_per_food
        count = max(len(meals), BARS)
        spans = (meals[place * count // BARS : (place + 1) * count // BARS] for place in range(BARS))
        bars = [*(fmean(span or [0]) for span in spans), 0]  # with a 0, the scale starts there
        if bars != self._plot.data:
            self._plot.data = bars
            self._caption.text = (
                tr("Steps per food {mean:.1f}", mean=fmean(meals)) if meals else tr("Steps per food")
            )


class SnakePanel(SidePanel):
    LEAST_HEIGHT = 19

    def __init__(self, board: CellGrid, best: Widget, card: Widget) -> None:
        self.score, self._plot, self._note = Score(), MealPlot(), Readout()
        self._tools = ToolGroup(
            Tool(tr("Autopilot"), "autopilot", key="g"),
            Tool(tr("Route"), "route", key="o"),
            Tool(tr("Step"), "step", key="."),
            Tool(tr("Pause"), "pause", key="p"),
            Tool(tr("Compare"), "compare", key="v"),
            Tool(tr("Share"), "share", key="c"),
            classes="tools",
        )
        super().__init__(board, best, self.score, self._plot, self._note, self._tools, card)

    def on_resize(self) -> None:
        """On a short terminal, the note matters more than the plot."""
        self.set_class(self.outer_size.height < self.LEAST_HEIGHT, "-short")

    def show(self, snake: Snake, note: Content) -> None:
        self.score.show(snake)
        self._plot.show(snake)
        self._note.text = note

    def show_tools(self, phase: Phase, piloting: bool, route_shown: bool) -> None:
        tools = self._tools
        tools.offer({"share"} if phase is Phase.REPLAY else IN_PLAY)
        tools["autopilot"].lit, tools["route"].lit = piloting, route_shown
        tools["pause"].lit = phase is Phase.PAUSED
