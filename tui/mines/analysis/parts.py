"""The analysis board's own widgets."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from engines.mines.grid import COVERED
from engines.mines.rules import FLAG
from engines.mines.sketch import Sketch
from tui.locale import tr, trn
from tui.mines.board import MineBoard
from tui.widgets.controls import Tool, ToolGroup
from tui.widgets.dialogs import Notice, close_button


class SketchBoard(MineBoard):
    """Its keys move the cursor as in a game. Those that would play are the screen's, for typing."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("click", "flag", "pencil")


class Keypad(ToolGroup):
    def __init__(self) -> None:
        faces = {**{str(number): number for number in range(9)}, "■": COVERED, "⚑": FLAG}
        keys = (Tool(label, f"put({face})") for label, face in faces.items())
        super().__init__(Tool("", "resize"), *keys, classes="toolbar")

    def show_size(self, sketch: Sketch) -> None:
        self["resize"].label = trn(
            "{width}×{height}, {count} mine ▾",
            "{width}×{height}, {count} mines ▾",
            sketch.mines,
            width=sketch.width,
            height=sketch.height,
        )


class Copied(Notice[None]):
    """The text stands alone on the screen, so that it can be selected where a terminal takes no copy."""

    BINDINGS = [Binding("enter,space,c", "close")]

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def compose(self) -> ComposeResult:
        self.app.copy_to_clipboard(self._text)
        advice = tr(
            "This is now on your clipboard, if the terminal allows that. If not, select it with Shift held."
        )
        yield VerticalScroll(Static(advice, id="advice"), Static(self._text, markup=False))
        yield close_button()
