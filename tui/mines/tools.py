"""The tab's two groups of buttons, and which of them each phase offers."""

from textual.content import Content

from engines.mines.settings import Settings
from tui.widgets.controls import Readout, Tool, ToolGroup
from tui.widgets.live_pane import Phase

IN_PLAY = {"hint", "odds", "step", "autoplay", "undo", "pause"}
AFTERWARD = {Phase.OVER: {"undo", "review", "share"}, Phase.REPLAY: {"odds", "review", "share"}}


class Toolbar(ToolGroup):
    def __init__(self) -> None:
        self._counter, self.time = Readout(id="mines-left"), Readout(id="time")
        super().__init__(
            Tool("", "choose_board"),
            Tool("", "switch_kind"),
            Tool("New", "new"),
            Tool("Retry", "retry"),
            Tool("Flag mode", "flag_mode"),
            self._counter,
            self.time,
            classes="toolbar",
        )

    def show_board(self, settings: Settings, daily: bool) -> None:
        name = settings.preset or f"{settings.width}×{settings.height}"
        self["choose_board"].label = f"{'Daily' if daily else name.title()} ▾"
        self["switch_kind"].label = "No-guess" if settings.no_guess else "Classic"

    def show_count(self, mines_left: int) -> None:
        self._counter.text = Content.assemble(("⚑ ", "$flag"), str(mines_left))


class SideTools(ToolGroup):
    def __init__(self) -> None:
        super().__init__(
            Tool("Hint", "hint", key="i"),
            Tool("Odds", "odds", key="o"),
            Tool("Step", "step", key="."),
            Tool("Auto", "autoplay", key="g"),
            Tool("Undo", "undo", key="u"),
            Tool("Pause", "pause", key="p"),
            Tool("Review", "review", key="v"),
            Tool("Share", "share", key="c"),
            classes="tools",
        )

    def show_phase(self, phase: Phase) -> None:
        self.set_class(phase in AFTERWARD, "-finished")
        self.offer(AFTERWARD.get(phase, IN_PLAY))
        self["pause"].lit = phase is Phase.PAUSED
        self["review"].label = "Next mistake" if phase is Phase.REPLAY else "Review"
