"""Commands that are given files: an error names its file, and one bad file spares the rest."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import typer

from engines.errors import InputError
from tui.catalog import explain
from tui.commands.output import BAD_INPUT, complain
from tui.locale import tr


@contextmanager
def naming(file: object) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(tr("{file}: {cause}", file=file, cause=explain(error))) from None


def each_file(names: Iterable[str], handle: Callable[[str], None]) -> None:
    """Report a bad file, carry on with the rest, and then exit with 2."""
    code = 0
    for name in names:
        try:
            with naming(name):
                handle(name)
        except InputError as error:
            complain(explain(error))
            code = BAD_INPUT
    raise typer.Exit(code)
