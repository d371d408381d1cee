from itertools import product

import pytest
from support.mines_oracle import open_area, scattered, touching

from engines.mines.figures import terrain_of
from engines.mines.grid import COVERED, MINE, bbbv, cascade, neighbors, numbers


def test_neighbors_on_every_narrow_shape():
    for width, height in product(range(1, 6), repeat=2):
        expected = [tuple(sorted(touching(width, height, cell))) for cell in range(width * height)]
        assert neighbors(width, height) == expected


@pytest.mark.parametrize("seed", range(10))
def test_bbbv_is_the_fewest_clicks_and_falls_by_one_with_each(seed):
    mines, _ = scattered(seed, 9, 7, 8, 0)
    faces, shown, opened = numbers(9, 7, mines), bytearray([COVERED]) * 63, set()
    assert list(faces) == [MINE if cell in mines else len(touching(9, 7, cell) & mines) for cell in range(63)]
    left, terrain = bbbv(9, 7, mines), terrain_of(9, 7, mines)
    for cell in sorted(set(range(63)) - mines, key=faces.__getitem__):
        before = set(opened)
        open_area(9, 7, mines, opened, cell)
        assert set(cascade(neighbors(9, 7), faces, shown, cell)) == opened - before
        left -= opened != before
        assert terrain.bbbv - terrain.solved(shown) == left
    assert left == 0


def test_a_mark_stops_the_cascade():
    shown = bytearray([COVERED, 99, COVERED])
    assert cascade(neighbors(3, 1), numbers(3, 1, []), shown, 0) == [0]
