"""Keep what people type or name from acting on a terminal."""


def printable(text: str) -> str:
    """The text on one line, with `?` for each control or invisible character."""
    return "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in text)
