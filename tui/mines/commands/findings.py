"""All that `mines review` finds out about one game."""

from typing import NamedTuple

from engines.mines.coach.study import Study, study
from engines.record import Record, Result
from tui.mines.commands.replays import result_of
from tui.mines.formats.zini import zini


class Findings(NamedTuple):
    result: Result
    zini: int | None
    study: Study


def findings_of(record: Record) -> Findings:
    return Findings(result_of(record), zini(record), study(record))
