"""What every command prints with: JSON lines, one-line errors and progress."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Annotated, Any, TypeVar

import typer

from tui.formats.text import printable
from tui.locale import ENGLISH, language, speaking, tr

NO, BAD_INPUT, READER_GONE = 1, 2, 141
"""Exit codes: a clean no; input that can't be used; and a closed pipe, as shells report one."""

JsonOption = Annotated[bool, typer.Option("--json", help=tr("Print one JSON object a line."))]
Item = TypeVar("Item")


def emit(line: dict[str, Any]) -> None:
    print(json.dumps(line), flush=True)


def wording_for(as_json: bool) -> AbstractContextManager[None]:
    """A sentence in JSON is always English."""
    return speaking(ENGLISH if as_json else language())


def complain(cause: object) -> None:
    print(f"puzzle-tui: {printable(str(cause))}", file=sys.stderr)


def with_progress(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """Pass the items on, with a progress bar on stderr if a person is watching."""
    hidden = not sys.stderr.isatty() or total < 2
    with typer.progressbar(items, total, label, hidden=hidden, show_pos=True, file=sys.stderr) as bar:
        yield from bar
