"""Checksums that must hold on every platform, compiled or not. Retuning the solver moves them."""

from zlib import crc32

from engines.mines.dealing.layouts import classic_layout, no_guess_layout
from engines.mines.grid import COVERED, numbers
from engines.mines.odds import analyze
from engines.mines.position import Position
from engines.mines.solver.selfplay import play


def checksum(value):
    return crc32(repr(value).encode())


def test_odds_are_the_same_to_the_last_bit():
    faces = numbers(30, 16, classic_layout(30, 16, 99, 0, 1))
    cells = bytes(face if face < 9 and cell % 7 == 0 else COVERED for cell, face in enumerate(faces))
    assert checksum(analyze(Position(30, 16, 99, cells))) == 2920547288


def test_a_seed_gives_the_same_games():
    assert checksum([play(30, 16, 99, [0], seed) for seed in range(4)]) == 192557823


def test_a_seed_gives_the_same_mended_board():
    assert checksum(no_guess_layout(30, 16, 170, 0, 1)) == 3966919102
