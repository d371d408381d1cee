import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.minefields import seen
from support.refusals import refused

from engines.errors import InputError
from engines.mines.odds import analyze
from tui.mines.formats.position import read_position

PLAIN = "3x2x1\n1FH\n1H?\n"


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.rstrip(),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        "\ufeff" + PLAIN,
        PLAIN.swapcase(),
        "Stuck here, 第3局\n\n 3 × 2 x 1 \n\n1 F H\n1\tH\t?\n\n",
        '3x2x1,,\n1,"F",H\n,,\n1;H;?\n',
        "3x2x1\n1Mh\n1mh\nGame created by Minesweeper Coach vsn 1.04b\nSeed = 5\n12\n",
        PLAIN + "MSG:Pseudo\n",
        PLAIN + "\nWhy\n",
        "３ｘ２ｘ１\n１ＦＨ\n１Ｈ？\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_position_reads_the_same_however_it_was_saved(text, encoding):
    assert read_position(text.encode(encoding)) == seen("1FH 1HH", 1)


@pytest.mark.parametrize(("words", "encoding"), [("第3局", "gbk"), ("Партия", "cp1251"), ("Übung", "cp1252")])
def test_a_title_or_a_remark_may_be_in_any_encoding(words, encoding):
    assert read_position(f"{words}\n{PLAIN}{words}\n".encode(encoding)) == seen("1FH 1HH", 1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Dear Sam,\n100\n200\n", "starts with a line"),
        (b"1FH\n1HH\n110\n", "first line is missing: put 3x3xN"),
        (b"x2x1\n1FH\n1HH\n", "put 3x2xN"),
        (b"FH\n1HH\n1H", "cropped.* from 2 to 3 cells"),
        (b"3x2x1\n1FH\n", "says 2 rows, but there are 1"),
        (b"3x2x1\n1FH\n1HH\nHHH\n", "says 2 rows, but there are 3"),
        (b"3x2x1\n1FH\n\n1H\n", "line 4 has 2 cells"),
        (b"3x2x1\n19H\n1HH\n", "line 2 holds '9'"),
        (b"3x2x6\nHHH\nHHH\n", "0 to 5 mines"),
        (b"999999999x999999999x1\n", "255x255"),
        (b"3x2x1\n1FH\nMSG:Pseudo\n", "says 2 rows, but there are 1"),
        (b"3x2x1\n1FH\n1HXH\nMSG:Pseudo\n", "line 3 holds 'X'"),
        (PLAIN.encode() * 2, "line 4 starts a second position"),
        (PLAIN.encode("utf-16-le"), "neither UTF-8 nor UTF-16"),
        ("3x2x1\n１ＦＨ\n１ＨＨ\n".encode("gbk"), "neither UTF-8 nor UTF-16"),
    ],
)
def test_a_bad_position_names_its_cause(data, cause):
    with refused(cause):
        read_position(data)


@settings(max_examples=300)
@given(
    st.integers(0, 13),
    st.integers(0, 3),
    st.binary(max_size=3) | st.text("0123489xFH?\n -", max_size=3).map(str.encode),
)
def test_any_edit_is_analyzed_or_refused(place, cut, insert):
    data = PLAIN.encode()
    with suppress(InputError):
        position, flags = read_position(data[:place] + insert + data[place + cut :])
        assert (
            len(analyze(position).probabilities) == position.width * position.height > max(flags, default=0)
        )


@pytest.mark.parametrize("piece", ["9", "1x", "H\n", "\ufdfa", "\u0301\u0316"])
def test_a_large_hostile_file_takes_little_memory(piece):
    data = b"2x2x0\n" + (piece * 20_000).encode()
    tracemalloc.start()
    with pytest.raises(InputError):
        read_position(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 150 * len(data)
