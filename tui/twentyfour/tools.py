"""The tab's two groups of buttons, and which of them each phase offers."""

from tui.locale import later, tr
from tui.play.shown import Phase
from tui.widgets.controls import Readout, Tool, ToolGroup

VIEW_TITLES = {"solve": later("Solve"), "play": later("Play"), "sprint": later("Sprint")}
VIEWS = tuple(VIEW_TITLES)
FULL_WIDTH = 80
IN_PLAY = {"move('undo')", "move('redo')", "hint", "step", "skip", "pause"}
AFTERWARD = {Phase.OVER: set(), Phase.REPLAY: {"share"}}


class Toolbar(ToolGroup):
    def __init__(self, daily: Tool) -> None:
        self.score, self.time = Readout(id="score"), Readout(id="time")
        super().__init__(
            *(Tool(tr(VIEW_TITLES[view]), f"view({view!r})", id=view) for view in VIEWS),
            daily,
            Tool(tr("Settings"), "settings"),
            Tool(tr("New"), "new"),
            Tool(tr("Retry"), "retry"),
            Tool("", "choose_level", id="level"),
            self.score,
            self.time,
            classes="toolbar",
        )

    def fit(self, width: int) -> None:
        self["retry"].display = width >= FULL_WIDTH

    def show_view(self, view: str) -> None:
        """What a view lacks keeps its room, so that no button moves under the pointer."""
        for name in VIEWS:
            self[f"view({name!r})"].lit = name == view
        for part in (self["new"], self["retry"], self.score, self.time):
            part.visible = view != "solve"
        self["choose_level"].visible = view == "play"


class SideTools(ToolGroup):
    def __init__(self) -> None:
        super().__init__(
            Tool(tr("Undo"), "move('undo')", key="u"),
            Tool(tr("Redo"), "move('redo')", key="y"),
            Tool(tr("Hint"), "hint", key="i"),
            Tool(tr("Step"), "step", key="."),
            Tool(tr("Skip"), "skip", key="f"),
            Tool(tr("Pause"), "pause", key="p"),
            Tool(tr("No solution"), "move('claim')", key="z"),
            Tool(tr("Share"), "share", key="c"),
            classes="tools",
        )

    def show_phase(self, phase: Phase, may_claim: bool) -> None:
        self.offer(AFTERWARD.get(phase, IN_PLAY | ({"move('claim')"} if may_claim else set())))
        self["pause"].lit = phase is Phase.PAUSED
