"""The Records tab: today's puzzles, an index of modes, and a page for each."""

import time
from collections.abc import Iterator

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from engines.catalog import GAMES
from engines.daily import date_at
from engines.errors import InputError
from engines.record import Record
from tui.formats.share import share_command
from tui.locale import later, tr, trn
from tui.records import pages
from tui.records.daily_card import DailyCard
from tui.records.page_view import PageView
from tui.records.pages import IndexLine, Page, Topic
from tui.records.parts_page import PartsList
from tui.storage import games, queries
from tui.storage.standing import Unavailable
from tui.widgets.controls import Readout
from tui.widgets.pane import Pane, Services

ROOMY = Size(132, 32)
"""From this size of terminal on, everything is spread out and the index shows each best."""
ROOMY_INDEX = 40
EXPORT_NOTICE = 20
"""Seconds, enough to read a path."""
DAILY_KEYS = {str(number): game for number, game in enumerate(GAMES, 1)}


class Index(OptionList):
    BINDINGS = [
        Binding("j,s", "cursor_down", show=False),
        Binding("k,w", "cursor_up", show=False),
        Binding("right,l,d", "select", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[IndexLine] = []

    @property
    def topic(self) -> Topic | None:
        return None if self.highlighted is None else self.lines[self.highlighted].topic

    def show(self, lines: list[IndexLine], topic: Topic | None, roomy: bool) -> None:
        """Highlight that topic, or else the first."""
        self.lines = lines
        places = {line.topic: place for place, line in enumerate(lines) if line.topic}
        with self.prevent(OptionList.OptionHighlighted):
            self.set_options(Option(_label(line, roomy), disabled=line.topic is None) for line in lines)
            self.highlighted = places[topic] if topic in places else next(iter(places.values()), None)


def _label(line: IndexLine, roomy: bool) -> Content:
    """A line that stands under a heading is set in."""
    label = f" {line.label}" if line.topic and line.topic.game else line.label
    if not roomy:
        return Content(label)
    return Content(label + " " * max(1, ROOMY_INDEX - cell_len(label) - cell_len(line.aside)) + line.aside)


def _daily_bindings() -> Iterator[Binding]:
    """The first stands for them all in the footer."""
    for key, game in DAILY_KEYS.items():
        shown = key == "1"
        yield Binding(key, f"daily({game!r})", later("Daily"), show=shown, key_display=" ".join(DAILY_KEYS))


class RecordsPane(Pane):
    RULES = later(
        "Every game is saved as you play. A best is your first attempt at a deal, with no hint, odds, undo "
        "or autopilot, and its time includes pauses. Assisted games are listed, but are left out of win "
        "rates and streaks too.\n\n"
        "Each game has one daily puzzle, which changes at midnight UTC. The first attempt counts: "
        "complete it unassisted to add a day to your streak."
    )
    CONTROLS = {
        ", ".join(DAILY_KEYS): later("Play today's puzzle, continue it, or watch how it went"),
        "up, down": later("Choose a mode or a game"),
        "left, right, tab": later("Go between the modes and the games"),
        "enter, second click": later("Replay the game, or continue an unfinished one"),
        "r": later("Play the same deal again, or the first ten of a list of hands"),
        "ctrl+e": later("Export a list of hands, as a table and as a worksheet"),
        "c": later("Copy the command that gives a friend the same deal"),
        "b": later("List the best games, or the recent ones"),
    }
    BINDINGS = [
        *_daily_bindings(),
        Binding("enter,space", "replay", later("Replay"), key_display="enter", priority=True),
        Binding("enter,space", "resume", later("Continue"), key_display="enter", priority=True),
        Binding("enter,space", "free_space", later("Delete old replays"), key_display="enter", priority=True),
        Binding("enter,space", "play_part", later("Play"), key_display="enter", priority=True),
        Binding("r", "play_parts", later("Play as a set")),
        Binding("ctrl+e", "export", later("Export")),
        Binding("r", "again", later("Play again")),
        Binding("c", "share", later("Share")),
        Binding("b", "switch_order", later("Best/recent")),
    ]

    actions = var[set[str]](set, init=False, bindings=True)
    """What can be done on this page."""
    best_first = var(False, init=False)
    roomy = var(False, init=False, toggle_class="-roomy")

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.store = services.store
        self.index, self.view = Index(), PageView()
        self._latest: queries.Tally | None = None
        self._chosen: Record | None = None
        """The finished game under the cursor, without its moves."""
        self._old_replays: list[int] = []
        self._parts: PartsList | None = None

    def compose(self) -> ComposeResult:
        self.on_resize()  # Before the first layout, which would otherwise be done twice.
        with Vertical(id="records"):
            yield HorizontalGroup(*(DailyCard(game, key) for key, game in DAILY_KEYS.items()))
            yield Horizontal(self.index, self.view)
            yield Readout(id="command")

    def room_needed(self) -> Size:
        return Size(76, 20)

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._redraw())

    def on_resize(self) -> None:
        self.roomy = self.app.size.width >= ROOMY.width and self.app.size.height >= ROOMY.height

    def watch_roomy(self) -> None:
        if self.is_mounted:
            self._redraw()

    def _redraw(self) -> None:
        self.index.show(self.index.lines, self.index.topic, self.roomy)
        self.view.show(self.view.page, self.roomy)

    def arrive(self) -> None:
        today = date_at(time.time())
        self._show_dailies(today)
        lines = self.store.ask(pages.index) or []
        topic = self.index.topic
        latest = next(iter(self.store.ask(queries.tallies) or []), None)
        if latest:
            lines += pages.space_index()
        if latest and latest != self._latest:  # A game has ended since the last look.
            topic, self._latest = Topic("mode", latest.game, latest.mode), latest
        self.index.show(lines, topic, self.roomy)
        self.index.display = bool(lines)
        self._show_page()
        if not self.has_focus_within:
            self.index.focus()

    def _show_dailies(self, today: str) -> None:
        for card in self.query(DailyCard):
            card.show(self.store.daily_standing(card.game, today), today)

    def _page(self) -> Page | None:
        match self.index.topic, self.store.host:
            case Topic("mode", game, mode), _:
                return self.store.ask(lambda db: pages.mode_page(db, game, mode, self.best_first))
            case Topic("unfinished"), _:
                return self.store.ask(pages.unfinished_page)
            case Topic("parts", game, name), _:
                self._parts = self.store.ask(lambda db: PartsList.read(db, game, name))
                return self._parts.page if self._parts else None
            case Topic("space"), host:
                self._old_replays = self.store.ask(queries.with_old_replays) or []
                used = self.store.ask(queries.bytes_used) or 0
                return pages.space_page(used, host.quota if host else None, len(self._old_replays))
        return None

    def _show_page(self) -> None:
        self.view.show(self._page() or pages.welcome(), self.roomy)
        if self.view.table.has_focus and not self.view.page.rows:
            self.index.focus()
        self._show_choice()

    def _offer(self) -> None:
        actions = {
            "mode": {"recent", "best", "switch_order"},
            "unfinished": {"resume"},
            "parts": {"play_part", "play_parts", "export"} if self.view.page.rows else set(),
            "space": {"free_space"} if self._old_replays else set(),
        }.get(self._kind, set())
        self.actions = actions | {"replay", "again", "share"} if self._chosen else actions
        tools = self.view.tools
        tools.offer(self.actions)
        tools["recent"].lit, tools["best"].lit = not self.best_first, self.best_first

    def _show_choice(self) -> None:
        self._chosen = None
        if self._kind == "mode":
            self._chosen = self.store.ask(lambda db: games.unplayed(db, self.view.game_id))
        self._offer()
        command = share_command(self._chosen, self.store.host) if self._chosen else None
        self.query_one("#command", Readout).text = command or ""

    @property
    def _kind(self) -> str:
        return self.index.topic.kind if self.index.topic else ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "daily" or action in self.actions

    def on_option_list_option_highlighted(self) -> None:
        self._show_page()

    def on_option_list_option_selected(self) -> None:
        if self.view.page.rows:
            self.view.table.focus()

    def on_data_table_row_highlighted(self) -> None:
        self._show_choice()

    def on_data_table_row_selected(self) -> None:
        if self._kind == "parts":
            self.action_play_part()
        else:
            self._open_row()

    def on_daily_card_chosen(self, message: DailyCard.Chosen) -> None:
        self.action_daily(message.game)

    def action_daily(self, game: str) -> None:
        self.post_message(self.DailyRequested(game))

    def action_recent(self) -> None:
        self.best_first = False

    def action_best(self) -> None:
        self.best_first = True

    def action_switch_order(self) -> None:
        self.best_first = not self.best_first

    def watch_best_first(self) -> None:
        self._show_page()

    def _open_row(self) -> None:
        if self.view.game_id is not None:
            self._open(self.store.load(self.view.game_id))

    action_replay = action_resume = _open_row

    def _open(self, record: Record | Unavailable) -> None:
        if isinstance(record, Unavailable):
            self.notify(tr(record.value), markup=False)
            return
        finished = self.store.is_finished(record)
        self.post_message(self.ReplayRequested(record) if finished else self.PlayRequested(record))

    def action_again(self) -> None:
        if self._chosen:
            self.post_message(self.PlayRequested(self._chosen.again()))

    def action_play_part(self) -> None:
        if self._parts:
            self.post_message(self.PlayRequested(self._parts.one(self.view.table.cursor_row)))

    def action_play_parts(self) -> None:
        if self._parts:
            self.post_message(self.PlayRequested(self._parts.first_set()))

    def action_export(self) -> None:
        """A server's player has no files, and gets the table by the clipboard."""
        home = self.services.launch.home
        if self._parts and (self.store.host or home is None):
            self.app.copy_to_clipboard(self._parts.text)
            self.notify(tr("The list is now on your clipboard, if the terminal allows that."))
        elif self._parts and home:
            try:
                paths = self._parts.save(home / "exports")
            except (InputError, OSError) as error:
                self.services.warn(tr("Nothing was exported: {cause}", cause=error))
            else:
                self.notify(
                    "\n".join(map(str, paths)), title=tr("Exported"), timeout=EXPORT_NOTICE, markup=False
                )

    def action_share(self) -> None:
        from tui.widgets.dialogs import Share

        if self._chosen:
            self.app.push_screen(Share(share_command(self._chosen, self.store.host)))

    def action_free_space(self) -> None:
        from tui.widgets.dialogs import Confirm

        old = self._old_replays

        def proceed(confirmed: bool | None) -> None:
            if confirmed and self.store.delete_replays(old):
                self.notify(trn("{count:,} replay deleted.", "{count:,} replays deleted.", len(old)))
            elif confirmed:
                self.services.warn(tr("The replays can't be deleted just now."))
            self._show_page()

        title = trn("Delete {count:,} old replay?", "Delete {count:,} old replays?", len(old))
        words = tr("Their results stay. There is no undo.")
        self.app.push_screen(Confirm(title, words, tr("Delete"), tr("Keep them")), proceed)
