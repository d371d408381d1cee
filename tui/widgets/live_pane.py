"""The life of a game, once for all games: clock, pause, autosave, giving up and undo."""

from collections.abc import Callable
from dataclasses import asdict, replace
from enum import Enum, auto
from typing import Any, ClassVar, Generic, TypeVar

from textual.binding import Binding
from textual.reactive import var
from textual.timer import Timer

from engines.record import Move, Moves, Record, Result, State, replayed
from tui.launch import random_seed
from tui.play.stopwatch import Stopwatch
from tui.widgets.pane import Pane, Services

HEARTBEAT = 0.2
"""Seconds between saves while the clock runs: the most time that a kill can lose."""

Change = TypeVar("Change")


class Phase(Enum):
    READY = auto()
    PLAYING = auto()
    PAUSED = auto()
    OVER = auto()
    REPLAY = auto()


class LivePane(Pane, Generic[State, Change]):
    """A subclass gives the rules, turns its widgets' messages into `play(action)`, and draws."""

    GAME: ClassVar[str]
    BINDINGS = [
        Binding("r", "retry", "Retry", show=False),
        Binding("p", "pause", "Pause", show=False),
        Binding("c", "share", "Share", show=False),
    ]

    phase = var(Phase.READY, init=False)
    record: Record
    state: State

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.clock = Stopwatch()
        self.preferences = services.store.preferences(self.GAME)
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

    def on_unmount(self) -> None:
        if self.in_progress:
            self.save()

    def arrive(self) -> None:
        self.focus_board()

    def leave(self) -> None:
        self.pause()

    def open(self, record: Record) -> None:
        """Play this game. One in progress is set aside, still saved."""
        self.pause()
        self._load(record)
        self.arrive()

    def remember(self, **preferences: Any) -> None:
        self.preferences |= preferences
        self.services.store.remember(self.GAME, **preferences)

    def _load(self, record: Record) -> None:
        state = replayed(self.rules, record)
        begun = record.moves or record.elapsed
        self.clock = Stopwatch(record.elapsed)
        self._show(record, state, Phase.OVER if state.over else Phase.PAUSED if begun else Phase.READY)

    def _show(self, record: Record, state: State, phase: Phase) -> None:
        self.workers.cancel_node(self)
        self.record, self.state = record, state
        self.set_reactive(LivePane.phase, phase)
        self._keep_time()
        self.show_game()
        self.show_phase()
        self.show_time(record.elapsed)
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
        if self.services.store.standing(self.record, result).is_best:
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
