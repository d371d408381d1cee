"""What stands beside the snake board: a person's score, or an agent's statistics."""

from statistics import fmean

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Sparkline

from engines.snake.rules import Snake
from tui.locale import tr
from tui.snake.status import Status
from tui.widgets.controls import Readout, Tool, ToolGroup, bar, figures
from tui.widgets.grid import CellGrid, SidePanel
from tui.widgets.result_card import LargeFigure

BARS = 31


class Score(Widget):
    """A person's."""

    def __init__(self) -> None:
        super().__init__()
        self._title, self._length, self._speed = Readout(), LargeFigure(), Readout()

    def compose(self) -> ComposeResult:
        yield from (self._title, self._length, self._speed)

    def show(self, length: int, speed: float | None, record: bool) -> None:
        """Without speed-up there is no `speed`, as the toolbar has it."""
        self._title.text = Content.styled(tr("Length"), "$muted")
        self._length.value = str(length)
        self._length.set_class(record, "-record")
        self._speed.text = Content.styled(tr("Speed {speed:.0f}", speed=speed) if speed else "", "$muted")


class Statistics(Widget):
    """An agent's. Each line repaints alone, since the steps change all the time."""

    def __init__(self) -> None:
        super().__init__()
        self._length, self._progress, self._steps = Readout(), Readout(), Readout()
        self._snake: Snake | None = None

    def compose(self) -> ComposeResult:
        yield from (self._length, self._progress, self._steps)

    def show(self, snake: Snake) -> None:
        self._snake = snake
        rows = {tr("Length"): f"{snake.length}/{snake.capacity}", tr("Steps"): f"{snake.steps:,}"}
        self._length.text, self._steps.text = figures(rows).split()
        self._progress.text = bar(snake.length / snake.capacity, self.size.width)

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
        self._score, self._statistics, self._plot, self._note = Score(), Statistics(), MealPlot(), Readout()
        self._tools = ToolGroup(
            Tool(tr("Autopilot"), "autopilot", key="g"),
            Tool(tr("Route"), "route", key="o"),
            Tool(tr("Search"), "search", key="e"),
            Tool(tr("Pause"), "pause", key="p"),
            Tool(tr("Step"), "step", key="."),
            Tool(tr("Compare"), "compare", key="v"),
            Tool(tr("Retry"), "retry", key="r"),
            Tool(tr("Cycle"), "cycle", key="x"),
            Tool(tr("Output"), "output", key="^o"),
            Tool(tr("Share"), "share", key="c"),
            classes="tools",
        )
        figures = Widget(self._score, self._statistics, self._plot, best, id="figures")
        super().__init__(board, figures, self._note, self._tools, card)

    def on_resize(self) -> None:
        """On a short terminal, the note matters more than the plot."""
        self.set_class(self.outer_size.height < self.LEAST_HEIGHT, "-short")

    def show(self, status: Status) -> None:
        snake = status.game.state
        if status.is_watched:
            self._statistics.show(snake)
            self._plot.show(snake)
        else:
            speed = status.crew.pace(snake) if snake.settings.speedup else None
            self._score.show(snake.length, speed, status.beaten is not None)
        self._note.text = status.note(self.size.width)

    def show_tools(self, status: Status) -> None:
        self.set_class(status.is_watched, "-watched")
        self.set_class(status.crew.own_agent_steers, "-own")
        lit = status.tools()
        self._tools.offer(lit)
        for action in lit:
            self._tools[action].lit = lit[action]
