"""Whatever a player reads can be translated."""

import ast
import re
from gettext import NullTranslations
from pathlib import Path
from string import Formatter, ascii_letters

import pytest
from support.pilot import playing

import tui
from tui.app import tabs

KEY_NAMES = {"space", "enter", "esc", "arrows", "ctrl", "tab", "shift", "left", "right", "down"}
NOT_WORDS = KEY_NAMES | {"puzzle", "tui", "Help"}
FOREIGN = str.maketrans(ascii_letters, "".join(chr(0x430 + place % 26) for place in range(52)))


class Foreign(NullTranslations):
    """A language with no Latin letter, so that whatever went round it shows."""

    def gettext(self, message):
        if message == "Help":  # by which a test knows that the app has started
            return message
        return re.sub(r"(\{[^}]*\})|[^{]+", lambda part: part[1] or part[0].translate(FOREIGN), message)

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


def calls():
    for path in Path(tui.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "trn", "later"):
                yield f"{path.parent.name}/{path.name}:{node.lineno}", node


def test_every_message_is_whole_and_gets_the_fields_that_it_names():
    faults, count = [], 0
    for place, call in calls():
        given = {keyword.arg for keyword in call.keywords} | ({"count"} if call.func.id == "trn" else set())
        for message in call.args[: 2 if call.func.id == "trn" else 1]:
            count += 1
            if isinstance(message, ast.JoinedStr | ast.BinOp):
                faults.append(f"{place} is put together")
            elif isinstance(message, ast.Constant) and call.func.id != "later" and None not in given:
                fields = (field for _, field, _, _ in Formatter().parse(message.value) if field is not None)
                faults += [f"{place} lacks {field!r}" for field in fields if field.split(".")[0] not in given]
    assert count > 500
    assert faults == []


@pytest.mark.parametrize("tab", tabs())
async def test_no_english_shows_in_another_language(tab, monkeypatch):
    monkeypatch.setattr("tui.locale.translations", Foreign())
    async with playing((120, 40), tab=tab) as player:
        english = set()
        for keys in ("", "?", "escape m", "escape b", "escape v", "escape space i i", "p", "n", "y"):
            await player.press(*keys.split())
            await player.settle()
            english |= set(re.findall("[A-Za-z][a-z]{2,}", player.text)) - NOT_WORDS
        assert english == set()
