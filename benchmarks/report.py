"""How every benchmark prints a figure beside its target."""

import sys

FULL = "--full" in sys.argv


def percentile(values, percent):
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(len(ordered) * percent / 100))]


def report(name, value, unit="", *, at_most=None, at_least=None, note=""):
    verdict = ""
    if at_most is not None:
        verdict = f"{'met' if value <= at_most else 'MISSED'}: at most {at_most:,g}"
    if at_least is not None:
        verdict = f"{'met' if value >= at_least else 'MISSED'}: at least {at_least:,g}"
    figure = f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    print(f"{name:<60} {figure:>10} {unit:<7} {verdict:<24} {note}".rstrip(), flush=True)
