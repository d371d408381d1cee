"""A board's stops, straight from the definition of the rungs, sharing no logic with the engine."""

from itertools import combinations

from support.mines_oracle import open_area, touching


def layouts(clues):
    """Every set of mines among the clues' cells that meets them all. A clue is (cells, mines)."""
    found, decided = [frozenset()], frozenset()
    for cells, need in clues:
        fresh = sorted(cells - decided)
        found = [
            layout | set(more)
            for layout in found
            if len(layout & cells) <= need
            for more in combinations(fresh, need - len(layout & cells))
        ]
        decided |= cells
    return found


def linked(clues):
    """The clues in groups that share no cell, each in an order that keeps its layouts few."""
    clues = list(clues)
    while clues:
        group = [clues.pop()]
        cells = set(group[0][0])
        while near := [clue for clue in clues if clue[0] & cells]:
            group.append(min(near, key=lambda clue: len(clue[0] - cells)))
            clues.remove(group[-1])
            cells |= group[-1][0]
        yield group


def certain(clues, possible):
    """The clues' cells that are a mine in none of the layouts, and in all of them."""
    cells = set().union(*(cells for cells, _ in clues))
    return cells.difference(*possible), cells.intersection(*possible)


def by_mine_count(clues, unknown, mines):
    groups = [(group, layouts(group)) for group in linked(clues)]
    interior = unknown.difference(*(cells for cells, _ in clues))

    def totals(parts):
        sums = {0}
        for _, possible in parts:
            sums = {total + count for total in sums for count in set(map(len, possible))}
        return sums

    for group, possible in groups:
        rest = totals(other for other in groups if other[0] is not group)
        fitting = [one for one in possible if any(0 <= mines - len(one) - n <= len(interior) for n in rest)]
        yield certain(group, fitting)
    inside = {mines - total for total in totals(groups) if 0 <= mines - total <= len(interior)}
    yield interior if inside == {0} else set(), interior if inside == {len(interior)} else set()


def proofs(rung, clues, unknown, mines):
    if rung == 4:
        return by_mine_count(clues, unknown, mines)
    if rung == 3:
        groups = linked(clues)
    else:
        groups = (group for group in combinations(clues, rung) if group[0][0] & group[-1][0])
    return (certain(group, layouts(group)) for group in groups)


def stops(width, height, layout, start):
    """The rung of each stop, ending in 0 if the board needs a guess."""
    mines, opened, proven, found = set(layout), set(), set(), []
    open_area(width, height, mines, opened, start)

    def prove(rung, safe):
        """One pass of one rung. True if it proved anything."""
        unknown = set(range(width * height)) - opened - proven - safe
        rings = (touching(width, height, number) for number in opened)
        clues = [(ring & unknown, len(ring & mines) - len(ring & proven)) for ring in rings if ring & unknown]
        for clear, mined in list(proofs(rung, clues, unknown, len(mines) - len(proven))):
            safe |= clear
            proven.update(mined)
        return not unknown.isdisjoint(safe | proven)

    while len(opened) + len(mines) < width * height:
        safe = set()
        for rung in (1, 2, 3, 4):
            while any(prove(lower, safe) for lower in range(1, rung + 1)):
                pass
            if safe:
                break
        else:
            return [*found, 0]
        assert mines.isdisjoint(safe) and proven <= mines
        found.append(rung)
        for cell in safe:
            open_area(width, height, mines, opened, cell)
    return found


def level_of(rungs):
    if 0 in rungs:
        return None
    if set(rungs) <= {1}:
        return "easy"
    return {0: "medium", 1: "hard", 2: "hard"}.get(rungs.count(3), "fiendish")
