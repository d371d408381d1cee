"""Pencil marks: a player's notes on covered cells. They are no moves, and no rule or solver reads them."""

from enum import Enum

from engines.record import Record


class Mark(Enum):
    """Each value is where `Record.notes` keeps the cells so marked."""

    MAYBE_MINE = "maybe_mine"
    MAYBE_SAFE = "maybe_safe"


FOLLOWING = {None: Mark.MAYBE_MINE, Mark.MAYBE_MINE: Mark.MAYBE_SAFE, Mark.MAYBE_SAFE: None}


def marks_of(record: Record) -> dict[int, Mark]:
    return {cell: mark for mark in Mark for cell in record.notes.get(mark.value, ())}


def cycle_mark(record: Record, cell: int) -> None:
    old = marks_of(record).get(cell)
    if old:
        record.notes[old.value].remove(cell)
    if new := FOLLOWING[old]:
        record.notes.setdefault(new.value, []).append(cell)


def clear_marks(record: Record) -> None:
    for mark in Mark:
        record.notes.pop(mark.value, None)
