"""The page of progress: the rating over time, each theme, the weakest, and the games by week."""

from dataclasses import dataclass
from statistics import fmean

from rich.cells import cell_len, set_cell_size
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import OptionList, Sparkline

from engines.training.progress import Progress
from tui.figures import NOTHING, when
from tui.locale import later, tr, trn
from tui.locale.words import day_and_month, with_commas
from tui.play.course import Course
from tui.train import history
from tui.train.ledger import Ledger
from tui.train.menu import Choices
from tui.widgets.controls import Readout, Tool, bar

NAME, COLUMN, BAR = 16, 8, 8


def _row(name: str, *cells: object) -> str:
    texts = (" " * (COLUMN - cell_len(text)) + text for text in map(str, cells))
    return set_cell_size(name, NAME) + "".join(texts)


class Themes(Choices):
    BINDINGS = [
        Binding("space,enter", "select", later("Drill this theme"), key_display="space"),
        Binding("left,h,a,escape", "app.focus_previous", show=False),
    ]

    def on_focus(self) -> None:
        self.highlighted = self.highlighted or 0

    def on_blur(self) -> None:
        self.highlighted = None


class ProgressView(Widget):
    @dataclass
    class ThemeChosen(Message):
        theme: str

    def __init__(self) -> None:
        self.table = Themes()
        self._rating, self._plot = Readout(id="rating-line"), Sparkline(summary_function=fmean)
        self._weakest, self._weeks = Readout(id="weakest"), Readout(id="weeks")
        self._drill = Tool(tr("Drill them"), "drill_weakest", key="t")
        self._heading = Readout(id="theme-heading")
        weakest = HorizontalGroup(self._weakest, self._drill)
        super().__init__(self._rating, self._plot, self._heading, self.table, weakest, self._weeks)
        self._themes: list[str] = []
        self._played: list[tuple[str, history.Week]] = []

    def show(self, course: Course, ledger: Ledger) -> None:
        progress, self._themes = ledger.progress(), ledger.themes
        self.border_title = Content(tr("Progress"))
        theme, solved = tr(later("Theme", "of drills")), tr(later("Solved", "share of drills"))
        self._heading.text = _row(theme, tr("Rating"), tr("Time"), solved)
        self._rating.text = _rating_line(progress)
        self._plot.data, self._plot.display = progress.history, len(progress.history) > 1
        place = self.table.highlighted
        self.table.set_options(_theme_row(tr(course.themes[each]), each, progress) for each in self._themes)
        self.table.highlighted = place
        weakest = [tr(course.themes[theme]) for theme in progress.weakest(self._themes)]
        self._weakest.text = tr("Weakest: {themes}", themes=with_commas(weakest)) if weakest else ""
        self._drill.display = bool(weakest)
        self._played = [(day_and_month(day), week) for day, week in history.weeks(ledger).items()]
        self.on_resize()

    def on_resize(self) -> None:
        """As many of the latest weeks as fit."""
        shown = self._played[-max(1, (self.size.width - NAME) // COLUMN) :]
        if not shown:
            self._weeks.text = Content.styled(tr("Your games' mistakes and hints will show here."), "$muted")
            return
        self._weeks.text = Content("\n").join(
            [
                Content.styled(_row(tr("Week of"), *(day for day, _ in shown)), "$muted"),
                Content(_row(tr("Mistakes a game"), *(f"{w.mistakes / w.games:.1f}" for _, w in shown))),
                Content(_row(tr("Hints a game"), *(f"{w.hints / w.games:.1f}" for _, w in shown))),
            ]
        )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.post_message(self.ThemeChosen(self._themes[event.option_index]))

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()


def _rating_line(progress: Progress) -> Content:
    if not progress.history:
        return Content.styled(tr("Rated drills will give you a rating."), "$muted")
    aside = trn(
        "{count} drill since {when}, {low} to {high}",
        "{count} drills since {when}, {low} to {high}",
        progress.count,
        when=when(progress.since),
        low=min(progress.history),
        high=max(progress.history),
    )
    return Content.assemble((str(progress.rating), "bold $accent"), "  ", (aside, "$muted"))


def _theme_row(title: str, theme: str, progress: Progress) -> Content:
    if not (showing := progress.showing(theme)):
        return Content(_row(title, NOTHING, NOTHING, NOTHING))
    seconds = NOTHING if showing.seconds is None else tr("{seconds:.1f} s", seconds=showing.seconds)
    row = _row(title, round(progress.skill.ratings[theme]), seconds, f"{showing.success:.0%}")
    return Content.assemble(row, " ", bar(showing.success, BAR))
