"""Check that the README's first command needs no compiler on any platform, for any Python that we claim.

pip takes the newest release even if it must build it, so the releases chosen freely must all have wheels.
"""

import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path

PLATFORMS = ("apple-darwin", "pc-windows-msvc", "manylinux_2_28")
PROCESSORS = ("x86_64", "aarch64")
PYTHONS = ("3.11", "3.12", "3.13", "3.14")


def resolved(requirements, target, python, *options):
    command = ["uv", "pip", "compile", "-", "--no-header", "--no-annotate", "--no-python-downloads", *options]
    command += ["--python", sys.executable, "--python-platform", target, "--python-version", python]
    done = subprocess.run(command, input=requirements, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{target}, Python {python}:\n{done.stderr}")
    return done.stdout


project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
for processor, platform, python in product(PROCESSORS, PLATFORMS, PYTHONS):
    for requirements in (project["build-system"]["requires"], project["project"]["dependencies"]):
        chosen = resolved("\n".join(requirements), f"{processor}-{platform}", python)
        resolved(chosen, f"{processor}-{platform}", python, "--only-binary", ":all:")
print("Everything that is needed to build and to run has wheels.")
