"""What a finished game counts for, in words."""

from statistics import fmean
from typing import Any

from tui.catalog import entry_of
from tui.figures import duration
from tui.locale import tr, trn
from tui.play.live import LiveGame

AVERAGE_OF = 12
"""The latest games that count, this one among them."""
NOTICEABLE_PAUSE_MS = 5
"""Less than this doesn't show in a time."""


def comparison(live: LiveGame[Any]) -> dict[str, str]:
    """Rows for the result card. Those with nothing to say are left out."""
    standing, record, result = live.standing, live.record, live.result
    scoring = entry_of(record.game).scoring(result.mode)
    main, rows = scoring.columns[0], {}
    if record.paused >= NOTICEABLE_PAUSE_MS and _pauses_cost(live):
        rows[tr("Paused")] = duration(record.paused / 1000)
        rows[tr("In all")] = duration(record.whole_time / 1000)
    if standing is None:
        return rows
    if standing.best:
        rows[tr("Was") if standing.is_best else tr("Best")] = main.of(standing.best.figures)
    if standing.place and standing.recent:
        own = {**result.figures, "seconds": record.whole_time / 1000}
        latest = [own, *(game.figures for game in standing.recent[: AVERAGE_OF - 1])]
        rows[tr("Avg.")] = main.format(fmean(figures[main.key] for figures in latest))
        rows[tr("Rank")] = f"{standing.place:,}/{standing.counted:,}"
    if standing.on_server:
        rows[tr("Server")] = "{:,}/{:,}".format(*standing.on_server)
    if standing.streak > 1 and result.won and not record.assisted:
        rows[tr("Streak")] = f"{standing.streak:,}"
    return rows


def why_no_best(live: LiveGame[Any]) -> str:
    """Said only of a game that could otherwise have been one."""
    if live.standing is None or live.state.result(live.record.elapsed).rank is None:
        return ""
    if live.standing.unranked:
        return tr(live.standing.unranked.value)
    return tr("No best: it was paused.") if live.result.rank is None and live.terms.ranks else ""


def of_daily(live: LiveGame[Any]) -> str:
    standing, result = live.standing, live.result
    if standing is None or standing.daily_streak is None or live.record.known_deal or live.record.assisted:
        return ""
    if not live.game.completes_daily(result.won, result.figures):
        return tr("Daily over. The next comes at midnight UTC.")
    if standing.previewed:
        return tr("No streak: you had seen this deal.")
    return trn("Daily done.", "Daily done: {count} days in a row.", max(1, standing.daily_streak))


def _pauses_cost(live: LiveGame[Any]) -> bool:
    return bool(live.state.result(live.record.elapsed).rank != live.state.result(live.record.whole_time).rank)
