from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.refusals import refused

from engines.errors import InputError
from tui.mines.formats.mbf import Board, read_mbf, write_mbf


def test_the_bytes_are_width_height_count_and_places():
    assert write_mbf(Board(3, 2, [2, 4])) == bytes([3, 2, 0, 2, 2, 0, 1, 1])


@given(st.integers(1, 255), st.integers(1, 255), st.sets(st.integers(1, 65024)))
def test_a_board_survives_the_round_trip(width, height, cells):
    board = Board(width, height, sorted({cell % (width * height) for cell in cells} - {0}))
    assert read_mbf(write_mbf(board)) == board


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "text", ["1E 02 00 02 02 00 01 01\r\n", "1e020002\n0200\n0101", "0x1E, 0x02,00,02 02000101"]
)
def test_a_board_may_be_hex_text(text, encoding):
    assert read_mbf(text.encode(encoding)) == Board(30, 2, [2, 31])


def test_the_fullest_board_fits():
    board = Board(255, 255, list(range(1, 255 * 255)))
    assert read_mbf(write_mbf(board)) == board


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([3, 2], "truncated"),
        ([3, 2, 0, 2, 0, 0, 1], "truncated.*: 2 mines take 8 bytes, and it has 7"),
        ([3, 2, 0, 1, 0, 0, 1], "too long"),
        ([3, 2, 0, 1, 3, 0], "3,0 is outside"),
        ([3, 2, 0, 2, 1, 1, 1, 1], "1,1 is listed twice"),
        (b"03 02 00 02 02 00", "truncated.*: 2 mines take 8 bytes, and it has 6"),
        (b"03 02 00 0", "is text"),
        (b"3x2x1\n1FH\n1HH\n", "is text"),
        ([0, 2, 0, 0], "not 0x2"),
        ([1, 1, 0, 1, 0, 0], "0 to 0 mines"),
    ],
)
def test_a_bad_board_names_its_cause(data, cause):
    with refused(cause):
        read_mbf(bytes(data))


@settings(max_examples=300)
@given(st.binary(max_size=12) | st.lists(st.integers(0, 3), max_size=8).map(bytes))
def test_any_bytes_are_a_sound_board_or_refused(data):
    with suppress(InputError):
        width, height, mines = read_mbf(data)
        assert len(data) >= 4 + 2 * len(set(mines))
        assert set(mines) < set(range(width * height))
