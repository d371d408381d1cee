"""Every stylesheet of the app."""

from pathlib import Path

SHEETS = sorted(Path(__file__).parent.glob("*.tcss"))
