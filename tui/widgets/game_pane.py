"""The life of a game, once for all games: clock, pause, autosave, giving up, undo and replay."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from enum import Enum, auto
from time import monotonic
from typing import Any, ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.reactive import var
from textual.timer import Timer

from engines.record import Move, Moves, Record, Result, State, replayed
from tui.launch import random_seed
from tui.widgets.pane import Pane, Services
from tui.widgets.replay_bar import ReplayBar
from tui.widgets.stopwatch import Stopwatch

HEARTBEAT = 0.2
"""Seconds between saves while the clock runs: the most time that a kill can lose."""
FEW_MOVES = 8
"""Up to so many moves of a replay are drawn one by one; more, by drawing the game afresh."""
SLICE = 0.06

Change = TypeVar("Change")


class Phase(Enum):
    READY = auto()
    PLAYING = auto()
    PAUSED = auto()
    OVER = auto()
    REPLAY = auto()


class GamePane(Pane, Generic[State, Change]):
    """A subclass gives the rules, turns its widgets' messages into `play(action)`, and draws.

    Its first child should have the class `toolbar`: a replay's controls take that place.
    """

    GAME: ClassVar[str]
    REPLAY_ACTIONS: ClassVar[set[str]] = {"retry", "share"}
    """The pane's actions that still work while a replay is shown."""
    BINDINGS = [
        Binding("r", "retry", "Retry", show=False),
        Binding("p", "pause", "Pause", show=False),
        Binding("c", "share", "Share", show=False),
    ]

    phase = var(Phase.READY, init=False)
    record: Record
    state: State

    @dataclass
    class ReplayClosed(Message):
        back_to: str | None
        """The tab that asked for the replay, if another did."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.clock = Stopwatch()
        self.preferences = services.store.preferences(self.GAME)
        self.replay_bar: ReplayBar | None = None
        self.shown_moves = 0
        """How many of a replay's moves `state` has had."""
        self._live: Record
        """The player's own game, which waits while a replay is shown."""
        self._back_to: str | None = None
        self._best: Record | None = None
        self._heartbeat: Timer | None = None

    # What each game supplies.

    def rules(self, record: Record) -> State:
        raise NotImplementedError

    @property
    def settings(self) -> Any:
        """The game's `Settings` as the player last chose them."""
        raise NotImplementedError

    def new_record(self, settings: Any = None) -> Record:
        return Record(self.GAME, asdict(settings or self.settings), random_seed())

    def show_game(self) -> None:
        """Draw everything: `record` and `state` are new."""

    def show_change(self, change: Change) -> None:
        """Draw what one move changed."""

    def show_phase(self) -> None:
        """Draw what depends on `phase`."""

    def show_time(self, elapsed: int) -> None:
        """Draw the clock."""

    def focus_board(self) -> None:
        """Focus what the keys should steer."""

    # Coming and going.

    def on_mount(self) -> None:
        launch = self.services.launch
        given = launch.record if launch.tab == self.GAME else None
        if given and not given.moves:
            self._load(given)
            return
        self._load(self.services.store.unfinished(self.GAME) or self.new_record())
        if given:
            self.replay(given)

    def on_unmount(self) -> None:
        if self.in_progress:
            self.save()

    def arrive(self) -> None:
        if self.replay_bar:
            self.replay_bar.focus()
        else:
            self.focus_board()

    def leave(self) -> None:
        if self.replay_bar:
            self.replay_bar.playing = False
        self.pause()

    def open(self, record: Record) -> None:
        """Play this game. One in progress is set aside, still saved."""
        self.pause()
        self._remove_replay_bar()
        self._load(record)
        self.arrive()

    def remember(self, **preferences: Any) -> None:
        self.preferences |= preferences
        self.services.store.remember(self.GAME, **preferences)

    def _load(self, record: Record) -> None:
        self._live = record
        state = replayed(self.rules, record)
        begun = record.moves or record.elapsed
        self.clock = Stopwatch(record.elapsed)
        self._show(record, state, Phase.OVER if state.over else Phase.PAUSED if begun else Phase.READY)

    def _show(self, record: Record, state: State, phase: Phase) -> None:
        self.workers.cancel_node(self)
        self.record, self.state = record, state
        self.set_reactive(GamePane.phase, phase)
        self._keep_time()
        self.show_game()
        self.show_phase()
        self.show_time(self.replay_bar.clock.elapsed if self.replay_bar else record.elapsed)
        self.check_room()

    # Playing.

    @property
    def in_progress(self) -> bool:
        return self.phase in (Phase.PLAYING, Phase.PAUSED)

    @property
    def can_move(self) -> bool:
        return self.phase in (Phase.READY, Phase.PLAYING) and not self.cramped

    @property
    def covered(self) -> bool:
        """Whether the game waits for a gesture before it can be played."""
        return self.phase is Phase.PAUSED

    def may_move(self) -> bool:
        """Ask before acting on a gesture. On a covered game, it only uncovers."""
        if self.covered:
            self.resume()
            return False
        return self.can_move

    def may_help(self) -> bool:
        """Ask before giving help, which uncovers the game and marks it as assisted."""
        if self.covered:
            self.resume()
        if self.can_move:
            self.mark_assisted()
        return self.can_move

    @property
    def result(self) -> Result:
        return self.state.result(self.record.elapsed)

    @property
    def is_new_best(self) -> bool:
        return self._best is self.record

    def play(self, action: str) -> Change:
        """Make a move, which starts the clock if it is the first. Check `can_move` before."""
        move = Move(self.clock.elapsed, action)
        change: Change = self.state.apply(move)
        self.record.moves.append(move)
        self.show_change(change)
        if self.state.over:
            self._finish(move.at)
        else:
            self.phase = Phase.PLAYING
            self.save()
        return change

    def take_back(self) -> None:
        """Undo the last move. A finished game stays in the records as it ended, and a copy plays on."""
        if self.phase is Phase.OVER:
            self.record = replace(self.record.again(), moves=Moves(self.record.moves))
        self.record.moves.pop()
        self.record.assisted = True
        self._live = self.record
        self._show(self.record, replayed(self.rules, self.record), Phase.PLAYING)

    def mark_assisted(self) -> None:
        if self.phase not in (Phase.OVER, Phase.REPLAY) and not self.record.assisted:
            self.record.assisted = True
            if self.in_progress or self.record.daily:  # a daily can be opened afresh
                self.save()

    def pause(self) -> None:
        if self.phase is Phase.PLAYING:
            self.phase = Phase.PAUSED
            self.save()

    def resume(self) -> None:
        """Run the clock, of a paused game or of one whose time counts before its first move."""
        if self.phase in (Phase.READY, Phase.PAUSED) and not self.cramped:
            self.phase = Phase.PLAYING

    def watch_phase(self) -> None:
        self._keep_time()
        self.show_phase()

    def _keep_time(self) -> None:
        """The clock and the heartbeat run while the game is being played, and only then."""
        if self._heartbeat:
            self._heartbeat.stop()
        if self.phase is Phase.PLAYING:
            self.clock.start()
            self.save()
            self._heartbeat = self.set_interval(HEARTBEAT, self._beat)
        else:
            self.clock.stop()

    def save(self) -> None:
        self.record.elapsed = self.clock.elapsed
        self.services.store.save(self.record)

    def _beat(self) -> None:
        if self.phase is Phase.PLAYING:
            self.save()
            self.show_time(self.record.elapsed)

    def _finish(self, elapsed: int) -> None:
        self.clock = Stopwatch(elapsed)
        self.record.elapsed = elapsed
        result = self.result
        if self.services.store.is_best(self.record, result):
            self._best = self.record
        self.services.store.save(self.record, result)
        self.show_time(elapsed)
        self.phase = Phase.OVER

    # Starting over.

    @property
    def worth_asking(self) -> bool:
        """Whether the player would mind losing the game in progress."""
        return True

    def give_up_for(self, next_record: Callable[[], Record]) -> None:
        """Start another game. One in progress is given up, if the player confirms that."""

        def proceed(confirmed: bool | None) -> None:
            if confirmed:
                if self.in_progress:
                    self._finish(self.clock.elapsed)
                self.open(next_record())

        if self.in_progress and (self.worth_asking or self.record.daily):
            from tui.widgets.dialogs import ConfirmGivingUp

            self.app.push_screen(ConfirmGivingUp(), proceed)
        else:
            proceed(True)

    def start_with(self, settings: Any) -> None:
        """For a dialog's answer, which is None if it was cancelled."""
        if settings:
            self.give_up_for(lambda: self.new_record(settings))

    def action_new(self) -> None:
        self.give_up_for(self.new_record)

    def action_retry(self) -> None:
        if self.phase is not Phase.READY:
            self.give_up_for(self.record.again)

    def action_pause(self) -> None:
        if self.phase is Phase.PAUSED:
            self.resume()
        else:
            self.pause()

    def action_share(self) -> None:
        from tui.formats.share import share_command
        from tui.widgets.dialogs import Share

        if self.phase in (Phase.OVER, Phase.REPLAY):
            self.app.push_screen(Share(share_command(self.record, self.services.launch.host)))
        else:
            self.notify("Finish the game first, then share its deal.")

    # Replays.

    def replay(self, record: Record, *, playing: bool = True, back_to: str | None = None) -> None:
        """Show a finished game from its start, until the player closes it."""
        self.pause()
        self._remove_replay_bar()
        self.replay_bar = ReplayBar(record, playing, self.services.congested)
        self.shown_moves, self._back_to = 0, back_to
        self._show(record, self.rules(record), Phase.REPLAY)
        self.add_class("-replay")
        self.mount(self.replay_bar, before=0)

    def on_replay_bar_moved(self) -> None:
        """Catch up with the bar. A far jump is made in slices, between which keys are still answered."""
        if not (bar := self.replay_bar):
            return
        moves = self.record.moves
        if 0 < bar.count - self.shown_moves <= FEW_MOVES:
            while self.shown_moves < bar.count:
                self.show_change(self.state.apply(moves[self.shown_moves]))
                self.shown_moves += 1
            self.show_phase()
        elif bar.count != self.shown_moves:
            state, count = (
                (self.state, self.shown_moves)
                if bar.count > self.shown_moves
                else (self.rules(self.record), 0)
            )
            deadline = monotonic() + SLICE
            while count < bar.count and monotonic() < deadline:
                state.apply(moves[count])
                count += 1
            self.shown_moves = count
            self._show(self.record, state, Phase.REPLAY)
            if count < bar.count:
                self.call_after_refresh(self.on_replay_bar_moved)
        self.show_time(bar.clock.elapsed)

    def on_replay_bar_closed(self) -> None:
        self.open(self._live)
        self.post_message(self.ReplayClosed(self._back_to))

    def _remove_replay_bar(self) -> None:
        if self.replay_bar:
            self.replay_bar.remove()
            self.replay_bar = None
            self.remove_class("-replay")

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if self.replay_bar and event.widget is not self.replay_bar:
            self.replay_bar.focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.phase is not Phase.REPLAY or action in self.REPLAY_ACTIONS
