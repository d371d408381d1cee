import pickle
from fractions import Fraction
from itertools import product
from math import comb
from random import Random

import pytest
from support.mines_oracle import (
    all_layouts,
    covered_cells,
    drawn,
    open_area,
    position_of,
    scattered,
    touching,
)
from support.refusals import refused

from engines.mines.odds import analyze, forced, survey_position
from engines.mines.position import COVERED, ImpossiblePositionError
from engines.mines.solver.estimate import estimate


def small_position(seed):
    """A position of at most 12 covered cells. One in three has a wrong number or mine count."""
    random = Random(seed)
    width, height = random.randint(1, 7), random.randint(1, 5)
    covered = random.randint(0, min(12, width * height))
    _, position = scattered(
        seed, width, height, mines := random.randint(0, covered), width * height - covered
    )
    if seed % 6 == 0:
        return position._replace(mines=random.randint(0, mines + 2))
    if seed % 6 == 1:
        cells = bytearray(position.cells)
        cells[random.randrange(len(cells))] = random.choice([0, 1, 2, 3, 8])
        return position._replace(cells=bytes(cells))
    return position


def sparse_position(seed):
    return scattered(seed, 6, 3, 3 + seed % 3, 3 + seed % 4)[1]


@pytest.mark.parametrize(("make", "count"), [(small_position, 600), (sparse_position, 60)])
def test_odds_and_proofs_equal_brute_force(make, count):
    for position in map(make, range(count)):
        layouts = all_layouts(position)
        if not layouts:
            with pytest.raises(ImpossiblePositionError):
                analyze(position)
            continue
        odds = analyze(position)
        risks = {
            cell: sum(cell in mines for mines in layouts) / len(layouts) for cell in covered_cells(position)
        }
        assert odds.exact
        assert odds.probabilities == pytest.approx(
            list(map(risks.get, range(len(position.cells)))), abs=1e-12
        )
        assert list(odds.safe) == [cell for cell in risks if risks[cell] == 0]
        assert list(odds.mined) == [cell for cell in risks if risks[cell] == 1]


@pytest.mark.parametrize("seed", range(8))
def test_odds_equal_ms_toollib_in_expert_games(seed):
    ms_toollib = pytest.importorskip("ms_toollib")
    mines, opened = scattered(seed, 30, 16, 99, 0)[0], set()
    open_area(
        30, 16, mines, opened, next(c for c in range(200, 480) if not mines & (touching(30, 16, c) | {c}))
    )
    for _ in range(6):
        position = position_of(30, 16, mines, opened)
        odds = analyze(position)
        theirs, _ = ms_toollib.cal_probability_onboard(
            [list(position.cells[y : y + 30]) for y in range(0, 480, 30)], 99
        )
        for cell in covered_cells(position):
            assert odds.probabilities[cell] == pytest.approx(theirs[cell // 30][cell % 30], abs=1e-9)
        for cell in odds.safe:
            open_area(30, 16, mines, opened, cell)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (drawn(2, "4.", ".."), "contradict"),
        (drawn(1, "10", "00"), "contradict"),
        (drawn(2, "1.1", ".1.", "1.1"), "contradict"),
        (drawn(2, "1.", ".."), "mine count of 2"),
        (drawn(0, "1...", "...."), "mine count of 0"),
        (drawn(9, "..", ".."), "mine count of 9"),
    ],
)
def test_an_impossible_position_names_its_cause(position, cause):
    with refused(cause, ImpossiblePositionError) as error:
        analyze(position)
    assert vars(pickle.loads(pickle.dumps(error.value))) == vars(error.value)


@pytest.mark.parametrize("spare", [0, 1, 150, 1500, 3199, 3200])
def test_many_regions_stay_exact_at_any_mine_count(spare):
    """Each of 200 regions holds one mine in 3 ways or two in 25, far more layouts than a float can count."""
    regions, interior = 200, 3000
    rows = [".....", ".1.1.", "....."] * regions + ["....."] * (interior // 5)
    odds = analyze(drawn(regions + spare, *rows))
    ways = {
        double: comb(regions, double) * 25**double * 3 ** (regions - double) * comb(interior, spare - double)
        for double in range(min(regions, spare) + 1)
    }
    doubles = Fraction(sum(double * count for double, count in ways.items()), sum(ways.values()))
    assert odds.exact
    assert odds.probabilities[0] == pytest.approx(doubles / regions / 5, rel=1e-9)
    assert odds.probabilities[-1] == pytest.approx((spare - doubles) / interior, rel=1e-9)
    assert len(odds.safe) == {0: 10 * regions + interior, 3200: 3 * regions}.get(spare, 0)
    assert len(odds.mined) == (interior if spare == 3200 else 0)


def test_a_tangle_gets_estimates_and_only_true_proofs():
    mines, position = scattered(1, 40, 40, 640, 400)
    odds = analyze(position)
    assert not odds.exact
    assert odds.safe and mines.isdisjoint(odds.safe)
    assert odds.mined and mines.issuperset(odds.mined)
    proven = {*odds.safe, *odds.mined}
    assert all(0 < odds.probabilities[cell] < 1 for cell in covered_cells(position) if cell not in proven)
    assert sum(filter(None, odds.probabilities)) == pytest.approx(640, rel=0.02)


def test_estimates_are_near_the_exact_odds():
    errors = []
    for seed in range(10):
        survey = survey_position(scattered(seed, 10, 10, 22, 18)[1])
        guessed = estimate(survey.knowledge, survey.regions)
        errors += [
            abs(guessed[cell] - survey.risk[cell]) for region in survey.regions for cell in region.cells
        ]
    assert sum(errors) / len(errors) < 0.03


@pytest.mark.parametrize("seed", range(40))
def test_some_numbers_alone_prove_what_brute_force_does(seed):
    mines, position = scattered(seed, 5, 4, 6, 9)
    random = Random(seed)
    numbers = random.sample(
        [cell for cell, face in enumerate(position.cells) if face != COVERED], 1 + seed % 5
    )
    known = set(random.sample(sorted(mines), 2))
    cells = [
        c for c in covered_cells(position) if c not in known and not touching(5, 4, c).isdisjoint(numbers)
    ]
    layouts = [
        layout
        for picks in product((0, 1), repeat=len(cells))
        for layout in [known | {cell for cell, pick in zip(cells, picks, strict=True) if pick}]
        if all(len(touching(5, 4, number) & layout) == position.cells[number] for number in numbers)
    ]
    safe = [cell for cell in cells if not any(cell in layout for layout in layouts)]
    mined = [cell for cell in cells if all(cell in layout for layout in layouts)]
    assert forced(position, numbers, known) == (safe, mined)


def test_an_eight_proves_its_mines():
    assert forced(drawn(8, "...", ".8.", "..."), [4], ()) == ([], [0, 1, 2, 3, 5, 6, 7, 8])
