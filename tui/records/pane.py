"""The Records tab: today's puzzles, an index of modes, and a page for each."""

import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var
from textual.widgets import DataTable, OptionList
from textual.widgets.option_list import Option

from engines.catalog import GAMES, game_called
from engines.daily import date_at
from engines.errors import InputError
from engines.record import Record
from tui.catalog import entry_of, explain
from tui.formats.share import share_command
from tui.locale import later, tr, trn
from tui.records import exporting, figures, pages
from tui.records.daily_card import DailyCard
from tui.records.mode_page import Listing, mode_page, orders
from tui.records.page_view import GameTable, PageView
from tui.records.pages import ROWS, IndexLine, Page, Topic
from tui.records.parts_page import PartsList
from tui.storage import games, imports, queries
from tui.storage.standing import Unavailable
from tui.widgets.pane import Pane, Services

ROOMY = Size(132, 32)
"""From this size of terminal on, everything is spread out and the index shows each best."""
ROOMY_INDEX = 34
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
        later("up, down"): later("Choose a mode or a game"),
        later("left, right, tab"): later("Go between the modes and the games"),
        later("enter, second click"): later("Replay the game, or continue an unfinished one"),
        "r": later("Play the same deal again, or the first ten of a list of hands"),
        "ctrl+e": later(
            "Export the game as a replay and a board, or a list of hands as a table and a worksheet"
        ),
        "c": later("Copy the command that gives a friend the same deal"),
        "b": later("List the best games, or the recent ones"),
        "v": later("The next view: the list alone, each plot alone, or all together"),
        later("o, -, a heading"): later("Sort by the next column; the other way round; by that column"),
        "[, ]": later("The previous or next 50 games"),
        "x": later("Only the games that were won with no flags, or all"),
        "delete": later("Remove the imported games of this page"),
    }
    BINDINGS = [
        *_daily_bindings(),
        Binding("enter,space", "replay", later("Replay"), key_display="enter", priority=True),
        Binding("enter,space", "resume", later("Continue"), key_display="enter", priority=True),
        Binding("enter,space", "free_space", later("Delete old replays"), key_display="enter", priority=True),
        Binding("enter,space", "play_part", later("Play", "a hand"), key_display="enter", priority=True),
        Binding("v", "view", later("View")),
        Binding("o", "sort", later("Sort")),
        Binding("r", "play_parts", later("Play as a set")),
        Binding("ctrl+e", "export", later("Export")),
        Binding("r", "again", later("Play again")),
        Binding("c", "share", later("Share")),
        Binding("b", "switch_order", later("Best/recent")),
        Binding("minus", "reverse", show=False),
        Binding("x", "switch_mark", show=False),
        Binding("left_square_bracket", "turn(-1)", show=False),
        Binding("right_square_bracket", "turn(1)", show=False),
        Binding("delete", "remove_imports", show=False),
    ]

    actions = var[set[str]](set, init=False, bindings=True)
    """What can be done on this page."""
    listing = var(Listing(), init=False)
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
        self._read()
        if not self.has_focus_within:
            self.index.focus()

    def _read(self) -> None:
        today = date_at(time.time())
        self._show_dailies(today)
        lines = self.store.ask(pages.index) or []
        topic = self.index.topic
        latest = next(iter(self.store.ask(queries.tallies) or []), None)
        if latest:
            lines += pages.space_index()
        if latest and latest != self._latest:  # A game has ended since the last look.
            topic, self._latest = Topic("mode", latest.game, latest.mode), latest
        if topic != self.index.topic:
            self.set_reactive(RecordsPane.listing, Listing())
        self.index.show(lines, topic, self.roomy)
        self.index.display = bool(lines)
        self._show_page()

    def reword(self) -> None:
        if self.display:  # or else it is read when it next is
            self._read()

    def _show_dailies(self, today: str) -> None:
        for card in self.query(DailyCard):
            card.show(self.store.daily_standing(card.game, today), today)

    def _page(self) -> Page | None:
        match self.index.topic, self.store.host:
            case Topic("mode", game, mode), _:
                return self.store.ask(lambda db: mode_page(db, game, mode, self.listing))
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
        self._show_choice()

    def _offer(self) -> None:
        actions = {
            "mode": self._ways_to_list(),
            "unfinished": {"resume"},
            "parts": {"play_part", "play_parts", "export"} if self.view.page.rows else set(),
            "space": {"free_space"} if self._old_replays else set(),
        }.get(self._kind, set())
        if self._chosen:
            can_export = entry_of(self._chosen.game).exports and self._home
            actions |= {"replay", "again", "share", *(["export"] if can_export else [])}
        self.actions, ways = actions, self.view.ways
        self.view.tools.offer(actions)
        ways.offer(actions | {"turn(-1)", "turn(1)"} if "turn" in actions else actions)
        ways.display = "recent" in actions
        ways["recent"].lit, ways["best"].lit = not self.listing.bests, self.listing.bests
        if "switch_mark" in actions and (mark := entry_of(self._topic.game).mark):
            ways["switch_mark"].label, ways["switch_mark"].lit = tr(mark.short), self.listing.marked

    @property
    def _home(self) -> Path | None:
        """A server's player has no files."""
        return None if self.store.host else self.services.launch.home

    def _ways_to_list(self) -> set[str]:
        page, topic = self.view.page, self._topic
        ways = {
            "switch_mark": self._kind == "mode" and entry_of(topic.game).mark,
            "view": page.plots,
            "turn": page.total > len(page.rows),
            "remove_imports": figures.is_imported(topic.name),
        }
        return {"recent", "best", "switch_order", "sort", "reverse", *(way for way in ways if ways[way])}

    def _show_choice(self) -> None:
        if self.view.table.has_focus and not self.view.table.display:
            self.index.focus()
        self._chosen = None
        if self._kind == "mode":
            self._chosen = self.store.ask(lambda db: games.unplayed(db, self.view.game_id))
        self._offer()
        command = share_command(self._chosen, self.store.host) if self._chosen else None
        self.view.border_subtitle = Content(command or "")

    @property
    def _topic(self) -> Topic:
        return self.index.topic or Topic("space")

    @property
    def _kind(self) -> str:
        return self.index.topic.kind if self.index.topic else ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "daily" or action in self.actions

    def on_option_list_option_highlighted(self) -> None:
        self.set_reactive(RecordsPane.listing, self.listing.of_bests(self.listing.bests))
        self._show_page()

    def on_option_list_option_selected(self) -> None:
        if self.view.page.rows:
            self.view.show_table()
            self.view.table.focus()
            self._show_choice()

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
        self.listing = self.listing.of_bests(False)

    def action_best(self) -> None:
        self.listing = self.listing.of_bests(True)

    def action_switch_order(self) -> None:
        self.listing = self.listing.of_bests(not self.listing.bests)

    def action_switch_mark(self) -> None:
        self.listing = replace(self.listing, marked=not self.listing.marked, first=0)

    def action_sort(self, columns_on: int = 1) -> None:
        scoring = figures.scoring(self._topic.game, self._topic.name)
        self._sort_by((self.listing.column(scoring) + columns_on) % len(orders(scoring)))

    def action_reverse(self) -> None:
        self.action_sort(0)

    def on_data_table_header_selected(self, message: DataTable.HeaderSelected) -> None:
        if self._kind == "mode":
            self._sort_by(message.column_index)

    def _sort_by(self, column: int) -> None:
        self.view.show_table()
        self.listing = self.listing.by_column(column, figures.scoring(self._topic.game, self._topic.name))

    def action_turn(self, pages: int) -> None:
        page = self.view.page
        self.view.show_table()
        first = max(0, min(page.first + pages * ROWS, (page.total - 1) // ROWS * ROWS))
        self.listing = replace(self.listing, first=first)

    def on_game_table_ran_off(self, message: GameTable.RanOff) -> None:
        self.action_turn(message.pages)
        if message.pages == -1 or message.pages > 1:
            self.view.table.move_cursor(row=len(self.view.page.rows) - 1)

    def action_view(self) -> None:
        self.view.next_view()
        self._show_choice()

    def watch_listing(self) -> None:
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
        if self._chosen and self.view.game_id is not None:
            whole, game = self.store.load(self.view.game_id), game_called(self._chosen.game)
            again = game.rematch(whole) if isinstance(whole, Record) else self._chosen.again()
            self.post_message(self.PlayRequested(again))

    def action_play_part(self) -> None:
        if self._parts:
            self.post_message(self.PlayRequested(self._parts.one(self.view.table.cursor_row)))

    def action_play_parts(self) -> None:
        if self._parts:
            self.post_message(self.PlayRequested(self._parts.first_set()))

    def action_export(self) -> None:
        try:
            paths = self._export_parts() if self._kind == "parts" else self._export_game()
        except (InputError, OSError) as error:
            cause = explain(error) if isinstance(error, InputError) else error
            self.services.warn(tr("Nothing was exported: {cause}", cause=cause))
            return
        if paths:
            self.notify("\n".join(map(str, paths)), title=tr("Exported"), timeout=EXPORT_NOTICE, markup=False)

    def _export_parts(self) -> list[Path]:
        """Where there are no files, the table goes by the clipboard."""
        if self._parts and self._home:
            return self._parts.save(self._home)
        if self._parts:
            self.app.copy_to_clipboard(self._parts.text)
            self.notify(tr("The list is now on your clipboard, if the terminal allows that."))
        return []

    def _export_game(self) -> list[Path]:
        row = self.store.ask(lambda db: games.with_id(db, self.view.game_id))
        record = self.store.load(row.id) if row else Unavailable.MISSING
        if isinstance(record, Unavailable):
            raise InputError(tr(record.value))
        return exporting.save_game(self._home, row, record) if row and self._home else []

    def action_remove_imports(self) -> None:
        from tui.widgets.dialogs import Confirm

        _, game, mode = self._topic
        ids = self.store.ask(lambda db: imports.ids(db, game, mode)) or []

        def proceed(confirmed: bool | None) -> None:
            if confirmed and self.store.change(lambda db: imports.remove(db, ids)) is None:
                self.services.warn(tr("The imports can't be removed just now."))
            elif confirmed:
                self.store.back_up_now()
                self.arrive()

        title = trn("Remove {count:,} imported game?", "Remove {count:,} imported games?", len(ids))
        words = tr("The files that they came from stay, and can be imported again.")
        self.app.push_screen(Confirm(title, words, tr("Remove"), tr("Keep them")), proceed)

    def action_share(self) -> None:
        from tui.widgets.dialogs import Share

        if self._chosen:
            self.app.push_screen(Share(self._chosen, self.store))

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
