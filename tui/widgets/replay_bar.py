"""The controls of a replay: it keeps the time, and says how many moves should be on the board."""

from bisect import bisect_right
from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message
from textual.reactive import var
from textual.timer import Timer
from textual.widget import Widget

from engines.record import Record
from tui.play.stopwatch import Stopwatch
from tui.widgets.controls import Readout, Tool, bar

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 64)
FRAME = 1 / 30


class ReplayBar(Widget, can_focus=True):
    BINDINGS = [
        Binding("space,p", "play_or_pause", "Play"),
        Binding("left,h,a,comma", "step(-1)", "Back"),
        Binding("right,l,d,full_stop", "step(1)", "Step"),
        Binding("plus,equals_sign", "speed(1)", "Faster"),
        Binding("minus", "speed(-1)", "Slower"),
        Binding("home", "jump(0)", show=False),
        Binding("end", "jump(1)", show=False),
        Binding("escape,q,n", "close", "Close"),
    ]

    playing = var(False, init=False)

    class Moved(Message):
        """`count` or the time has changed."""

    class Closed(Message):
        pass

    def __init__(self, record: Record, playing: bool, congested: Callable[[], bool]) -> None:
        super().__init__()
        self.moves = record.moves
        self.count = 0
        self.clock = Stopwatch()
        self.set_reactive(ReplayBar.playing, playing)
        self._congested = congested
        self._frames: Timer | None = None
        self._toggle = Tool("Play", "play_or_pause", id="play-or-pause")
        self._speed = Readout("1×", id="replay-speed")
        self._track = Readout(id="track")

    def compose(self) -> ComposeResult:
        yield Readout("Replay", id="replay-title")
        yield Tool("◀", "step(-1)")
        yield self._toggle
        yield Tool("▶", "step(1)")
        yield Tool("−", "speed(-1)")
        yield self._speed
        yield Tool("+", "speed(1)")
        yield self._track
        yield Tool("Retry", "retry")
        yield Tool("Close", "close")

    def on_mount(self) -> None:
        self.watch_playing(self.playing)
        self.focus()

    def on_resize(self) -> None:
        self._draw_track()

    def on_click(self, event: events.Click) -> None:
        """A click on the track jumps to that part of the game."""
        if event.widget is self._track:
            along = event.screen_x - self._track.region.x
            self.action_jump(min(1, along / max(1, self._track_width - 1)))

    def watch_playing(self, playing: bool) -> None:
        self._toggle.label = "Pause" if playing else "Play"
        if self._frames:
            self._frames.stop()
        self._frames = self.set_interval(FRAME, self._advance) if playing else None
        if playing:
            self.clock.start()
        else:
            self.clock.stop()

    def seek(self, count: int) -> None:
        """Stop just after that many moves."""
        self.playing = False
        count = max(0, min(count, len(self.moves)))
        self.clock = Stopwatch(self.moves[count - 1].at if count else 0, self.clock.rate)
        self._move_to(count)

    def action_play_or_pause(self) -> None:
        if self.count == len(self.moves):
            self.seek(0)
        self.playing = not self.playing

    def action_step(self, moves: int) -> None:
        self.seek(self.count + moves)

    def action_jump(self, part: float) -> None:
        self.seek(round(part * len(self.moves)))

    def action_speed(self, change: int) -> None:
        rate = SPEEDS[max(0, min(SPEEDS.index(self.clock.rate) + change, len(SPEEDS) - 1))]
        self.clock = Stopwatch(self.clock.elapsed, rate)
        self._speed.text = f"{rate:g}×"
        self.watch_playing(self.playing)

    def action_close(self) -> None:
        self.post_message(self.Closed())

    def _advance(self) -> None:
        if self._congested() or not self.playing:
            return
        count = bisect_right(self.moves, self.clock.elapsed, self.count, key=lambda move: move.at)
        if count == len(self.moves):
            self.seek(count)
        else:
            self._move_to(count)

    def _move_to(self, count: int) -> None:
        self.count = count
        self._draw_track()
        self.post_message(self.Moved())

    @property
    def _track_width(self) -> int:
        return max(0, self._track.size.width - 2 * len(str(len(self.moves))) - 2)

    def _draw_track(self) -> None:
        total = len(self.moves)
        self._track.text = bar(self.count / max(1, total), self._track_width) + f" {self.count}/{total}"
