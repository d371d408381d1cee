"""Why a game was lost, for the panel and the command line."""

import re
import signal
from pathlib import PurePath
from textwrap import shorten

from engines.snake.losses import Loss, Reason
from tui.formats.text import printable
from tui.locale import later, tr

LONGEST_QUOTE = 40
FAULTS = (Reason.UNUSABLE, Reason.TIMEOUT, Reason.ERROR, Reason.EXITED)
"""The reasons that lie in an agent's code, and not in its play."""
LOST_BY = {
    Reason.WALL: later("Hit a wall"),
    Reason.BODY: later("Hit itself"),
    Reason.STALLED: later("Stalled"),
    Reason.UNUSABLE: later("No usable answer"),
    Reason.TIMEOUT: later("Too slow"),
    Reason.ERROR: later("Raised an error"),
    Reason.EXITED: later("Ended early"),
}
SENTENCES = {
    Reason.WALL: later("The snake hit a wall."),
    Reason.BODY: later("The snake hit itself."),
    Reason.STALLED: later("The agent went on too long without a meal."),
    Reason.TIMEOUT: later("The agent gave no answer in {detail} s."),
    Reason.EXITED: later("The agent ended with code {detail} before it answered."),
}


def last_words(loss: Loss) -> str:
    """One sentence, which is safe to print."""
    reason, detail = loss
    if reason is Reason.ERROR:
        return printable(_error_and_place(detail))
    if reason is Reason.UNUSABLE and not detail:
        return tr("The agent's answer was empty.")
    if reason is Reason.UNUSABLE:
        quote = printable(detail[:LONGEST_QUOTE]) + "…" * (len(detail) > LONGEST_QUOTE)
        return tr('The agent answered "{answer}", not letters of U, D, L and R.', answer=quote)
    if reason is Reason.EXITED and detail.startswith("-"):
        return tr("The agent was stopped by a signal: {signal}.", signal=signal.strsignal(-int(detail)))
    return tr(SENTENCES[reason], detail=detail)


def _error_and_place(traceback: str) -> str:
    error = shorten(traceback.rpartition("\n")[2], 4 * LONGEST_QUOTE, placeholder="…")
    if not (places := re.findall(r'^ *File "(.+)", line (\d+)', traceback, re.MULTILINE)):
        return error
    path, line = places[-1]
    return tr("{error} ({file}, line {line})", error=error, file=PurePath(path).name, line=line)
