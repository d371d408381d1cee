"""How every benchmark prints a figure beside its target, and fails if a seeded figure misses it."""

import atexit
import os
import sys

FULL = "--full" in sys.argv
MACHINE_UNITS = {"ms", "s", "CPU s", "/s", "% core", "x", "MB"}
"""Time, speed, a ratio of times, and memory depend on the machine, so a miss is only printed. A figure in any
other unit follows from its seeds, and a miss makes the benchmark exit with 1 once it has run to its end."""

missed = []


@atexit.register
def fail_if_missed():
    if missed:
        print("Seeded figures that missed their targets:", *missed, sep="\n  ", flush=True)
        os._exit(1)  # nothing else sets the exit code this late


def percentile(values, percent):
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(len(ordered) * percent / 100))]


def report(name, value, unit="", *, at_most=None, at_least=None, exactly=None, note=""):
    verdict = ""
    if at_most is not None:
        verdict = f"{'met' if value <= at_most else 'MISSED'}: at most {at_most:,g}"
    if at_least is not None:
        verdict = f"{'met' if value >= at_least else 'MISSED'}: at least {at_least:,g}"
    if exactly is not None:
        verdict = f"{'met' if value == exactly else 'MISSED'}: exactly {exactly:,}"
    if verdict.startswith("MISSED") and unit not in MACHINE_UNITS:
        missed.append(name.strip())
    figure = f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    print(f"{name:<60} {figure:>10} {unit:<7} {verdict:<24} {note}".rstrip(), flush=True)
