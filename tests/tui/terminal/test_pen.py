"""A shortened frame against the original, as a terminal emulator draws them."""

import pyte
from hypothesis import given, settings
from hypothesis import strategies as st

from tui.terminal.pen import shortened

EFFECTS = ["", "", "1", "4", "7", "1;3;9"]
COLORS = ["", "31", "39", "97", "38;5;1", "38;5;48", "38;2;4;48;5"]
BACKGROUNDS = ["", "42", "49", "104", "48;5;38", "48;2;1;38;5"]


def piece(effects, color, background, text):
    codes = ";".join(filter(None, (effects, color, background)))
    return f"\x1b[{codes}m{text}\x1b[0m" if codes else text


pieces = st.builds(piece, *map(st.sampled_from, (EFFECTS, COLORS, BACKGROUNDS, ["a", " ", "■ ", "  ", ""])))
frames = st.lists(pieces | st.sampled_from(["\x1b[2;3H", "\n", "\x1b[K"]), max_size=20).map("".join)


def drawn(output):
    screen = pyte.Screen(60, 25)
    pyte.Stream(screen).feed(output + "end")
    cells = [screen.buffer[y][x] for y in range(25) for x in range(60)]
    return [
        cell._replace(fg="unseen") if cell.data == " " and not (cell.underscore or cell.reverse) else cell
        for cell in cells
    ]


@settings(max_examples=100)
@given(frames)
def test_it_draws_the_same(frame):
    assert drawn(shortened(frame)) == drawn(frame)


def test_a_run_of_one_style_sets_it_once():
    frame = piece("", "38;5;71", "48;5;234", "▁") + piece("", "38;5;253", "48;5;234", " ")
    assert shortened(frame * 3) == "\x1b[38;5;71;48;5;234m▁ ▁ ▁ \x1b[0m"
