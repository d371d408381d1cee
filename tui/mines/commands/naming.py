"""Cells in a sentence, by column and row."""

from collections.abc import Sequence

from engines.mines.coach.proof import Step
from tui.locale import tr

MOST_LISTED = 20


def named(cell: int, width: int) -> str:
    return f"{cell % width},{cell // width}"


def listed(cells: Sequence[int], width: int) -> str:
    first, more = " ".join(named(cell, width) for cell in cells[:MOST_LISTED]), len(cells) - MOST_LISTED
    return tr("{cells} and {more} more", cells=first, more=more) if more > 0 else first


def places_in(step: Step, width: int) -> dict[str, str]:
    """The fields with which the step's sentence points at cells."""
    cells = {"shared": step.shared, "given": step.given, "safe": step.safe, "mined": step.mined}
    cells |= {"numbers": step.numbers, "cell": tuple(cell for cell, _ in step.supposed[-1:])}
    fields = {field: listed(each, width) for field, each in cells.items()}
    values = "-".join(map(str, step.values))
    return fields | {"number": tr("{number} at {cells}", number=values, cells=fields["numbers"])}
