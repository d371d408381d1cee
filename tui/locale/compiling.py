"""From a catalog's source to what gettext reads. The build runs this file by itself."""

import zlib
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import NamedTemporaryFile


def compiled(source: Path) -> bytes:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with source.open("rb") as file:
        write_mo(result := BytesIO(), read_po(file, abort_invalid=True))
    return result.getvalue()


def compiled_lately(source: Path) -> bytes:
    """In a checkout an edit shows at the next start. The result is kept in `__pycache__`."""
    stamp = zlib.crc32(source.read_bytes()).to_bytes(4)
    kept = source.parent / "__pycache__" / f"{source.stem}.mo"
    with suppress(OSError):
        if (content := kept.read_bytes()).endswith(stamp):
            return content
    content = compiled(source) + stamp
    with suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        with NamedTemporaryFile(dir=kept.parent, delete=False) as file:  # so that nobody reads half of it
            file.write(content)
        Path(file.name).replace(kept)
    return content
