"""The Snake tab: on each tick it passes the player's turn, or the autopilot's steps, to the rules."""

import asyncio
from dataclasses import asdict, replace

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from engines.record import Record
from engines.snake.rules import Change, Snake
from engines.snake.settings import Settings
from engines.snake.turns import Turns
from tui.launch import random_seed
from tui.snake import notes
from tui.snake.assist import Suggestions
from tui.snake.board import SnakeBoard
from tui.snake.feed import PlanFeed
from tui.snake.pace import PILOT_SPEEDS, PLAYER_SPEEDS, SMOOTH, Pace, next_speed, speed_name
from tui.snake.panel import MealPlot, Score
from tui.widgets.controls import Readout, Tool, ToolGroup, note
from tui.widgets.game_pane import GamePane, Phase
from tui.widgets.grid import SidePanel
from tui.widgets.pane import Services

COUNTDOWN_BEAT = 0.5


class SnakePane(GamePane[Snake, Change]):
    GAME = "snake"
    RULES, CONTROLS = notes.RULES, notes.CONTROLS
    BINDINGS = [
        Binding("p,space", "pause", "Pause"),
        Binding("g", "autopilot", "Autopilot"),
        Binding("o,i", "route", "Route"),
        Binding("n", "new", "New"),
        Binding("m", "settings", "Settings"),
        Binding("plus,equals_sign", "speed(1)", show=False),
        Binding("minus", "speed(-1)", show=False),
        Binding("full_stop", "step", show=False),
        Binding("b", "choose_pilot", show=False),
        Binding("v", "compare", show=False),
    ]

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        options = services.launch.options if services.launch.tab == self.GAME else {}
        self.agent: str = options.get("pilot") or self.preferences.get("agent", "planner")
        self.piloting = bool(options.get("pilot"))
        self.pilot_speed: int = options.get("speed") or self.preferences.get("pilot_speed", 15)
        self.player_speed = Settings().speed
        self.route_wanted = self.piloting
        self.board, self.turns = SnakeBoard(), Turns()
        self.feed: PlanFeed | None = None
        self._suggestions = Suggestions(self, services, self._show_route)
        self._pace = Pace(self, self._tick, services.congested)
        self._step_owed = False
        self._note, self._speed, self._score, self._plot = Readout(), Readout(id="speed"), Score(), MealPlot()
        self._toolbar = ToolGroup(
            Tool("", "settings"),
            Tool("", "choose_pilot"),
            Tool("New", "new"),
            Tool("Retry", "retry"),
            Tool("−", "speed(-1)"),
            self._speed,
            Tool("+", "speed(1)"),
            classes="toolbar",
        )
        self._tools = ToolGroup(
            Tool("Autopilot", "autopilot", key="g"),
            Tool("Route", "route", key="o"),
            Tool("Step", "step", key="."),
            Tool("Pause", "pause", key="p"),
            Tool("Compare", "compare", key="v"),
            Tool("Share", "share", key="c"),
            classes="tools",
        )

    def compose(self) -> ComposeResult:
        yield self._toolbar
        side = SidePanel(self.board, self._score, self._plot, self._note, self._tools)
        yield Widget(self.board, side, classes="stage")

    def rules(self, record: Record) -> Snake:
        return Snake(record)

    @property
    def settings(self) -> Settings:
        return Settings(**self.preferences.get("settings", {}))

    def new_record(self, settings: Settings | None = None) -> Record:
        return Record(self.GAME, asdict(settings or self.settings), random_seed())

    def focus_board(self) -> None:
        self.board.focus()

    def room_needed(self) -> Size:
        return self.board.size_at(1) + Size(self.board.SIDE_PANEL, 4)

    @property
    def worth_asking(self) -> bool:
        return self.state.length > 2

    # Drawing.

    def show_game(self) -> None:
        record, settings = self.record, self.state.settings
        self.feed, self._step_owed = None, False
        self.turns.clear()
        self.board.show(self.state)
        self.board.countdown = 0
        if self.phase is Phase.PAUSED:
            self.piloting = record.assisted and self.preferences.get("piloting", False)
        elif record.daily or self.phase is not Phase.READY:
            self.piloting = False
        self.route_wanted &= self.piloting
        # A speed that was meant for watching is no speed to hand a player.
        self.player_speed = (
            self.settings.speed if self.piloting and settings.speed > SMOOTH else settings.speed
        )
        if not (record.daily or self.phase is Phase.REPLAY):
            self.remember(settings=asdict(replace(settings, speed=self.player_speed)))
        self._toolbar["settings"].label = f"{'Daily' if record.daily else notes.board_name(settings)} ▾"
        self._engage()
        if self.piloting and self.phase is Phase.READY:
            self.call_later(self.resume)

    def show_change(self, change: Change) -> None:
        self.board.show_change(change)
        self._show_route()
        if change.meals and self.phase is Phase.PLAYING and not self.piloting:
            self._score.show(self.state)
            self._keep_pace()

    def show_time(self, elapsed: int) -> None:
        """The figures follow the clock's slow beat, which keeps each step cheap to draw."""
        if not self.services.congested() or self.phase is not Phase.PLAYING or self.state.over:
            self._score.show(self.state)
            self._plot.show(self.state)
            self._show_note()

    def show_phase(self) -> None:
        if self.phase is not Phase.PLAYING:
            self.workers.cancel_group(self, "countdown")
            self.board.countdown = 0
        self._keep_pace()
        self._toolbar["choose_pilot"].label = f"{self.agent.title()} ▾"
        self._tools["autopilot"].lit, self._tools["route"].lit = self.piloting, self.route_wanted
        self._tools["pause"].lit = self.phase is Phase.PAUSED
        self.show_time(0)

    def _show_note(self) -> None:
        if self.phase is Phase.OVER:
            self._note.text = notes.ending(self.state, self.is_new_best, self.record.assisted)
        elif self.phase is Phase.REPLAY:
            self._note.text = note("Replay")
        elif self.feed:
            self._note.text = notes.piloted(self.agent, self.feed.proven)
        elif self.board.countdown:
            self._note.text = note(f"{self.board.countdown}…", "Get ready.")
        else:
            self._note.text = {Phase.READY: notes.READY, Phase.PAUSED: notes.PAUSED}.get(
                self.phase, Content()
            )

    def _show_route(self) -> None:
        route = searched = frozenset[int]()
        if self.route_wanted and not self.state.over:
            if not self.feed:
                route = self._suggestions.route_for(self.state)
            elif self.pilot_speed <= SMOOTH or self.phase is Phase.PAUSED:
                route, searched = self.feed.route, self.feed.searched
        self.board.route, self.board.searched = route, searched

    # Moving.

    def _keep_pace(self) -> None:
        speed = self.pilot_speed if self.piloting else self.player_speed
        self._speed.text = speed_name(speed)
        if self.feed:
            self.feed.wanted = speed // 4
        if self.phase is not Phase.PLAYING or self.board.countdown:
            self._pace.run(0)
        else:
            self._pace.run(
                speed if self.piloting else replace(self.state.settings, speed=speed).pace(self.state.length)
            )

    def _tick(self, steps: int) -> None:
        actions = self.feed.take(steps) if self.feed else [self.turns.take(self.state.heading) * steps]
        for action in filter(None, actions):
            if self.can_move:
                self.play(action)

    def on_snake_board_turned(self, message: SnakeBoard.Turned) -> None:
        self._steer(message.direction)

    def on_snake_board_beckoned(self, message: SnakeBoard.Beckoned) -> None:
        heading = self.turns.last(self.state.heading)
        sideways = heading in "UD" if heading else abs(message.right) > abs(message.down)
        self._steer("LR"[message.right > 0] if sideways else "UD"[message.down > 0])

    def _steer(self, direction: str) -> None:
        if self.phase in (Phase.OVER, Phase.REPLAY) or self.cramped or self.piloting:
            return
        if self.phase is Phase.PAUSED:
            self.resume()
        if self.board.countdown:  # only the last word counts, while there is time to think
            self.turns.clear()
        self.turns.press(direction, self.state.heading)
        if not self.state.heading:
            self._tick(1)

    def resume(self) -> None:
        if self.piloting:
            super().resume()
            self.mark_assisted()
        elif self.phase is Phase.PAUSED:
            super().resume()
            self._count_down()

    def action_pause(self) -> None:
        if self.phase is Phase.READY:
            self.resume()
        else:
            super().action_pause()

    def _count_down(self) -> None:
        async def count() -> None:
            while self.board.countdown:
                await asyncio.sleep(COUNTDOWN_BEAT)
                self.board.countdown -= 1
                self.show_phase()

        if self.phase is Phase.PLAYING and self.state.heading:
            self.turns.clear()
            self.board.countdown = 3
            self.show_phase()
            self.run_worker(count(), group="countdown", exclusive=True)

    def action_speed(self, change: int) -> None:
        if self.piloting:
            self.pilot_speed = next_speed(self.pilot_speed, change, PILOT_SPEEDS)
            self.remember(pilot_speed=self.pilot_speed)
        else:
            speed = self.player_speed = next_speed(self.player_speed, change, PLAYER_SPEEDS)
            slower = self.in_progress and speed < self.state.settings.speed
            if self.record.daily:
                self.record.assisted |= speed < self.state.settings.speed and self.phase is not Phase.OVER
            else:
                self.remember(settings=asdict(replace(self.settings, speed=speed)))
                if slower or self.phase is Phase.READY:
                    self.state.settings = replace(self.state.settings, speed=speed)
                    self.record.settings = asdict(self.state.settings)
        self._keep_pace()
        self._show_route()

    # The autopilot.

    def _engage(self) -> None:
        """Hand the snake to the chosen agent, or to the player."""
        self.workers.cancel_group(self, "feed")
        self._suggestions.forget()
        self.feed = PlanFeed(self.agent, self.state) if self.piloting and not self.state.over else None
        if self.feed:
            self.record.assisted = True
            self._fill(self.feed)
        if self.phase is not Phase.REPLAY:
            self.remember(agent=self.agent, piloting=self.piloting)
        self._show_route()

    @work(group="feed")
    async def _fill(self, feed: PlanFeed) -> None:
        def arrived() -> None:
            self._show_route()
            if self._step_owed:
                self.action_step()

        await feed.fill(self.services, arrived)

    def _switch_pilot(self, on: bool) -> None:
        self.piloting = self.route_wanted = on
        self.workers.cancel_group(self, "countdown")
        self.board.countdown = 0
        self._engage()
        self.show_phase()

    def action_autopilot(self) -> None:
        self._switch_pilot(not self.piloting)
        if self.piloting:
            self.resume()
        else:
            self._count_down()

    def action_step(self) -> None:
        if not self.piloting:
            self._switch_pilot(True)
        if self.feed:
            self._step_owed = not self.feed.ready
            self.resume()
            self._tick(1)
            self.pause()

    def action_route(self) -> None:
        self.route_wanted = not self.route_wanted
        if self.phase is not Phase.OVER:
            self.record.assisted = True
        self._show_route()
        self.show_phase()

    def action_choose_pilot(self) -> None:
        from tui.widgets.dialogs import Menu

        def chosen(agent: str | None) -> None:
            if agent:
                self.agent = agent
                self._switch_pilot(True)
                self.resume()

        options = {agent.title(): agent for agent in notes.PILOTS}
        self.app.push_screen(Menu(self._toolbar["choose_pilot"], options, self.agent), chosen)

    def action_compare(self) -> None:
        """On this game's seed only if seeing its food can't help the player to a record."""
        from tui.snake.compare import Compare

        spent = (self.record.assisted or self.phase is Phase.OVER) and not self.record.daily
        self.app.push_screen(
            Compare(self.state.settings, self.record.seed if spent else random_seed(), self.services)
        )

    def action_settings(self) -> None:
        from tui.snake.setup import settings_dialog

        def chosen(settings: Settings | None) -> None:
            if settings:
                self.give_up_for(lambda: self.new_record(settings))

        self.app.push_screen(settings_dialog(self.settings), chosen)
