"""Where hints were asked for, as a record's notes keep it: the moves made, and the cell looked at."""

from engines.record import Record


def hints_asked(record: Record) -> dict[int, int]:
    """For each count of moves after which a hint was asked for, the cell that the player was at."""
    pairs = record.notes.get("hints", [])
    return dict(zip(pairs[::2], pairs[1::2], strict=False))


def note_hint(record: Record, near: int) -> None:
    if len(record.moves) not in hints_asked(record):
        record.notes.setdefault("hints", []).extend((len(record.moves), near))


def forget_undone_hints(record: Record) -> None:
    """After an undo, the record no longer leads to the positions of the later hints."""
    if asked := hints_asked(record):
        record.notes["hints"] = [
            each for pair in asked.items() if pair[0] <= len(record.moves) for each in pair
        ]
