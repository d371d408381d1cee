import pickle
from dataclasses import asdict
from random import Random

import pytest
from support.minefields import every_layout, game

from engines.mines.coach.review import RISK_MARGIN, Kind, Mistake, Verdict, review
from engines.mines.position import COVERED
from engines.mines.rules import Minefield
from engines.mines.settings import Settings
from engines.record import Move, Record


def test_a_clean_win_has_no_mistakes():
    found = review(game(".*..", "o0 f1 o2 o3"))
    assert (found.verdict, found.mistakes, found.fatal_risk) == (Verdict.WON, (), None)


def test_a_game_without_an_open_cell_is_unfinished():
    record = Record("mines", asdict(Settings()), 1)
    record.moves.append(Move(0, "f3"))
    assert (review(record).verdict, review(record).mistakes) == (Verdict.UNFINISHED, ())


def test_a_lost_coin_flip_is_bad_luck():
    found = review(game("*..", "o1 o0"))
    assert (found.verdict, found.mistakes, found.fatal_risk) == (Verdict.BAD_LUCK, (), 0.5)


@pytest.mark.parametrize(("cell", "verdict"), [(0, Verdict.ERROR), (2, Verdict.WON)])
def test_a_guess_while_a_cell_is_safe_is_a_mistake_even_if_it_survives(cell, verdict):
    found = review(game("*...", f"o1 o{cell}"))
    assert (found.verdict, found.mistakes) == (
        verdict,
        (Mistake(1, Kind.NEEDLESS_GUESS, cell, 0.5, better=3),),
    )


def test_ignoring_the_marked_start_is_a_guess():
    found = review(game("*...", "o0", start=3))
    assert found.mistakes == (Mistake(0, Kind.NEEDLESS_GUESS, 0, pytest.approx(1 / 3), better=3),)


def test_a_needless_risk_is_set_against_the_best_guess():
    found = review(game("*..*........", "o1 o0"))
    (mistake,) = found.mistakes
    assert (found.verdict, mistake.kind, mistake.risk) == (Verdict.ERROR, Kind.RISKY_GUESS, 0.5)
    assert mistake.better_risk == pytest.approx(1 / 9)
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_fatal_chord_blames_the_flag_that_it_trusted_and_risks_all_its_cells_at_once():
    found = review(game(".. .*", "o0 f1 c0"))
    chord = Mistake(2, Kind.WRONG_FLAG, 1, pytest.approx(2 / 3), chord=0)
    assert (found.verdict, found.mistakes) == (Verdict.ERROR, (Mistake(1, Kind.WRONG_FLAG, 1), chord))


def test_a_fatal_chord_is_no_needless_guess_though_a_cell_was_safe():
    found = review(game("*...", "o1 f2 c1"))
    assert [(each.kind, each.cell) for each in found.mistakes] == [(Kind.WRONG_FLAG, 2)] * 2


def test_the_moves_that_set_up_a_position_are_not_judged():
    record = game("*..*........", "o1 o6 f2")
    assert len(review(record).mistakes) == 1
    assert review(record.from_move(3)).mistakes == ()


def test_the_fatal_move_is_judged_even_when_the_budget_is_spent(monkeypatch):
    monkeypatch.setattr("engines.mines.coach.review.MOST_WORK", 0)
    found = review(game("*..*.*......", "o1 o4 o0"))
    assert (found.unjudged, found.verdict, [mistake.move for mistake in found.mistakes]) == (
        1,
        Verdict.ERROR,
        [2],
    )


@pytest.mark.parametrize("seed", range(60))
def test_random_games_are_judged_as_brute_force_would(seed):
    random = Random(seed)
    record = Record("mines", asdict(Settings(5, 3, 4, no_guess=False)), seed)
    field = Minefield(record)
    expected = {}
    while not field.over:
        position = field.position()
        covered = [cell for cell, face in enumerate(position.cells) if face == COVERED]
        clear = [cell for cell in covered if cell not in record.deal.get("mines", ())]
        cell = random.choice(clear if random.random() < 0.8 else covered)
        if field.started:
            layouts = every_layout(position)
            risks = {other: sum(other in mines for mines in layouts) / len(layouts) for other in covered}
            expected[len(record.moves)] = (risks[cell], risks)
        record.moves.append(Move(0, f"o{cell}"))
        field.apply(record.moves[-1])
    found = review(record)
    mistakes = {mistake.move: mistake for mistake in found.mistakes}
    for move, (risk, risks) in expected.items():
        mistake = mistakes.get(move)
        assert bool(mistake and mistake.kind is Kind.NEEDLESS_GUESS) == (risk > 0 == min(risks.values()))
        if mistake:
            assert (mistake.risk, mistake.better_risk) == pytest.approx((risk, risks[mistake.better]))
            assert mistake.kind is Kind.NEEDLESS_GUESS or risk > mistake.better_risk + RISK_MARGIN
    lost_by = Verdict.ERROR if len(record.moves) - 1 in mistakes else Verdict.BAD_LUCK
    assert found.verdict is (Verdict.WON if field.won else lost_by)
