from dataclasses import asdict
from random import Random

from support.minefields import game
from support.mines_oracle import all_layouts, covered_cells

from engines.mines.rules import FATAL, GUESSED, PROVEN, Minefield
from engines.mines.settings import Settings
from engines.record import Move, Record, replayed


def strictly(drawing, actions):
    record = game(drawing, actions)
    record.settings["strict"] = True
    return replayed(Minefield, record)


def test_a_guess_loses_just_when_brute_force_proves_another_cell_safe():
    endings = set()
    for seed in range(150):
        random = Random(seed)
        record = Record("mines", asdict(Settings(4, 4, 3, no_guess=False, strict=True)), seed)
        field = Minefield(record)
        safe, cell = set(), seed % 16
        while not field.over:
            record.moves.append(Move(0, f"o{cell}"))
            field.apply(record.moves[-1])
            foul = bool(safe) and cell not in safe
            assert (field.proven in safe) if foul else field.proven is None
            assert bool(field.fatal) == (foul or cell in record.deal["mines"])
            covered = covered_cells(field.position())
            safe = set(covered).difference(*all_layouts(field.position()))
            endings.add((field.shown[cell], foul) if field.fatal else field.won)
            cell = random.choice(sorted(safe) if safe and random.random() < 0.8 else covered)
        assert replayed(Minefield, record).shown == field.shown
    assert endings == {True, False, (GUESSED, True), (FATAL, True), (FATAL, False)}


def test_a_chord_on_a_lucky_flag_is_a_guess():
    field = strictly(".*. ... ...", "o0 f1 c0")
    assert (field.fatal, field.shown[3], field.shown[4], field.proven) == ([3, 4], GUESSED, GUESSED, 6)


def test_the_marked_start_is_the_safe_cell_before_any_is_open():
    record = Record("mines", asdict(Settings(9, 9, 10, start=40, strict=True)), 1)
    field = Minefield(record)
    field.apply(Move(0, "o41"))
    assert (field.fatal, field.shown[41], field.shown[40]) == ([41], GUESSED, PROVEN)


def test_strict_and_no_flag_play_are_marks_on_the_result():
    def marks(field):
        return {"strict", "no_flags"} & field.result(1000).figures.keys()

    assert marks(strictly("...*", "o0")) == {"strict", "no_flags"}
    assert marks(replayed(Minefield, game("...*", "f3 f3 o0"))) == set()
    assert marks(replayed(Minefield, game(".*.*", "o0 o1"))) == set()
