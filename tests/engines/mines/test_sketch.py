from support.mines_oracle import covered_cells, drawn, scattered

from engines.mines.grid import COVERED
from engines.mines.sketch import Sketch


def test_a_new_size_keeps_the_top_left_corner():
    sketch = Sketch(drawn(2, "12.", "1.."), {2, 4}).resized(2, 3, 1)
    assert (sketch.position(), sketch.flags) == (drawn(1, "12", "1.", ".."), {3})


def test_a_game_is_known_when_it_is_typed_in_part_or_with_a_slip_and_no_other_game_is():
    games = [scattered(seed, 16, 16, 40, 60)[1] for seed in range(30)]
    for game in games:
        numbers = [cell for cell, face in enumerate(game.cells) if 0 < face < COVERED]
        sketch = Sketch(game).with_face(numbers[0], 8).with_face(covered_cells(game)[0], 1)
        for cell in numbers[12:]:
            sketch = sketch.with_face(cell, COVERED)
        assert sketch.is_of(game)
        assert [other for other in games if Sketch(game).is_of(other)] == [game]
        assert not Sketch.blank(16, 16, 40).is_of(game)
