"""What the Records tab can show, as data: the index on its left, and the page for each line of that."""

from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Literal, NamedTuple

from engines.catalog import GAMES
from tui.catalog import entry_of
from tui.figures import NOTHING, Figure, Scoring, duration, when
from tui.formats.files import MEGABYTE
from tui.locale import later, tr
from tui.records import figures
from tui.storage import games, queries
from tui.storage.queries import Finished
from tui.storage.standing import Unranked

ROWS = 50
PLOTTED = 300
"""The most games in a table, and in a plot."""
UNRANKED: dict[str | None, str] = {
    Unranked.SEEN_DEAL.name: later("Repeat"),
    Unranked.CHOSEN_DEAL.name: later("Own deal"),
    Unranked.CLOCK_SET_BACK.name: later("Untimed"),
}


class Topic(NamedTuple):
    kind: Literal["unfinished", "mode", "space", "parts"]
    game: str = ""
    name: str = ""
    """The mode, or the list."""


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


def welcome() -> Page:
    words = tr(
        "No games yet.\n\nEvery game that you play is kept here, with your bests and a plot of your progress."
        "\n\nTo start with one of today's puzzles, click it, or press its number."
    )
    return Page(tr("Records"), words)


def index(db: Connection) -> list[IndexLine]:
    lines = []
    if waiting := queries.unfinished(db, ROWS):
        lines.append(IndexLine(tr("Unfinished games"), Topic("unfinished"), str(len(waiting))))
    tallies = queries.tallies(db)
    for game in GAMES:
        if modes := [tally.mode for tally in tallies if tally.game == game]:
            lines.append(IndexLine(figures.title(game)))
            lines += [
                IndexLine(figures.mode_label(game, mode), Topic("mode", game, mode), _best(db, game, mode))
                for mode in modes
            ]
            lists = entry_of(game).lists
            lines += [IndexLine(tr(title), Topic("parts", game, name)) for name, title in lists.items()]
    return lines


def space_index() -> list[IndexLine]:
    return [IndexLine(tr("Free space"), Topic("space"))]


def _best(db: Connection, game: str, mode: str) -> str:
    best = queries.best(db, game, mode)
    return figures.scoring(game, mode).value(best.figures) if best else NOTHING


def mode_page(db: Connection, game: str, mode: str, best_first: bool) -> Page:
    scoring = figures.scoring(game, mode)
    tally, best = games.tally(db, game, mode), queries.best(db, game, mode)
    listed = (queries.bests if best_first else queries.recent)(db, game, mode, ROWS)
    progress = queries.progress(db, game, mode, PLOTTED)

    def row(played: Finished) -> Row:
        outcome, tone = _outcome(played, scoring, is_best=played == best)
        numbers = tuple(figure.of(played.figures) for figure in scoring.columns)
        marks = (tr(label) for key, label in scoring.marks if key in played.figures)
        return Row((when(played.finished_at), " ".join((outcome, *marks))), numbers, tone, played.id)

    plots = [
        Plot(figure, [played.figures[figure.key] for played in progress if figure.key in played.figures])
        for figure in scoring.plots
    ]
    return Page(
        tr("{game} · {mode}", game=figures.title(game), mode=figures.mode_label(game, mode)),
        tr("No best yet. A best is a first attempt at a deal, with no hint, odds, undo or autopilot."),
        Row((tr("When"), tr("Result")), tuple(tr(figure.title) for figure in scoring.columns)),
        [row(played) for played in listed],
        {
            tr("Best"): figures.best_of(tally, best),
            tr("Played"): f"{tally.played:,}",
            tr(scoring.won): figures.win_rate(tally),
            tr("Streak"): f"{tally.streak:,}",
            tr("Longest"): f"{tally.longest_streak:,}",
        },
        [plot for plot in plots if len(plot.values) > 1],
    )


def _outcome(played: Finished, scoring: Scoring, is_best: bool) -> tuple[str, str]:
    """A few words, and their tone."""
    mark, word = ("✓", scoring.won) if played.won else ("✗", scoring.lost)
    if is_best:
        return f"★ {tr('Best')}", "accent"
    if played.assisted:
        return f"{mark} {tr('Assisted')}", "muted"
    if played.won and played.unranked in UNRANKED:
        return f"{mark} {tr(UNRANKED[played.unranked])}", "muted"
    if played.won and played.known_deal and not played.counted:
        return f"{mark} {tr('Repeat')}", "muted"
    return f"{mark} {tr('Daily') if played.daily else tr(word)}", "success" if played.won else "foreground"


def _name_of(game: queries.Unfinished) -> str:
    if game.daily:
        return tr("{game} daily", game=figures.title(game.game))
    return _mode_name(game.game, figures.mode_of(game.game, game.settings))


def _mode_name(game: str, mode: str) -> str:
    return tr("{game} {mode}", game=figures.title(game), mode=figures.mode_label(game, mode))


def unfinished_page(db: Connection) -> Page:
    rows = [
        Row(
            (when(game.played_at), _name_of(game)),
            (duration(game.elapsed / 1000),),
            game_id=game.id,
        )
        for game in queries.unfinished(db, ROWS)
    ]
    return Page(tr("Unfinished games"), tr("None."), Row((tr("When"), tr("Game")), (tr("Time"),)), rows)


def space_page(used: int, quota: int | None, old_replays: int) -> Page:
    totals = {tr("Your games take"): tr("{size:.1f} MB", size=used / MEGABYTE)}
    if quota is not None:
        totals[tr("This server allows")] = tr("{size:.1f} MB", size=quota / MEGABYTE)
    if not old_replays:
        return Page(tr("Free space"), tr("There are no old replays to delete."), totals=totals)
    words = tr(
        "Replays take most of the space. You can delete the older half of them.\n\n"
        "Every result and streak stays, and so does the replay of each best."
    )
    return Page(tr("Free space"), words, totals=totals)
