"""How this copy was built. pip hides what the build says, so the program says it itself."""

from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import engines
from tui.locale import tr

ENGINES = Path(engines.__file__).parent


def build_notes() -> list[str]:
    """A sentence if the modules in some `compiled.txt` run as plain Python."""
    folders = (listing.parent for listing in ENGINES.glob("*/compiled.txt"))
    if all(any(folder.glob(f"*{EXTENSION_SUFFIXES[0]}")) for folder in folders):
        return []
    return [
        tr(
            "The engines are not compiled, so the solvers are 15 to 35 times slower. "
            "To compile them, install a C compiler, and then install puzzle-tui again."
        )
    ]
