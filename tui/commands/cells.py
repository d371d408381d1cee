"""Sizes and cells, as the commands read and print them."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from engines.errors import InputError


def read_pair(text: str, between: str) -> tuple[int, int] | None:
    """Two whole numbers with one of those characters between them."""
    pattern = rf"[\s(\[]*([0-9]{{1,9}})\s*[{between}]\s*([0-9]{{1,9}})[\s)\]]*"
    match = re.fullmatch(pattern, normalize("NFKC", text))
    return match and (int(match[1]), int(match[2]))


def read_size(text: str) -> tuple[int, int]:
    if (sides := read_pair(text, "xX×*")) is None:
        raise InputError(f"a size is WIDTHxHEIGHT, such as 30x16, not {text!r}")
    return sides


def place(cell: int, width: int) -> list[int]:
    return [cell % width, cell // width]


def places(cells: Iterable[int], width: int) -> list[list[int]]:
    return [[cell % width, cell // width] for cell in cells]
