"""Let a line end between two Chinese characters, but not before a closing sign or after an opening one."""

import re

WIDE = "\u2e80-\u9fff\uff00-\uff60"
OPENING = "（“‘《「【"
CLOSING = "，。、；：？！）”’》」】…"


def break_between_characters() -> None:
    """Textual and Rich both ask this one pattern what a word is. English keeps the words that it had."""
    from rich import _wrap

    word = rf"[{OPENING}]*(?:[{WIDE}]|[^\s{WIDE}{OPENING}]+|\S)[{CLOSING}]*"
    _wrap.re_word = re.compile(rf"\s*{word}\s*")
