"""One plot under its heading, which also gives the averages of the latest games."""

from statistics import fmean

from textual.content import Content
from textual.widget import Widget

from tui.figures import NOTHING, in_seconds
from tui.locale import tr
from tui.records.pages import Plot

AVERAGES = (5, 12, 100)
LEAST_SIZE = (20, 5)
LEGEND_FROM = 10
"""Lines, from which one is spared for the legend."""


class PlotView(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._plot: Plot | None = None
        self._may_draw = False

    def show(self, plot: Plot | None) -> None:
        self._plot, self.display = plot, plot is not None
        self.refresh()

    def render(self) -> Content:
        if not self._plot:
            return Content()
        plot, size = self._plot, self.size
        legend = [_legend(plot)] if size.height >= LEGEND_FROM else []
        size = size.with_height(size.height - 1 - len(legend))
        if size.width < LEAST_SIZE[0] or size.height < LEAST_SIZE[1]:
            return _heading(plot)
        if not self._may_draw:  # The rest of the page doesn't wait for plotext to load.
            self.call_after_refresh(self._allow_drawing)
            return _heading(plot)
        from tui.records.plots import drawn

        picture = Content.from_rich_text(drawn(plot, size, self.app.theme_variables))
        return Content("\n").join([_heading(plot), picture, *legend])

    def _allow_drawing(self) -> None:
        self._may_draw = True
        self.refresh()


def _heading(plot: Plot) -> Content:
    name, values = tr(plot.figure.title), plot.values
    if plot.is_histogram:
        return Content.styled(tr("{figure}: histogram", figure=name), "bold")
    averages = (
        Content.assemble(
            "  ",
            (tr("avg{count}", count=count), "$muted"),
            " ",
            in_seconds(round(1000 * fmean(values[-count:]))) if len(values) >= count else NOTHING,
        )
        for count in AVERAGES
    )
    return Content.assemble((name, "bold"), *averages)


def _legend(plot: Plot) -> Content:
    if plot.is_histogram:
        return Content.styled(tr("The last {count} games", count=len(plot.values)), "$muted")
    signs = (("• ", "$primary", tr("a game")), ("─ ", "$success", tr("average of 12")))
    return Content("  ").join(
        Content.assemble((sign, color), (words, "$muted"))
        for sign, color, words in (*signs, ("★ ", "$accent", tr("a best")))
    )
