"""While a wheel is built, compile the catalogs with Babel, and the engines' hot modules with mypyc.

Each `engines/<game>/compiled.txt` names that game's modules. The wheel always holds the same source
too, so where there is no C compiler the games still run, with slower solvers.
"""

import runpy
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# gcc and clang would fuse a * b + c, which rounds unlike plain Python, and a seed could give another game.
FLAGS = [] if sys.platform == "win32" else ["-ffp-contract=off"]
SETUP = """
from mypyc.build import mypycify
from setuptools import setup
extensions = mypycify({paths!r}, debug_level="0", group_name={group!r})
for extension in extensions:
    extension.extra_compile_args = [*extension.extra_compile_args, *{flags!r}]
setup(name="engine", packages=[], ext_modules=extensions)
"""


def compile_game(listing: Path, scratch: Path) -> dict[str, str]:
    """Build one game's modules in `scratch`; map each binary to its place in the wheel."""
    game = listing.parent.name
    shutil.copytree(listing.parents[1], scratch / "engines")
    paths = [f"engines/{game}/{module}.py" for module in listing.read_text().split()]
    (scratch / "setup.py").write_text(SETUP.format(paths=paths, flags=FLAGS, group=f"engines.{game}.native"))
    command = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
    if subprocess.run(command, cwd=scratch, check=False).returncode:
        print(f"Could not compile engines.{game}: it will run as plain Python.", file=sys.stderr)
        return {}
    binaries = (scratch / "engines" / game).rglob(f"*{EXTENSION_SUFFIXES[0]}")
    return {str(binary): binary.relative_to(scratch).as_posix() for binary in binaries}


def compile_catalogs(folder: Path, scratch: Path) -> dict[str, str]:
    """Map each compiled catalog to its place in the wheel. A copy stays in the checkout."""
    compiled = runpy.run_path(str(folder / "compiling.py"))["compiled"]
    for source in folder.glob("*.po"):
        (scratch / f"{source.stem}.mo").write_bytes(compiled(source))
    return {str(binary): f"tui/locale/{binary.name}" for binary in scratch.glob("*.mo")}


class Compile(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        catalogs = compile_catalogs(Path(self.root, "tui", "locale"), Path(self.scratch.name))
        if version == "editable":  # a binary would hide every edit to its source
            return
        build_data["force_include"].update(catalogs)
        listings = sorted(Path(self.root).glob("engines/*/compiled.txt"))
        folders = [Path(self.scratch.name, listing.parent.name) for listing in listings]
        with ThreadPoolExecutor() as pool:
            for binaries in filter(None, pool.map(compile_game, listings, folders)):
                build_data["force_include"].update(binaries)
                build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
