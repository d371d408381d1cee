"""Draws a page: totals, plots and a table."""

import string
from statistics import fmean

from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import DataTable, Sparkline

from tui.locale import tr
from tui.records.pages import Page, Plot, Row
from tui.widgets.controls import Readout, Tool, ToolGroup

GAP = "   "
ROOMY_COLUMN = 14


class PlotView(Vertical):
    """Oldest game first. Where there are more games than columns, a column is the mean of several."""

    def compose(self) -> ComposeResult:
        yield Readout()
        yield Sparkline(summary_function=fmean)

    def show(self, plot: Plot) -> None:
        low, high = (plot.figure.format(pick(plot.values)) for pick in (min, max))
        unit = high.lstrip(string.digits + ",.")  # It is said once.
        span = tr("{low} to {high}", low=low.removesuffix(unit), high=high)
        self.query_one(Readout).text = Content.assemble(tr(plot.figure.title), " ", (span, "$muted"))
        self.query_one(Sparkline).data = plot.values


class GameTable(DataTable[Text]):
    BINDINGS = [
        Binding("j,s", "cursor_down", show=False),
        Binding("k,w", "cursor_up", show=False),
        Binding("left,h,a", "app.focus_previous", show=False),
        Binding("home", "scroll_top", show=False),
        Binding("end", "scroll_bottom", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(cursor_type="row")
        self._page = Page("", "")

    def show(self, page: Page, roomy: bool) -> None:
        """The cursor stays where it is if the rows are the same, as after a replay."""
        cursor = self.cursor_row if page.rows == self._page.rows else 0
        self._page = page
        self.clear(columns=True)
        heading, *rows = map(self._cells, (page.heading._replace(tone="muted"), *page.rows))
        for column in zip(heading, *rows, strict=True):
            width = max(cell.cell_len for cell in column)
            self.add_column(column[0], width=max(width, ROOMY_COLUMN) if roomy else width)
        self.add_rows(rows)
        self.move_cursor(row=cursor)

    def _cells(self, row: Row) -> list[Text]:
        color = self.app.theme_variables[row.tone]
        words = [Text(word, color) for word in row.words]
        return words + [Text(number, color, justify="right") for number in row.numbers]


class PageView(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self.page = Page("", "")
        self.table = GameTable()
        self.tools = ToolGroup(
            Tool(tr("Recent"), "recent"),
            Tool(tr("Best"), "best"),
            Readout(),
            Tool(tr("Replay"), "replay"),
            Tool(tr("Play again"), "again"),
            Tool(tr("Share"), "share"),
            Tool(tr("Play this one"), "play_part"),
            Tool(tr("Play as a set"), "play_parts"),
            Tool(tr("Export"), "export"),
            Tool(tr("Continue"), "resume"),
            Tool(tr("Delete old replays"), "free_space"),
            classes="page-tools",
        )

    def compose(self) -> ComposeResult:
        yield Readout(id="totals")
        yield Horizontal(PlotView(), PlotView(id="second-plot"), id="plots")
        yield self.table
        yield Readout(id="no-rows")
        yield self.tools

    @property
    def game_id(self) -> int | None:
        """Of the row under the cursor."""
        return self.page.rows[self.table.cursor_row].game_id if self.page.rows else None

    def show(self, page: Page, roomy: bool) -> None:
        self.page = page
        self.border_title = Content(page.title)
        totals, no_rows = self.query_one("#totals", Readout), self.query_one("#no-rows", Readout)
        totals.text, totals.display = _totals(page.totals), bool(page.totals)
        no_rows.text, no_rows.display = page.empty, not page.rows
        self.query_one("#plots").display = bool(page.plots)
        for place, view in enumerate(self.query(PlotView)):
            view.display = place < len(page.plots)
            if view.display:
                view.show(page.plots[place])
        self.table.display = bool(page.rows)
        self.table.show(page, roomy)


def _totals(totals: dict[str, str]) -> Content:
    """Names on one line, over their values."""
    widths = [max(cell_len(name), cell_len(value)) for name, value in totals.items()]
    names, values = (
        GAP.join(map(set_cell_size, line, widths)).rstrip() for line in (totals, totals.values())
    )
    return Content.assemble((names, "$muted"), "\n", (values, "bold"))
