"""The tab that every game extends: a live game, and the replays that are shown in its place."""

from dataclasses import dataclass
from time import monotonic
from typing import ClassVar

from textual import events
from textual.message import Message

from engines.record import Record, State
from tui.widgets.live_pane import Change, LivePane, Phase
from tui.widgets.pane import Services
from tui.widgets.replay_bar import ReplayBar

FEW_MOVES = 8
"""Up to so many moves of a replay are drawn one by one; more, by drawing the game afresh."""
SLICE = 0.03
"""Seconds of a far jump between two chances for a key to be answered."""


class GamePane(LivePane[State, Change]):
    """Its first child should have the class `toolbar`: a replay's controls take that place."""

    REPLAY_ACTIONS: ClassVar[set[str]] = {"retry", "share"}
    """The pane's actions that still work while a replay is shown."""

    @dataclass
    class ReplayClosed(Message):
        back_to: str | None
        """The tab that asked for the replay, if another did."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.replay_bar: ReplayBar | None = None
        self.shown_moves = 0
        """How many of a replay's moves `state` has had."""
        self._waiting: Record
        """The player's own game, while a replay is shown."""
        self._back_to: str | None = None

    def on_mount(self) -> None:
        launch = self.services.launch
        given = launch.record if launch.tab == self.GAME else None
        if given and not given.moves:
            self._load(given)
            return
        self._load(self.services.store.unfinished(self.GAME) or self.new_record())
        if given:
            self.replay(given)

    def arrive(self) -> None:
        if self.replay_bar:
            self.replay_bar.focus()
        else:
            super().arrive()

    def leave(self) -> None:
        if self.replay_bar:
            self.replay_bar.playing = False
        super().leave()

    def open(self, record: Record) -> None:
        self._remove_replay_bar()
        super().open(record)

    def replay(self, record: Record, *, playing: bool = True, back_to: str | None = None) -> None:
        """Show a finished game from its start, until the player closes it."""
        self.pause()
        if not self.replay_bar:
            self._waiting = self.record
        self._remove_replay_bar()
        self.replay_bar = ReplayBar(record, playing, self.services.congested)
        self.shown_moves, self._back_to = 0, back_to
        self._show(record, self.rules(record), Phase.REPLAY)
        self.show_time(0)
        self.add_class("-replay")
        self.mount(self.replay_bar, before=0)

    def on_replay_bar_moved(self) -> None:
        """Catch up with the bar. A far jump is made in slices."""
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
        self.open(self._waiting)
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
