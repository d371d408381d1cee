from itertools import combinations
from random import Random

from support.mines_oracle import covered_cells, drawn, scattered, touching

from engines.mines.clashes import Clash, clash


def counts_that_fit(position, numbers):
    covered = covered_cells(position)
    clues = [(touching(position.width, position.height, cell), position.cells[cell]) for cell in numbers]
    return [
        count
        for count in range(len(covered) + 1)
        if any(
            all(len(near.intersection(layout)) == face for near, face in clues)
            for layout in combinations(covered, count)
        )
    ]


def test_clashing_numbers_cannot_all_be_right_but_any_fewer_can():
    sizes = set()
    for seed in range(150):
        random, (_, position) = Random(seed), scattered(seed, 5, 3, 4, 6)
        numbers = sorted(set(range(15)) - set(covered_cells(position)))
        cells, mistyped = bytearray(position.cells), random.choice(numbers)
        cells[mistyped] = abs(cells[mistyped] + random.choice((-1, 1, 2)))
        position = position._replace(cells=bytes(cells))
        found, counts = clash(position), counts_that_fit(position, numbers)
        if counts:
            assert found == (None if 4 in counts else Clash((), counts[0], counts[-1]))
        else:
            assert not counts_that_fit(position, found.numbers)
            assert all(counts_that_fit(position, set(found.numbers) - {spare}) for spare in found.numbers)
        sizes.add(found and len(found.numbers))
    assert sizes >= {None, 0, 1, 2, 3}


def test_a_number_with_no_covered_cell_clashes_alone():
    assert clash(drawn(1, "10..")) == Clash((0,))
