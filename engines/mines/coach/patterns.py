"""The patterns that players know by name. They are read from reduced clues, and so hold in any rotation."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from engines.mines.coach.clues import MINE_COUNT, Clue, Facts, Reading, cells_of
from engines.mines.coach.inference import Inference, weigh
from engines.mines.coach.proof import Pattern

ROWS = {(1, 2, 1): Pattern.ONE_TWO_ONE, (1, 2, 2, 1): Pattern.ONE_TWO_TWO_ONE}
CORNERS = {(1, 3, 1): Pattern.ONE_THREE_ONE_CORNER, (2, 2, 2): Pattern.TWO_TWO_TWO_CORNER}


def name_of(inference: Inference, facts: Facts, width: int) -> Pattern | None:
    """The most specific name that fits one inference."""
    target, shares, rest, excess = weigh(inference, facts)
    if target.number == MINE_COUNT:
        return Pattern.MINE_COUNT
    if excess:
        return None
    if not shares:
        return Pattern.COUNTING
    if len(shares) == 1:
        ((helper, group, _),) = shares
        if group.bit_count() == 3:
            return Pattern.TRIANGLE
        if helper.cells != group or not inference.of_mines:
            return Pattern.ONE_TWO
        return Pattern.HOLE if _across_a_gap(target, helper, width) else Pattern.ONE_ONE
    if len(shares) == 2 and rest.bit_count() == 1 and all(share.group.bit_count() == 2 for share in shares):
        first, second = (share.helper for share in shares)
        (down, right), (other_down, other_right) = (_offset(target, side, width) for side in (first, second))
        if down == other_right == 0 or right == other_down == 0:
            return CORNERS.get((first.need, target.need, second.need))
    return None


def _offset(origin: Clue, clue: Clue, width: int) -> tuple[int, int]:
    return clue.number // width - origin.number // width, clue.number % width - origin.number % width


def _across_a_gap(outer: Clue, inner: Clue, width: int) -> bool:
    """Whether one number is behind the other, and the shared cells lie on both sides of the two."""
    down, right = _offset(outer, inner, width)
    if abs(down) + abs(right) != 1:
        return False
    y, x = divmod(outer.number, width)
    sides = {cell % width - x if down else cell // width - y for cell in cells_of(inner.cells)}
    return sides == {-1, 1}


def rows_from(end: Clue, reading: Reading) -> Iterator[tuple[Pattern, list[Clue]]]:
    """Each 1-2-1 and 1-2-2-1 that ends in this clue."""
    if end.need != 1:
        return
    width = reading.position.width
    partners = {_offset(end, clue, width): clue for clue in reading.partners(end)}
    for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        stride = abs(down * width + right)
        row, clue = [end], partners.get((down, right))
        while clue and clue.need == 2 and _faces_an_edge(clue, stride) and len(row) < 3:
            row.append(clue)
            ahead = (
                other for other in reading.partners(clue) if _offset(clue, other, width) == (down, right)
            )
            clue = next(ahead, None)
        if clue and (needs := (*(each.need for each in row), clue.need)) in ROWS:
            row.append(clue)
            if all((first.cells & second.cells).bit_count() == 2 for first, second in pairwise(row)):
                yield ROWS[needs], row


def _faces_an_edge(clue: Clue, stride: int) -> bool:
    """Whether its cells are three in a line, `stride` apart."""
    first = clue.cells & -clue.cells
    return clue.cells == first | first << stride | first << 2 * stride


def corners_at(corner: Clue, reading: Reading) -> Iterator[Inference]:
    """Each 1-3-1 and 2-2-2 corner about this clue."""
    if corner.cells.bit_count() != 5:
        return
    for sides in combinations(reading.partners(corner), 2):
        inference = Inference(corner, sides, of_mines=corner.need == 2)
        if name_of(inference, Facts(), reading.position.width) in CORNERS.values():
            yield inference
