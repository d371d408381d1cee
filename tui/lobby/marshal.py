"""Runs a race on the event loop: starts it, hears its racers, keeps its time and tells them how it stands."""

import asyncio
from collections.abc import Callable

from tui.lobby.messages import AskReplay, Close, InRace, Progress, RaceView, Replay, Retire, Stage
from tui.lobby.race import Race, Racer, Seat

TICK = 0.5
GAP = 0.04
"""The least seconds between two views, however fast sixteen people click."""


class Marshal:
    def __init__(self, race: Race, on_change: Callable[["Marshal"], None] = lambda marshal: None) -> None:
        """`on_change` is called when the view has changed, and so just once with the race over."""
        self.race = race
        self.audience: set[Seat] = set()
        """The racers who still have the race, or its result, on their screens."""
        self._on_change = on_change
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._told: RaceView | None = None
        self._told_at = 0.0

    def start(self) -> None:
        self.race.start()
        for racer in self.race.racers:
            self._admit(racer)
        self._tell()

    def hear(self, seat: Seat, message: InRace) -> None:
        race = self.race
        if (racer := race.racer(seat)) is None:
            return
        match message:
            case Progress():
                race.report(racer, message)
            case Retire():
                race.leave(racer)
            case Close():
                race.leave(racer)
                self.audience.discard(seat)
            case AskReplay(number) if not racer.is_in:
                for other in race.racers:
                    if other.seat.number == number and not other.is_in:
                        seat.send(Replay(race.number, tuple(other.moves)))
        self._tell()

    def drop(self, seat: Seat) -> None:
        self.audience.discard(seat)
        if racer := self.race.racer(seat):
            self.race.drop(racer)
            self._tell()

    def come_back(self, racer: Racer, seat: Seat) -> None:
        self.race.come_back(racer, seat)
        self._admit(racer)
        self._tell()

    def _admit(self, racer: Racer) -> None:
        self.audience.add(racer.seat)
        racer.seat.send(self.race.go(racer))

    def _tell(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.race.tick()
        now, view = self._loop.time(), self.race.view()
        is_news = view != self._told
        if is_news and now < self._told_at + GAP:
            self._timer = self._loop.call_at(self._told_at + GAP, self._tell)
            return
        self._timer = None if view.stage is Stage.OVER else self._loop.call_later(TICK, self._tell)
        if is_news:
            self._told, self._told_at = view, now
            for seat in tuple(self.audience):
                seat.send(view)
            self._on_change(self)
