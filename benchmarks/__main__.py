"""Run the benchmarks against the installed package: `python benchmarks [NAME...] [--full]`."""

import argparse
import subprocess
import sys
from pathlib import Path

SCRIPTS = {
    path.stem.removeprefix("bench_"): path for path in sorted(Path(__file__).parent.glob("bench_*.py"))
}

parser = argparse.ArgumentParser(prog="python benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(SCRIPTS)} (default: all)")
parser.add_argument("--full", action="store_true", help="use the sample sizes of docs/benchmarks")
arguments = parser.parse_args()
if unknown := set(arguments.names) - set(SCRIPTS):
    parser.error(f"no benchmark is called {', '.join(sorted(unknown))}")

failed = False
for name in arguments.names or SCRIPTS:
    print(f"\n== {name}", flush=True)
    command = [sys.executable, SCRIPTS[name], *(["--full"] if arguments.full else [])]
    failed |= subprocess.run(command, check=False).returncode != 0
sys.exit(failed)
