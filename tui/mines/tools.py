"""The tab's two groups of buttons, and which of them each phase offers."""

from textual.content import Content

from engines.mines.settings import Settings
from tui.locale import tr
from tui.mines.entry import BOARDS
from tui.play.shown import Phase
from tui.widgets.controls import Readout, Tool, ToolGroup

IN_PLAY = {"hint", "odds", "step", "autoplay", "undo", "pause"}
IN_REPLAY = {"odds", "share"}


class Toolbar(ToolGroup):
    def __init__(self, daily: Tool) -> None:
        self._counter, self.time = Readout(id="mines-left"), Readout(id="time")
        super().__init__(
            Tool("", "choose_board"),
            Tool("", "switch_kind"),
            Tool(tr("New"), "new"),
            Tool(tr("Retry"), "retry"),
            Tool(tr("Flag mode"), "flag_mode"),
            daily,
            self._counter,
            self.time,
            classes="toolbar",
        )

    def show_board(self, settings: Settings) -> None:
        name = tr(BOARDS[settings.preset]) if settings.preset else f"{settings.width}×{settings.height}"
        self["choose_board"].label = f"{name.title()} ▾"
        self["switch_kind"].label = tr("No-guess") if settings.no_guess else tr("Classic")

    def show_count(self, mines_left: int) -> None:
        self._counter.text = Content.assemble(("⚑ ", "$flag"), str(mines_left))


class SideTools(ToolGroup):
    def __init__(self) -> None:
        super().__init__(
            Tool(tr("Hint"), "hint", key="i"),
            Tool(tr("Odds"), "odds", key="o"),
            Tool(tr("Step"), "step", key="."),
            Tool(tr("Auto"), "autoplay", key="g"),
            Tool(tr("Undo"), "undo", key="u"),
            Tool(tr("Pause"), "pause", key="p"),
            Tool(tr("Share"), "share", key="c"),
            classes="tools",
        )

    def show_phase(self, phase: Phase) -> None:
        self.offer(IN_REPLAY if phase is Phase.REPLAY else IN_PLAY)
        self["pause"].lit = phase is Phase.PAUSED
