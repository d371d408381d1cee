"""The Mines tab: it passes the board's messages to the rules, and what changed back to the board."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size

from engines.mines.coach.asked import forget_undone_hints, note_hint
from engines.mines.game import GAME
from engines.mines.grid import COVERED
from engines.mines.rules import Minefield, action_cell, deal, flag_action, open_action
from engines.mines.settings import PRESETS, Settings
from tui.locale import later, tr
from tui.mines import notes
from tui.mines.board import MineBoard
from tui.mines.coach import PAGE_KEYS, Coach
from tui.mines.gestures import live_action
from tui.mines.tools import SideTools, Toolbar
from tui.play.shown import Phase
from tui.widgets.controls import Readout, Tool, clock_face, note
from tui.widgets.game_pane import GamePane
from tui.widgets.grid import SidePanel, Stage
from tui.widgets.pane import Services
from tui.widgets.result_card import Ending

if TYPE_CHECKING:
    from tui.mines.review import Reviewer


def deals_at_once(settings: Settings) -> bool:
    """Up to the Evil preset, dealing takes less time than asking the worker."""
    cells = settings.width * settings.height
    return cells <= 600 and (not settings.no_guess or settings.mines <= 0.22 * cells)


class MinesPane(GamePane[Minefield, list[int]]):
    GAME = GAME
    RULES, CONTROLS = notes.RULES, notes.CONTROLS
    HELP_ACTIONS = {"hint", "odds", "autoplay", "step"}
    REPLAY_ACTIONS = GamePane.REPLAY_ACTIONS | {"odds", "review", "turn", "try_from_here"}
    BINDINGS = [
        Binding("i", "hint", later("Hint")),
        *PAGE_KEYS,
        Binding("o", "odds", later("Odds")),
        Binding("u", "undo", later("Undo")),
        Binding("n", "new", later("New")),
        Binding("m", "settings", later("Settings")),
        Binding("g", "autoplay", show=False),
        Binding("full_stop", "step", show=False),
        Binding("v", "review", show=False),
        Binding("t", "try_from_here", show=False),
        Binding("x", "flag_mode", show=False),
        Binding("b", "switch_kind", show=False),
        Binding("escape", "stop", show=False),
    ]

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.board = MineBoard()
        self.coach = Coach(services)
        self.reviewer: Reviewer | None = None
        self._dealing = False
        self._toolbar, self._tools, self._pointer = (
            Toolbar(self.daily_tool),
            SideTools(),
            Readout(id="pointer"),
        )

    def compose(self) -> ComposeResult:
        yield self._toolbar
        yield Stage(SidePanel(self.board, self.best_line, self.coach, self._pointer, self._tools, self.card))

    def on_mount(self) -> None:
        self.watch(self.coach, "marks", self._show_marks, init=False)
        self.watch(self.coach, "can_turn", self.refresh_offers, init=False)
        self.watch(self.coach, "odds", self._show_odds, init=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "undo" and not self.live.can_undo:
            return False
        if action == "turn":
            return self.coach.can_turn
        if action == "try_from_here":
            return bool(self.playback) and not self.state.over
        if action == "review" and self.reviewer:
            return bool(self.reviewer.track_marks)
        return super().check_action(action, parameters)

    def focus_board(self) -> None:
        self.board.focus()

    def leave(self) -> None:
        if self.phase is Phase.READY:  # or a first move on its way would start the clock out of sight
            self.action_stop()
        super().leave()

    def room_needed(self) -> Size:
        return Size(36, 12)

    # Drawing.

    def show_game(self) -> None:
        settings, watching = self.state.settings, self.phase is Phase.REPLAY
        self._dealing = False
        if self.live.terms.sets_preferences and not watching:
            self.remember(settings=asdict(replace(settings, start=None)))
        if not (watching or self.record.assisted):
            self.coach.odds_on = self.coach.autoplay = False
        self._toolbar.show_board(settings)
        self.board.show(self.state)
        if self.state.start is not None and not self.state.started:
            self.board.point_at(self.state.start)
            self.board.cursor_shown = False
        self._show_review()
        self._toolbar.show_count(self.state.mines_left)
        self.coach.show(self.state)

    def show_change(self, change: list[int]) -> None:
        self.board.redraw(change)
        self._toolbar.show_count(self.state.mines_left)
        if change:
            self.coach.board_changed(opened=self.state.over or self.state.shown[change[0]] < COVERED)
        if self.playback:
            self._show_replayed_move()
        elif len(self.record.moves) == self.record.given + 1:
            self.refresh_offers()

    def show_time(self, elapsed: int) -> None:
        self._toolbar.time.text = clock_face(elapsed)

    def show_phase(self) -> None:
        phase = self.phase
        self.board.hidden, self.board.live = phase is Phase.PAUSED, phase in (Phase.READY, Phase.PLAYING)
        if not self.board.live:
            self.coach.autoplay = False
            self.coach.dismiss()
        self._tools.show_phase(phase)
        self._show_switches()
        match phase:
            case Phase.READY:
                self.coach.status = notes.ready(self.state)
            case Phase.PLAYING:
                self.coach.status = Content()
            case Phase.PAUSED:
                self.coach.status = notes.paused()
            case Phase.OVER:
                self.coach.status = Content()
            case Phase.REPLAY:
                self._show_replayed_move()

    def _show_switches(self) -> None:
        self._tools["odds"].lit, self._tools["autoplay"].lit = self.coach.odds_on, self.coach.autoplay
        self._toolbar["flag_mode"].lit = self.board.flag_mode
        self._describe_pointed()

    def _describe_pointed(self) -> None:
        self._pointer.text = "" if self.board.hidden else self.coach.describe(self.board.pointed)

    def on_mine_board_pointed(self) -> None:
        self.coach.near = self.board.cursor
        self._describe_pointed()

    def _show_marks(self) -> None:
        self.board.marks = self.coach.marks

    def _show_odds(self) -> None:
        self.board.odds = self.coach.odds

    on_coach_odds_arrived = _describe_pointed

    def on_coach_pointed(self, message: Coach.Pointed) -> None:
        if message.with_cursor:
            self.board.point_at(message.cell)
        else:
            self.board.scroll_to_cell(message.cell)

    def ending(self) -> Ending:
        return notes.ending(self.state, self.live.result, self.record.elapsed)

    def result_tools(self) -> list[Tool]:
        own = [Tool(tr("Review"), "review", key="v"), Tool(tr("Undo"), "undo", key="u")]
        return [*own, *super().result_tools()]

    # Moves.

    @property
    def can_move(self) -> bool:
        return super().can_move and not self._dealing

    def on_mine_board_played(self, message: MineBoard.Played) -> None:
        cell = message.cell
        if self.may_move() and (
            action := live_action(self.state, message.gesture, cell, self.board.flag_mode)
        ):
            if action == open_action(cell):
                self._open(cell)
            else:
                self.play(action)

    def _open(self, cell: int) -> None:
        if self.record.deal:
            self.play(open_action(cell))
            return
        board = (
            self.state.settings,
            self.record.seed,
            cell if self.state.start is None else self.state.start,
        )
        if deals_at_once(self.state.settings):
            self._begin(cell, deal(*board))
        else:
            self._dealing = True
            self._deal_slowly(cell, *board)

    @work(group="deal")
    async def _deal_slowly(self, cell: int, settings: Settings, seed: int, start: int) -> None:
        def tell() -> None:
            self.coach.wait(tr("Dealing…"))

        self._begin(cell, await self.services.ask(tell, deal, settings, seed, start))

    def _begin(self, cell: int, dealt: dict[str, list[int]] | None) -> None:
        self._dealing = False
        if dealt is None:
            self.action_stop()
            why = tr("No board that logic alone wins was found with so many mines.")
            self.coach.advice = note(tr("Too dense"), why, tr("b switches to Classic."), tone="warning")
        elif self.can_move:
            self.record.deal = dealt
            self.play(open_action(cell))

    def action_undo(self) -> None:
        if not self.cramped and (self.phase is Phase.OVER or self.allows_help("undo")):
            self.coach.autoplay = False
            self.live.undo()
            forget_undone_hints(self.record)

    def action_flag_mode(self) -> None:
        self.board.flag_mode = not self.board.flag_mode
        self._show_switches()

    # The coach.

    def action_hint(self) -> None:
        if self.may_help("hint"):
            self.coach.autoplay = False
            self.coach.give_hint()
            if self.state.started:
                note_hint(self.record, self.coach.near)
                self.live.save()
        self._show_switches()

    def action_turn(self, pages: int) -> None:
        self.coach.action_turn(pages)

    def action_odds(self) -> None:
        if self.phase is Phase.REPLAY or self.may_help("odds"):
            self.coach.odds_on = not self.coach.odds_on
        self._show_switches()

    def action_autoplay(self) -> None:
        self.coach.autoplay = self.may_help("autoplay", easy_slip=True) and not self.coach.autoplay
        self._show_switches()

    def action_step(self) -> None:
        if self.may_help("step"):
            self.coach.autoplay = False
            self.coach.play_a_move()
        self._show_switches()

    def action_stop(self) -> None:
        self.workers.cancel_node(self)
        self._dealing = self.coach.autoplay = False
        self.coach.dismiss()
        self._show_switches()

    def on_coach_moves_advised(self, message: Coach.MovesAdvised) -> None:
        if not (self.can_move and self.record.assisted and message.clicks == self.state.clicks):
            return
        self.board.point_at(message.hint.open[0])
        self.board.cursor_shown = False
        for action in message.hint.actions():
            cell = action_cell(action)
            if action == flag_action(cell):
                self.play(action)
            elif self.state.targets(action):
                self._open(cell)
        if self.phase is Phase.PLAYING:
            self.coach.explain_played(message.hint)

    # Review.

    def action_review(self) -> None:
        """A lost game opens at its fatal move."""
        if self.reviewer:
            self.reviewer.go_to_next_mistake()
        elif self.phase is Phase.OVER:
            fatal = 0 if self.state.won else self.state.clicks - 1
            self.replay(self.record, playing=False)
            self.coach.odds_on = True
            if self.playback:
                self.playback.seek(fatal)

    def action_try_from_here(self) -> None:
        if self.playback:
            self.open(self.record.from_move(self.playback.wanted))

    def _show_review(self) -> None:
        if self.reviewer and self.reviewer.playback is not self.playback:
            self.reviewer.remove()
            self.reviewer = None
        if self.playback and not self.reviewer:
            from tui.mines.review import Reviewer

            self.reviewer = Reviewer(self.playback, self.services)
            self.mount(self.reviewer, before=self._tools)

    def _show_replayed_move(self) -> None:
        """The cursor waits on the cell that the next move plays."""
        if not (self.playback and self.reviewer):
            return
        count = self.playback.count
        if count < len(self.record.moves):
            self.board.point_at(action_cell(self.record.moves[count].action))
        self.coach.tell(self.reviewer.pages())
        self.board.cursor_shown = not (self.state.over or self.coach.marks)

    def on_reviewer_found(self) -> None:
        if self.replay_bar and self.reviewer:
            self.replay_bar.marks = self.reviewer.track_marks
            self._show_replayed_move()
            self.refresh_offers()

    # Other boards.

    def action_switch_kind(self) -> None:
        self.start_with(replace(self.state.settings, no_guess=not self.state.settings.no_guess, start=None))

    def action_settings(self) -> None:
        from tui.mines.setup import settings_dialog

        self.app.push_screen(settings_dialog(self.settings), self.start_with)

    def action_choose_board(self) -> None:
        from tui.mines.setup import boards
        from tui.widgets.dialogs import Menu

        def chosen(name: str | None) -> None:
            if name in PRESETS:
                self.start_with(Settings(*PRESETS[name], self.settings.no_guess))
            elif name:
                self.action_settings()

        options = boards() | {tr("Custom…"): "custom"}
        self.app.push_screen(
            Menu(self._toolbar["choose_board"], options, self.settings.preset or "custom"), chosen
        )
