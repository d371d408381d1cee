"""What the app and SSH benchmarks share: the tests' pseudo-terminal, with a stopwatch."""

import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support import processes, ssh, terminal

__all__ = ["answer_ms", "click", "new_folder", "processes", "read_for", "ssh", "terminal"]

_scratch = TemporaryDirectory(ignore_cleanup_errors=True)
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program starts from bytecode.


def new_folder():
    folder = Path(_scratch.name, str(time.monotonic_ns()))
    folder.mkdir()
    return folder


def click(x, y, button=terminal.LEFT):
    """A press and its release."""
    return f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m"


def answer_ms(screen, keys, sign=""):
    """From sending the keys to the first output or, given a sign, to the output that holds it."""
    while screen.read(0):
        pass
    start, sent = len(screen.output), time.perf_counter()
    screen.press(keys)
    while len(screen.output) == start or screen.output.find(sign.encode(), start) < 0:
        assert time.perf_counter() < sent + terminal.TIMEOUT, f"no answer to {keys!r}:\n{screen.text}"
        screen.read(0.1)
    return (time.perf_counter() - sent) * 1000


def read_for(screen, seconds):
    """The bytes that come in that time."""
    count, end = 0, time.perf_counter() + seconds
    while (left := end - time.perf_counter()) > 0:
        count += len(screen.read(left))
    return count
