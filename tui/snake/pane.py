"""The Snake tab: on each tick it passes the player's turn, or the autopilot's steps, to the rules."""

from dataclasses import asdict, replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size

from engines.snake.game import GAME
from engines.snake.rules import Change, Snake
from engines.snake.settings import Settings
from tui.launch import random_seed
from tui.locale import later, tr
from tui.play.live import LiveGame
from tui.play.shown import Phase
from tui.snake import notes
from tui.snake import speed as speeds
from tui.snake.board import SnakeBoard
from tui.snake.pace import PILOT_SPEEDS, PLAYER_SPEEDS, SMOOTH, Pace, next_speed, speed_name
from tui.snake.panel import SnakePanel
from tui.snake.steering import Steering
from tui.widgets.controls import Readout, Tool, ToolGroup, note
from tui.widgets.game_pane import NEXT_GAME, GamePane
from tui.widgets.grid import Stage
from tui.widgets.pane import Services
from tui.widgets.result_card import Ending


class SnakePane(GamePane[Snake, Change]):
    GAME = GAME
    HELP_ACTIONS = {"autopilot", "route", "step"}
    RULES, CONTROLS = notes.RULES, notes.CONTROLS
    BINDINGS = [
        NEXT_GAME,
        Binding("p,space", "pause", later("Pause")),
        Binding("g", "autopilot", later("Autopilot")),
        Binding("o,i", "route", later("Route")),
        Binding("n", "new", later("New")),
        Binding("m", "settings", later("Settings")),
        Binding("plus,equals_sign", "speed(1)", show=False),
        Binding("minus", "speed(-1)", show=False),
        Binding("full_stop", "step", show=False),
        Binding("b", "choose_pilot", show=False),
        Binding("v", "compare", show=False),
    ]

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        options = services.launch.options if services.launch.tab == GAME.name else {}
        self.agent: str = options.get("pilot") or self.preferences.get("agent", "planner")
        self.piloting = self.route_wanted = bool(options.get("pilot"))
        self.pilot_speed: int = options.get("speed") or self.preferences.get("pilot_speed", 15)
        self.player_speed = Settings().speed
        self.board = SnakeBoard()
        self.panel = SnakePanel(self.board, self.best_line, self.card)
        self.steering = Steering(self, services, self._planned)
        self._pace = Pace(self, self._tick, services.congested)
        self._step_owed = False
        self._speed = Readout(id="speed")
        self._toolbar = ToolGroup(
            Tool("", "settings"),
            Tool("", "choose_pilot"),
            Tool(tr("New"), "new"),
            Tool(tr("Retry"), "retry"),
            self.daily_tool,
            Tool("−", "speed(-1)"),
            self._speed,
            Tool("+", "speed(1)"),
            classes="toolbar",
        )

    def compose(self) -> ComposeResult:
        yield self._toolbar
        yield Stage(self.panel)

    def switch_to(self, live: LiveGame[Snake]) -> None:
        """A new game waits for the player, whoever steered the last one."""
        self.piloting = False
        super().switch_to(live)

    def focus_board(self) -> None:
        self.board.focus()

    def room_needed(self) -> Size:
        board = self.board.size_at(1)
        return Size(board.width + self.board.SIDE_PANEL, max(12, board.height + 4))

    # Drawing.

    def show_game(self) -> None:
        record, settings = self.record, self.state.settings
        self.board.show(self.state)
        if self.phase is Phase.PAUSED:
            self.piloting = record.assisted and self.preferences.get("piloting", False)
        elif record.daily or self.phase is not Phase.READY:
            self.piloting = False
        # A speed that was meant for watching is no speed to hand a player.
        self.player_speed = self.settings.speed if settings.speed > SMOOTH else settings.speed
        if self.live.terms.sets_preferences and not self.playback:
            self.remember(settings=asdict(replace(settings, speed=self.player_speed)))
            speeds.play_at(self.live, self.player_speed)
        self._toolbar["settings"].label = f"{notes.board_name(settings)} ▾"
        self._hand_over(self.piloting)
        if self.piloting and self.phase is Phase.READY:
            self.call_after_refresh(self.resume)

    def show_change(self, change: Change) -> None:
        self.board.show_change(change)
        self._show_route()
        if change.meals and self.phase is Phase.PLAYING and not self.piloting:
            self.panel.score.show(self.state)
            self._keep_pace()

    def show_time(self, elapsed: int) -> None:
        """The figures follow the clock's slow beat, which keeps each step cheap to draw."""
        if not (self.phase is Phase.PLAYING and self.services.congested()):
            self.panel.show(self.state, self._note())

    def show_phase(self) -> None:
        if self.phase is not Phase.PLAYING:
            self.board.countdown = 0
        self._keep_pace()
        self._show_route()
        self._toolbar["choose_pilot"].label = f"{notes.agent_name(self.agent)} ▾"
        self.panel.show_tools(self.phase, self.piloting, self.route_wanted)
        self.panel.show(self.state, self._note())

    on_snake_board_counted = show_phase

    def _note(self) -> Content:
        if self.state.over:
            return notes.ended(self.state)
        if feed := self.steering.feed:
            return notes.piloted(self.agent, feed.proven, self.phase is Phase.PAUSED)
        if self.board.countdown:
            return note(f"{self.board.countdown}…", tr("Get ready."))
        if self.phase is Phase.READY:
            return notes.ready(daily=bool(self.record.daily))
        return notes.paused() if self.phase is Phase.PAUSED else Content()

    def ending(self) -> Ending:
        return notes.ending(self.state)

    def result_tools(self) -> list[Tool]:
        return [*super().result_tools(), Tool(tr("Compare"), "compare", key="v")]

    def _show_route(self) -> None:
        blur = self.piloting and self.pilot_speed > SMOOTH and self.phase is Phase.PLAYING
        shown = self.route_wanted and not (self.state.over or blur)
        self.board.route, self.board.searched = self.steering.route() if shown else (frozenset(), frozenset())

    # Moving.

    def _keep_pace(self) -> None:
        speed = self.pilot_speed if self.piloting else self.player_speed
        self._speed.text = speed_name(speed)
        if self.phase is not Phase.PLAYING or self.board.countdown:
            self._pace.run(0)
        elif self.piloting:
            self._pace.run(speed)
        else:
            self._pace.run(replace(self.state.settings, speed=speed).pace(self.state.length))

    def _tick(self, steps: int) -> None:
        if self.can_move:
            for action in self.steering.actions(steps):
                self.play(action)

    def on_snake_board_turned(self, message: SnakeBoard.Turned) -> None:
        self._steer(message.direction)

    def on_snake_board_beckoned(self, message: SnakeBoard.Beckoned) -> None:
        if self.may_move():
            self._steer(self.steering.toward(message.right, message.down))

    def _steer(self, direction: str) -> None:
        if self.covered:
            self.resume()
        if self.can_move and not self.piloting:
            if self.board.countdown:  # while there is time to think, the last word counts
                self.steering.turns.clear()
            if self.phase is not Phase.READY:
                self.steering.turns.press(direction, self.state.heading)
            elif self.state.survives(direction):  # a first key that would crash at once is ignored
                self.play(direction)

    def resume(self) -> None:
        if self.piloting or self.phase is Phase.PAUSED:
            super().resume()
            self._count_down()

    def _count_down(self) -> None:
        if self.phase is Phase.PLAYING and self.state.heading and not self.piloting:
            self.steering.turns.clear()
            self.board.count_down()
            self.show_phase()

    def action_speed(self, change: int) -> None:
        if self.piloting:
            self.pilot_speed = next_speed(self.pilot_speed, change, PILOT_SPEEDS)
            self.remember(pilot_speed=self.pilot_speed)
        else:
            self._set_player_speed(next_speed(self.player_speed, change, PLAYER_SPEEDS))
        self.show_phase()

    def _set_player_speed(self, speed: int) -> None:
        if speeds.is_help(self.live, speed) and not self.allows_help("slower"):
            return
        self.player_speed = speed
        speeds.play_at(self.live, speed)
        if self.live.terms.sets_preferences:
            self.remember(settings=asdict(replace(self.settings, speed=speed)))
            self.show_standing()

    # The autopilot.

    def _hand_over(self, piloting: bool) -> None:
        self.piloting = self.route_wanted = piloting
        self._step_owed, self.board.countdown = False, 0
        self.steering.hand_over(self.state, self.agent if piloting else None)
        if piloting:
            self.live.mark_assisted()
        if self.phase is not Phase.REPLAY:
            self.remember(agent=self.agent, piloting=piloting)

    def _planned(self) -> None:
        self._show_route()
        if self._step_owed:
            self.action_step()

    def _switch_pilot(self, piloting: bool) -> None:
        self._hand_over(piloting)
        if piloting:
            self.resume()
        self._count_down()
        self.show_phase()

    def action_autopilot(self) -> None:
        if self.allows_help("autopilot", easy_slip=True):
            self._switch_pilot(not self.piloting)

    def action_step(self) -> None:
        if not self.allows_help("step"):
            return
        if not self.piloting:
            self._switch_pilot(True)
        if feed := self.steering.feed:
            self._step_owed = not feed.ready
            self.resume()
            self._tick(1)
            self.live.pause()

    def action_route(self) -> None:
        if self.allows_help("route", easy_slip=True):
            self.route_wanted = not self.route_wanted
            self.show_phase()

    # Dialogs.

    def action_choose_pilot(self) -> None:
        from tui.widgets.dialogs import Menu

        def chosen(agent: str | None) -> None:
            if agent:
                self.agent = agent
            if agent and self.allows_help("autopilot"):
                self._switch_pilot(True)

        options = {notes.agent_name(agent): agent for agent in notes.PILOTS}
        self.app.push_screen(Menu(self._toolbar["choose_pilot"], options, self.agent), chosen)

    def action_compare(self) -> None:
        """On this game's seed only if seeing its food can't help the player to a record."""
        from tui.snake.compare import Compare

        record = self.record
        spent = (record.assisted or record.known_deal or self.phase is Phase.OVER) and not record.daily
        if spent:
            self.live.mark_assisted()
        self.app.push_screen(
            Compare(self.state.settings, record.seed if spent else random_seed(), self.services)
        )

    def action_settings(self) -> None:
        from tui.snake.setup import settings_dialog

        self.app.push_screen(settings_dialog(self.settings), self.start_with)
