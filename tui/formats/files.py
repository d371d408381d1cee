"""Read and write players' files, with a plain cause for each failure and a limit on size."""

from pathlib import Path
from typing import BinaryIO

from engines.errors import InputError

MEGABYTE = 1_000_000


def read_stream(stream: BinaryIO, megabytes: int) -> bytes:
    data = stream.read(megabytes * MEGABYTE + 1)
    if len(data) > megabytes * MEGABYTE:
        raise InputError(f"the file is too large: the limit for its kind is {megabytes} MB")
    if not data:
        raise InputError("the file is empty")
    return data


def read_file(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, megabytes)
    except OSError as error:
        raise InputError(f"the file can't be read: {error.strerror}") from None


def write_file(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise InputError(f"{path} can't be written: {error.strerror}") from None
