"""From a catalog's source to what gettext reads. The build runs this file by itself."""

import os
import zlib
from contextlib import suppress
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path


def compiled(source: Path) -> bytes:
    """In a checkout an edit shows at the next start. The result is kept in `__pycache__`."""
    text, kept, content = source.read_bytes(), source.parent / "__pycache__" / f"{source.stem}.mo", b""
    stamp = zlib.crc32(text).to_bytes(4)
    with suppress(OSError):
        content = kept.read_bytes()
    if content.endswith(stamp) or (content and not find_spec("babel")):  # then the last build's must do
        return content
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    write_mo(result := BytesIO(), read_po(BytesIO(text), abort_invalid=True))
    content = result.getvalue() + stamp
    with suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        (draft := kept.with_suffix(f".{os.getpid()}")).write_bytes(content)  # so that nobody reads half of it
        draft.replace(kept)
    return content
