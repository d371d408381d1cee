import codecs
from itertools import repeat

import pytest
from support.refusals import refused

from tui.formats.decoding import EncodingError, check_encoding, text_lines

TEXT = "K♣ 10\r\n\n第3局\rlast"


@pytest.mark.parametrize("size", [1, 3, 1000])
@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        codecs.BOM_UTF16_LE + TEXT.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    ],
)
def test_lines_are_the_same_in_each_encoding_however_the_bytes_arrive(data, size):
    chunks = (data[first : first + size] for first in range(0, len(data), size))
    assert list(text_lines(chunks)) == ["K♣ 10", "", "第3局", "last"]


def test_a_line_comes_before_the_next_is_waited_for():
    chunks = iter([b"3 3 8 8\n", b"later\n"])
    assert (next(text_lines(chunks)), list(chunks)) == ("3 3 8 8", [b"later\n"])


def test_an_endless_line_is_refused():
    with refused("1 MB"):
        list(text_lines(repeat(b"9" * 65536)))


@pytest.mark.parametrize("encoding", ["gbk", "utf-16-le", "utf-16-be", "utf-32"])
def test_other_encodings_are_named_as_the_cause(encoding):
    check_encoding("３ ３ ８ ８")
    with refused("neither UTF-8 nor UTF-16", EncodingError):
        check_encoding(*text_lines(["３ ３ ８ ８".encode(encoding)]))
