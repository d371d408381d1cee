"""Whatever a player reads can be translated."""

import ast
import re
from contextlib import aclosing
from difflib import ndiff
from gettext import NullTranslations
from pathlib import Path
from string import Formatter, ascii_letters

import pytest
from support.pilot import playing

import tui
from engines.mines.game import GAME as MINES
from engines.mines.rules import open_action
from engines.mines.settings import Settings

KEY_NAMES = {"space", "enter", "esc", "arrows", "ctrl", "tab", "shift", "left", "right", "down"}
NOT_WORDS = KEY_NAMES | {"English"}
FOREIGN = str.maketrans(ascii_letters, "".join(chr(0x430 + place % 26) for place in range(52)))


class Foreign(NullTranslations):
    """A language with no Latin letter, so that whatever went round it shows."""

    def gettext(self, message):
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
    assert not faults, "\n".join(map(str, faults))


TOURS = {
    "mines": "|?|escape m|down 0 enter|escape space|i|i|]|escape .|#|e|c|escape escape n|y space p|^r",
    "review": "space . . . . . . . . . . . . LOSE|#|c|escape v|v",
    "24": "|3 space 3 space 8 space 8|m|escape v|space|i|1 + + enter|escape f|v|space|p",
    "snake": "|m|escape e|.|escape v p|escape . .|g up p",
    "train": "|space|space|i|o|escape up up|b|up up space|i|o",
    "records": "|?",
}
"""By tab: the keys between one look and the next."""


def english_on(player):
    """Command lines aside, and what a dialog leaves of the name of a key or a language."""
    words = re.findall("[A-Za-z][a-z]{2,}", re.sub("puzzle-tui[ -~]*", "", player.text))
    return {word for word in words if word not in " ".join(NOT_WORDS)}


async def tour(name, size):
    """At each look, the player and the keys that led to it."""
    tab = "mines" if name == "review" else name
    record = MINES.record(Settings(), 1) if tab == "mines" else None
    async with playing(size, tab=tab, record=record) as player:
        for keys in TOURS[name].split("|"):
            for key in keys.replace("^", "ctrl+").split():
                if key == "LOSE":
                    player.pane.play(open_action(player.pane.record.deal["mines"][-1]))
                else:
                    await player.press(key)
                await player.until(lambda: not player.app.services.worker._turn.locked())
                await player.settle()
            yield player, keys


@pytest.mark.parametrize("name", TOURS)
async def test_a_switch_leaves_no_english_and_loses_nothing(name, monkeypatch):
    catalogs = {"en": NullTranslations(), "zh": Foreign()}
    monkeypatch.setattr("tui.locale.catalog", catalogs.get)
    faults = []
    async with aclosing(tour(name, (120, 40))) as looks:
        async for player, keys in looks:
            before = without_figures(player.text)
            await player.press("ctrl+g")
            faults += [(keys, word) for word in english_on(player)]
            await player.press("ctrl+g")
            faults += [
                (keys, line) for line in ndiff(before, without_figures(player.text)) if line[0] in "+-"
            ]
    assert not faults, "\n".join(map(str, faults))


def without_figures(text):
    """A clock runs on, and a snake's meal flashes."""
    return re.sub(r" *[\d.]+ *", "0", re.sub("[▀▄█]", " ", text)).splitlines()
