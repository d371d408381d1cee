"""The tab's two groups of buttons, and which of them each phase offers."""

from tui.widgets.controls import Readout, Tool, ToolGroup
from tui.widgets.live_pane import Phase

VIEWS = ("solve", "play", "sprint")
FULL_WIDTH = 72
IN_PLAY = {"move('undo')", "move('redo')", "hint", "step", "skip", "pause"}
AFTERWARD = {Phase.OVER: {"new", "share"}, Phase.REPLAY: {"share"}}


class Toolbar(ToolGroup):
    def __init__(self) -> None:
        self.score, self.time = Readout(id="score"), Readout(id="time")
        super().__init__(
            *(Tool(view.title(), f"view({view!r})", id=view) for view in VIEWS),
            Tool("Settings", "settings"),
            Tool("New", "new"),
            Tool("Retry", "retry"),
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
            Tool("Undo", "move('undo')", key="u"),
            Tool("Redo", "move('redo')", key="y"),
            Tool("Hint", "hint", key="i"),
            Tool("Step", "step", key="."),
            Tool("Skip", "skip", key="f"),
            Tool("Pause", "pause", key="p"),
            Tool("No solution", "move('claim')", key="z"),
            Tool("Next", "new", key="n"),
            Tool("Share", "share", key="c"),
            classes="tools",
        )

    def show_phase(self, phase: Phase, may_claim: bool) -> None:
        self.offer(AFTERWARD.get(phase) or IN_PLAY | ({"move('claim')"} if may_claim else set()))
        self["pause"].lit = phase is Phase.PAUSED
