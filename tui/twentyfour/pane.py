"""The 24 tab: the Solve view, and the table where a hand, a daily set or a sprint is played."""

from dataclasses import asdict, replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.reactive import var
from textual.widget import Widget

from engines.chance import Chance
from engines.errors import InputError
from engines.record import Record
from engines.twentyfour.dealing.cards import deal_hand, rank_of, worth
from engines.twentyfour.game import GAME
from engines.twentyfour.history import Played
from engines.twentyfour.rules import TwentyFour
from engines.twentyfour.settings import Settings
from tui.launch import random_seed
from tui.locale import later, tr
from tui.play.live import LiveGame
from tui.play.shown import Phase
from tui.twentyfour import notes, wording
from tui.twentyfour.ending import ending
from tui.twentyfour.entry import NAMES
from tui.twentyfour.panel import Panel
from tui.twentyfour.seen import SeenHands
from tui.twentyfour.solve_view import SolveView
from tui.twentyfour.table import Table
from tui.twentyfour.tools import VIEWS, SideTools, Toolbar
from tui.twentyfour.wording import RANK_NAMES
from tui.widgets.controls import clock_face
from tui.widgets.game_pane import GamePane
from tui.widgets.pane import Services
from tui.widgets.result_card import Ending

ANY_VIEW = {"view", "next_view", "settings", "scroll_panel", "daily"}
SEED_TRIES = 10
LAST_SECONDS = 10_000


def view_for(mode: str) -> str:
    return "sprint" if mode == "sprint" else "play"


