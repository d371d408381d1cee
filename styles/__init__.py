"""Every stylesheet of the app. A tab's sheet is read when the tab is first shown."""

from pathlib import Path


def sheet(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.tcss")
