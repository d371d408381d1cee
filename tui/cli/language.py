"""`--lang`. It is read before Typer sees the line, as each command's help is worded on import."""

import sys

from engines.errors import InputError
from tui.launch import data_folder
from tui.locale import ENGLISH, LANGUAGES, choice, speak, tr


def settle(words: list[str]) -> tuple[list[str], str | None]:
    """Speak the player's language. Return the rest of the line, and the language that it asked for."""
    rest, typed, remaining = [], None, iter(words)
    for word in remaining:
        name, has_value, value = word.partition("=")
        if name == "--lang":
            typed = value if has_value else next(remaining, "")
        else:
            rest += [word, *remaining] if word == "--" else [word]
    asked = choice.matching(typed or "")
    is_script = "--json" in rest or "--csv" in rest  # finding the folder would add a tenth to each call
    usual = choice.usual(None if is_script else data_folder(), choice.of_locale())
    code = asked or (ENGLISH if "--ascii" in rest else usual)
    speak(code if can_print(LANGUAGES[code]) else ENGLISH)
    if typed is not None and not asked:
        codes = ", ".join(LANGUAGES)
        raise InputError(tr("--lang takes one of {codes}, not {typed!r}", codes=codes, typed=typed))
    return rest, asked


def can_print(text: str) -> bool:
    """A pipe on a Western Windows would show a question mark for each character."""
    return b"?" not in text.encode(getattr(sys.stdout, "encoding", None) or "utf-8", "replace")