class TwentyFourPane(GamePane[TwentyFour, Played | None]):
    GAME = GAME
    HELP_ACTIONS = {"hint", "step"}
    RULES, CONTROLS = notes.RULES, notes.CONTROLS
    REPLAY_ACTIONS = GamePane.REPLAY_ACTIONS | {"scroll_panel"}
    BINDINGS = [
        Binding("i", "hint", later("Hint")),
        Binding("u", "move('undo')", later("Undo")),
        Binding("y", "move('redo')", show=False),
        Binding("z", "move('claim')", show=False),
        Binding("f", "skip", later("Skip")),
        Binding("full_stop", "step", show=False),
        Binding("n", "new", later("New")),
        Binding("v", "next_view", later("View")),
        Binding("m", "settings", later("Settings")),
        Binding("up", "scroll_panel(-1)", show=False),
        Binding("down", "scroll_panel(1)", show=False),
        Binding("pageup", "scroll_panel(-10)", show=False),
        Binding("pagedown", "scroll_panel(10)", show=False),
    ]

    view = var("solve", init=False)

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        launch, saved = services.launch, self.preferences
        target = launch.options.get("target") if launch.tab == GAME.name else None
        if target is not None:
            self.preferences["settings"] = asdict(replace(self.settings, target=target))
        view = saved.get("view", "solve") if target is None else "solve"
        self.set_reactive(TwentyFourPane.view, view)
        self.solver = SolveView(
            services,
            saved.get("hand", []),
            saved.get("target", Settings.target) if target is None else target,
        )
        self.table, self.panel = Table(launch.ascii), Panel()
        self._seen = SeenHands(services.store)
        self._games: dict[str, LiveGame[TwentyFour]] = {}
        """The latest game of the Play view and of the Sprint view."""
        self._toolbar, self._tools = Toolbar(self.daily_tool), SideTools()
        self._stage = Widget(
            self.table,
            Widget(self.best_line, self.card, self.panel, self._tools, classes="side"),
            classes="stage",
        )

    def compose(self) -> ComposeResult:
        self._toolbar.show_view(self.view)
        yield self._toolbar
        yield self.solver if self.view == "solve" else self._stage

    def on_mount(self) -> None:
        self.call_later(self._greet)  # once GamePane has loaded a game

    def _greet(self) -> None:
        if self.record is self.services.launch.record:
            self.preferences["settings"] = asdict(replace(self.state.settings, mode="hand"))
            self.view = self._view_of_game
            self._start_single_hand()
        elif self.view != "solve":
            self.view = self._view_of_game
        self._focus_view()

    def on_resize(self) -> None:
        self.table.fit(self.size.width * 3 // 5, self.size.height - 1)
        self._toolbar.fit(self.size.width)

    def room_needed(self) -> Size:
        return Size(64, 20)

    def new_record(self, settings: Settings | None = None) -> Record:
        """A seed alone decides its hands, so a recent hand is avoided by passing over its seed."""
        if settings:
            self.remember(settings=asdict(settings))
        settings = replace(self.settings, mode="sprint" if self.view == "sprint" else "hand")
        for _ in range(SEED_TRIES):
            record = super().new_record(settings)
            try:
                hand = TwentyFour(record).numbers
            except InputError:  # a target that only the Solve view or the real deck can take
                return self.new_record(replace(settings, target=Settings.target))
            if not self._seen.is_recent(hand):
                break
        return record

    # Views.

    def watch_view(self, view: str) -> None:
        shown, hidden = (self.solver, self._stage) if view == "solve" else (self._stage, self.solver)
        shown.display, hidden.display = True, False
        if shown.parent is None:  # each is mounted when first shown, for a quicker start
            self.mount(shown)
        self._toolbar.show_view(view)
        self.show_phase()
        self.remember(view=view)
        self.refresh_offers()
        self.call_later(self._focus_view)

    def _focus_view(self) -> None:
        if self.display:
            self.arrive()

    def action_view(self, view: str) -> None:
        if view == self.view:
            return
        self.live.pause()
        self.view = view
        if view == "solve":
            self._note_peeking()
        elif view != self._view_of_game:
            earlier = self._games.get(view)
            if earlier and earlier.phase is Phase.OVER:
                self.switch_to(earlier)
            else:
                self.open(self._stored_game(view) or self.new_record())

    def _stored_game(self, view: str) -> Record | None:
        return self.services.store.unfinished(GAME.name, lambda settings: view_for(settings["mode"]) == view)

    def action_next_view(self) -> None:
        self.action_view(VIEWS[(VIEWS.index(self.view) + 1) % len(VIEWS)])

    @property
    def _view_of_game(self) -> str:
        return view_for(self.state.settings.mode)

    def _start_single_hand(self) -> None:
        """A longer game always waits to be started."""
        if self.state.settings.mode == "hand":
            self.resume()

    def begin(self, live: LiveGame[TwentyFour]) -> None:
        self._seen.follow(live)

    def switch_to(self, live: LiveGame[TwentyFour]) -> None:
        """The next hand follows at once. Any other lies face down, so that looking around loses nothing."""
        follows = self.phase is Phase.OVER and live.record.settings == self.record.settings
        super().switch_to(live)
        self.view = self._view_of_game
        if follows:
            self._start_single_hand()

    def replay(self, record: Record, *, playing: bool = True, back_to: str | None = None) -> None:
        super().replay(record, playing=playing, back_to=back_to)
        self.view = self._view_of_game

    def focus_board(self) -> None:
        if self.view == "solve" and self.solver.is_mounted:
            self.solver.focus_field()
        elif self.view != "solve" and self.table.is_mounted:
            self.table.answer.focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.view == "solve" and action not in ANY_VIEW:
            return False
        if action in ("move", "skip") and not self.state.allows(str(parameters[0]) if parameters else action):
            return False
        return super().check_action(action, parameters)

    def action_scroll_panel(self, rows: int) -> None:
        (self.solver.panel if self.view == "solve" else self.panel).scroll_relative(y=rows, animate=False)

    # The Solve view.

    def on_solve_view_hand_entered(self, message: SolveView.HandEntered) -> None:
        self.remember(hand=message.words, target=message.target)
        self._note_peeking()

    def _note_peeking(self) -> None:
        if self.view == "solve" and self.solver.hand:
            self._seen.note_looked_up(self.solver.hand[0])

    def on_solve_view_deal_requested(self) -> None:
        deck = self.settings.deck
        ranks = map(rank_of, deal_hand(self.settings, "real", Chance(random_seed())))
        self.solver.show_hand([RANK_NAMES.get(worth(rank, deck), str(worth(rank, deck))) for rank in ranks])

    # Drawing.

    def show_game(self) -> None:
        name = self.state.settings.name.partition(" ")[0]
        self._toolbar["choose_level"].label = f"{tr(NAMES[name]).title()} ▾"
        self.table.action_drop()
        if self.phase is not Phase.REPLAY:
            self._games[self._view_of_game] = self.live

    def show_change(self, change: Played | None) -> None:
        self.table.error.text = ""
        if change:
            self.table.action_drop()
        if self.playback or not self.state.over:
            self.show_phase()
            self.show_time(self.shown.elapsed)
            self.refresh_offers()

    def show_phase(self) -> None:
        if self.view == "solve":
            return
        game, phase = self.state, self.phase
        self.table.live = phase is Phase.PLAYING
        self.table.show(game.cards, game.position, self.covered)
        if self.covered:
            self.panel.page = notes.ready(game) if phase is Phase.READY else notes.PAUSED
        elif game.over:
            self.panel.page = notes.afterword(game)
        else:
            self.panel.page = notes.playing(game, guide=phase is Phase.PLAYING)
        self._tools.show_phase(phase, game.allows("claim"))
        self._toolbar.score.text = (
            "" if game.settings.mode == "hand" else f"✓ {sum(hand.won for hand in game.played)}"
        )

    def show_time(self, elapsed: int) -> None:
        deadline = self.state.deadline
        left = None if deadline is None else max(deadline - elapsed, 0)
        self._toolbar.time.text = clock_face(elapsed if left is None else left + 999)
        self._toolbar.time.set_class(left is not None and left <= LAST_SECONDS, "-urgent")

    def ending(self) -> Ending:
        return ending(self.state, self.record.elapsed)

    # Moves.

    @property
    def covered(self) -> bool:
        return self.phase in (Phase.READY, Phase.PAUSED)

    def on_table_uncovered(self) -> None:
        self.resume()

    def on_table_merged(self, message: Table.Merged) -> None:
        if not self.may_move():
            return
        if not self.state.allows(message.action):
            self.table.error.text = tr("Nothing can be divided by zero.")
        elif self.play(message.action) is None:
            self.table.pick(int(message.action[-1]))

    def on_table_answered(self, message: Table.Answered) -> None:
        if not self.may_move():
            return
        try:
            verdict = self.state.judge(message.text)
        except InputError as error:
            self.table.error.text = wording.sentence(error)
            return
        if verdict.fault is None and verdict.expression:
            self.play(f"say {verdict.expression.text()}")
        else:
            self.table.error.text = wording.reason(verdict, self.state.puzzle)

    def action_move(self, action: str) -> None:
        if self.may_move() and self.state.allows(action):
            self.table.pick(None)
            self.play(action)

    def action_hint(self) -> None:
        if self.may_help("hint"):
            self.play("hint")

    def action_step(self) -> None:
        if self.may_help("step"):
            self.action_move(self.state.next_move())

    def action_skip(self) -> None:
        """A sprint's skip only costs time. Any other loses the game, so a slip must not do it."""
        from tui.widgets.dialogs import ConfirmGivingUp

        def skip(confirmed: bool | None) -> None:
            self.resume()
            if confirmed:
                self.action_move("skip")

        if self.may_move():
            if self.state.settings.mode != "sprint":
                self.app.push_screen(ConfirmGivingUp(), skip)
            else:
                skip(True)

    # Other deals.

    def start_with(self, settings: Settings | None) -> None:
        """From the Solve view, a game in progress is left as it is."""
        if settings is None or self.view != "solve":
            super().start_with(settings)
        elif self.live.in_progress:
            self.remember(settings=asdict(settings))
        else:
            super().switch_to(self.make_live(self.new_record(settings)))

    def action_settings(self) -> None:
        from tui.twentyfour.setup import settings_dialog

        self.app.push_screen(settings_dialog(self.settings), self.start_with)

    def action_choose_level(self) -> None:
        from tui.twentyfour.setup import LEVELS
        from tui.widgets.dialogs import Menu

        options = {name: replace(self.settings, level=level) for name, level in LEVELS.items()}
        self.app.push_screen(Menu(self._toolbar["choose_level"], options, self.settings), self.start_with)
