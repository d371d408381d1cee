"""Seeded bad input, made by spoiling good input. `BAD_INPUT=150` gives the long run, so many times longer."""

import os
import signal
from contextlib import contextmanager
from random import Random

SCALE = int(os.environ.get("BAD_INPUT", "1"))
CPU_SECONDS = 20
ODD_TEXT = (
    *(
        "",
        " ",
        "\t",
        "\r",
        "\n",
        "\0",
        "\x1b[2J",
        "\ufeff",
        "\u202e",
        "\udcff",
        "[b]",
        "[/]",
        "{0}",
        "%s",
        "\\",
    ),
    *(
        "0",
        "-1",
        "1e9",
        "1.5",
        "nan",
        "inf",
        "1_0",
        "٣",
        "²",
        "½",
        "８",
        "256",
        "9" * 19,
        "9" * 5000,
        "雷",
        "ß",
    ),
    *(
        "(",
        ")",
        "(" * 99,
        "=",
        "->",
        "**",
        "/0",
        ",",
        ";",
        '"',
        "x",
        "..",
        "~",
        "\\frac",
        "0x",
        "null",
        "true",
    ),
)
ODD_BYTES = (b"\0", b"\1", b"\x7f", b"\x80", b"\xff", b"\xff\xff", b"\xff\xfe", b"\xfe\xff", bytes(4))


def as_bytes(text):
    return text.encode(errors="surrogateescape")


def _spoiled(good, odd, chance):
    for _ in range(chance.choice([1, 1, 1, 2, 5])):
        at = min(
            chance.randrange(len(good) + 1), chance.choice([len(good), len(good), chance.randrange(100)])
        )
        end, piece = at + chance.choice([1, 1, 2, 8, 64]), chance.choice(odd)
        before, part, after = good[:at], good[at:end], good[end:]
        good = chance.choice(
            [
                before,
                part + after,
                before + after,
                before + piece + part + after,
                before + piece + good[at + len(piece) :],
                before + part[::-1] + after,
                before + part * chance.choice([2, 50, 3000]) + after,
            ]
        )
    return good


def spoilings(samples, count):
    """So many in the usual run, of text or of bytes as the samples are."""
    chance = Random(SCALE)
    odd_bytes = [*ODD_BYTES * 4, *map(as_bytes, ODD_TEXT), *(chance.randbytes(1) for _ in range(50))]
    for _ in range(count * SCALE):
        good = chance.choice(samples)
        yield _spoiled(good, ODD_TEXT if isinstance(good, str) else odd_bytes, chance)


@contextmanager
def trying(bad):
    """Names the input if it fails, or never ends."""

    def give_up(*_):
        raise AssertionError("it never ends")

    if timed := hasattr(signal, "setitimer"):
        signal.signal(signal.SIGVTALRM, give_up)
        signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    try:
        yield
    except Exception as error:
        error.add_note(f"given {bad!a:.300}")
        raise
    finally:
        if timed:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
