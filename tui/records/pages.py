"""What the Records tab can show, as data: the index on its left, and the page for each line of that."""

from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Literal, NamedTuple

from rich.cells import set_cell_size

from engines.catalog import GAMES
from tui.figures import NOTHING, Figure, Scoring, duration, when
from tui.formats.text import printable
from tui.locale import tr
from tui.records import figures
from tui.storage import queries
from tui.storage.leaderboard import DAILY, Leaderboard
from tui.storage.queries import Finished

ROWS = 50
PLOTTED = 300
"""The most games in a table, and in a plot."""
NAME_WIDTH = 18


class Topic(NamedTuple):
    kind: Literal["unfinished", "mode", "leaders"]
    game: str = ""
    name: str = ""
    """The mode, or the board."""


class IndexLine(NamedTuple):
    label: str
    topic: Topic | None = None
    """None makes it a heading."""
    aside: str = ""


class Row(NamedTuple):
    words: tuple[str, ...]
    numbers: tuple[str, ...]
    tone: str = "foreground"
    game_id: int | None = None


class Plot(NamedTuple):
    figure: Figure
    values: list[float]


@dataclass(frozen=True)
class Page:
    title: str
    empty: str
    """What stands in place of a table with no rows."""
    heading: Row = Row((), ())  # noqa: RUF009
    rows: list[Row] = field(default_factory=list)
    totals: dict[str, str] = field(default_factory=dict)
    plots: list[Plot] = field(default_factory=list)


WELCOME = Page(
    "Records",
    "No games yet.\n\nEvery game that you play is kept here, with your bests and a plot of your progress."
    "\n\nTo start with one of today's puzzles, click it, or press 1, 2 or 3.",
)


def index(db: Connection) -> list[IndexLine]:
    lines = []
    if waiting := queries.unfinished(db, ROWS):
        lines.append(IndexLine("Unfinished games", Topic("unfinished"), str(len(waiting))))
    tallies = queries.tallies(db)
    for game in GAMES:
        if modes := [tally.mode for tally in tallies if tally.game == game]:
            lines.append(IndexLine(figures.title(game)))
            lines += [
                IndexLine(figures.mode_label(game, mode), Topic("mode", game, mode), _best(db, game, mode))
                for mode in modes
            ]
    return lines


def leaders_index(leaderboard: Leaderboard, today: str) -> list[IndexLine]:
    presets = sorted(leaderboard.presets(), key=lambda board: list(GAMES).index(board[0]))
    return [
        IndexLine("Leaderboards"),
        *(IndexLine(f"{figures.title(game)} today", Topic("leaders", game, DAILY + today)) for game in GAMES),
        *(IndexLine(_mode_name(game, mode), Topic("leaders", game, mode)) for game, mode in presets),
    ]


def _best(db: Connection, game: str, mode: str) -> str:
    best = queries.bests(db, game, mode, 1)
    return figures.scoring(game, mode).columns[0].of(best[0].figures) if best else NOTHING


def mode_page(db: Connection, game: str, mode: str, best_first: bool) -> Page:
    scoring = figures.scoring(game, mode)
    tally = next(tally for tally in queries.tallies(db) if (tally.game, tally.mode) == (game, mode))
    bests = queries.bests(db, game, mode, ROWS if best_first else 1)
    progress = queries.progress(db, game, mode, PLOTTED)

    def row(played: Finished) -> Row:
        outcome, tone = _outcome(played, scoring, is_best=played in bests[:1])
        numbers = tuple(figure.of(played.figures) for figure in scoring.columns)
        return Row((when(played.finished_at), outcome), numbers, tone, played.id)

    plots = [
        Plot(figure, [played.figures[figure.key] for played in progress if figure.key in played.figures])
        for figure in scoring.plots
    ]
    return Page(
        f"{figures.title(game)} · {figures.mode_label(game, mode)}",
        "No best yet. A best is a first attempt at a deal, with no hint, odds, undo or autopilot.",
        Row(("When", "Result"), tuple(figure.title for figure in scoring.columns)),
        [row(played) for played in (bests if best_first else queries.recent(db, game, mode, ROWS))],
        {
            "Best": figures.best_of(tally, bests),
            "Played": f"{tally.played:,}",
            scoring.won: figures.win_rate(tally),
            "Streak": f"{tally.streak:,}",
            "Longest": f"{tally.longest_streak:,}",
        },
        [plot for plot in plots if len(plot.values) > 1],
    )


def _outcome(played: Finished, scoring: Scoring, is_best: bool) -> tuple[str, str]:
    """A few words, and their tone."""
    mark, word = ("✓", scoring.won) if played.won else ("✗", scoring.lost)
    if is_best:
        return "★ Best", "accent"
    if played.assisted:
        return f"{mark} Assisted", "muted"
    if played.won and played.known_deal and not played.counted:
        return f"{mark} Repeat", "muted"
    return f"{mark} {'Daily' if played.daily else word}", "success" if played.won else "foreground"


def _name_of(game: queries.Unfinished) -> str:
    if game.daily:
        return tr("{game} daily", game=figures.title(game.game))
    return _mode_name(game.game, figures.mode_of(game.game, game.settings))


def _mode_name(game: str, mode: str) -> str:
    return tr("{game} {mode}", game=figures.title(game), mode=figures.mode_label(game, mode))


def unfinished_page(db: Connection) -> Page:
    rows = [
        Row(
            (
                when(game.played_at),
                _name_of(game),
            ),
            (duration(game.elapsed / 1000),),
            game_id=game.id,
        )
        for game in queries.unfinished(db, ROWS)
    ]
    return Page("Unfinished games", "None.", Row(("When", "Game"), ("Time",)), rows)


def leaders_page(leaderboard: Leaderboard, game: str, board: str, is_guest: bool) -> Page:
    columns = figures.scoring(game, board).columns[:1]
    leaders = leaderboard.leaders(game, board)
    rows = [
        Row(
            (
                f"{place:>3}{'◀' if leader.is_me else ''}",
                leader.tag,
                set_cell_size(printable(leader.name), NAME_WIDTH),
            ),
            (*(figure.of(leader.figures) for figure in columns), when(leader.finished_at)),
            "accent" if leader.is_me else "foreground",
        )
        for place, leader in enumerate(leaders, 1)
    ]
    mine = next(
        (f"{place} of {len(rows)}" for place, leader in enumerate(leaders, 1) if leader.is_me), NOTHING
    )
    return Page(
        f"Leaders · {figures.title(game)} · {board}",
        "Nobody is on this board yet. Unassisted first attempts rank.",
        Row(("  #", "Key", "Player"), (*(figure.title for figure in columns), "When")),
        rows,
        {"Your place": "Guests don't rank. Connect with an SSH key." if is_guest else mine},
    )
