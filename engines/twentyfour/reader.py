"""The one reader of what people type: cards, targets and answers.

Text that can't be read raises InputError. An answer that reads as arithmetic gets a `Verdict`.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from engines.errors import InputError
from engines.twentyfour.arithmetic import OPERATORS
from engines.twentyfour.expression import Expression, applied, card
from engines.twentyfour.settings import FEWEST_CARDS, HIGHEST_CARD, MOST_CARDS, check_target

LONGEST = 200
LETTERS = {"A": 1, "T": 10, "J": 11, "Q": 12, "K": 13}
SPELLINGS = {
    "+": "➕",
    "-": "−–—‐‒➖",
    "*": "×·⋅∙•∗✕✖⨯",
    "/": "÷:∕⁄➗",
    "(": "<",
    ")": ">",
    ",": "、;",
    "^": "↑ˆ",
    "": "\ufeff\ufe0f\u200b\u200e\u200f\u2060",  # invisible marks that come along with pasted text
}
SIGNS = {char: sign for sign, chars in SPELLINGS.items() for char in chars}
BRACKETS = {"Ps": "(", "Pe": ")"}
"""By Unicode category."""


class Fault(Enum):
    JOINED = auto()
    NOT_DEALT = auto()
    REPEATED = auto()
    MISSING = auto()
    DIVIDES_BY_ZERO = auto()
    MISSES = auto()
    MISSTATED = auto()
    """It makes the target, but has another number beside its equals sign."""


class Verdict(NamedTuple):
    fault: Fault | None
    numbers: list[int]
    """Those that the fault is about."""
    expression: Expression | None
    """None if it divides by zero."""


def plain(char: str) -> str:
    """A character in the spelling that the rest of the reader knows."""
    form = unicodedata.decomposition(char)
    if form.startswith("<super>"):  # NFKC would turn 3² into 32
        return "^"
    if form.startswith(("<sub>", "<fraction>")):
        return char
    normal = unicodedata.normalize("NFKC", char).upper()
    return "".join(SIGNS.get(part, BRACKETS.get(unicodedata.category(part), part)) for part in normal)


def normalized(text: str) -> str:
    if len(text) > LONGEST:
        raise InputError(f"that is more than {LONGEST} characters")
    return "".join(map(plain, text))


def in_cards(char: str) -> bool:
    """Whether a character has a use in a hand."""
    return re.fullmatch(r"[\dATJQK, ]", plain(char)) is not None


def in_answers(char: str) -> bool:
    """Whether a character has a use in an answer, or is a sign of powers, which the reader explains."""
    return re.fullmatch(r"[-+*/^()=\dATJQKX ]", plain(char)) is not None


def operator_of(char: str) -> str | None:
    sign = plain(char).replace("X", "*")
    return sign if sign in OPERATORS else None


def card_words(text: str) -> list[str]:
    """Each card of a hand as it was written, so `[a, 10, KQ]` gives A, 10, K and Q."""
    words = re.findall(r"""[^\s,()"']+""", normalized(text))
    return [part for word in words for part in (word if set(word) <= set(LETTERS) else [word])]


def read_card(word: str) -> int:
    if word in LETTERS:
        return LETTERS[word]
    if re.fullmatch(r"0\d\d", word):
        raise InputError(f"'{word}' is not a card: write large numbers without commas")
    digits = word.removesuffix(".0")  # as a spreadsheet saves whole numbers
    if not digits.isdecimal() or int(digits) > HIGHEST_CARD:
        raise InputError(f"'{word}' is not a card: use 0 to {HIGHEST_CARD}, or A, T, J, Q or K")
    return int(digits)


def read_cards(text: str) -> list[int]:
    return [read_card(word) for word in card_words(text)]


def read_hand(text: str) -> list[int]:
    cards = read_cards(text)
    if not FEWEST_CARDS <= len(cards) <= MOST_CARDS:
        raise InputError(
            f"a hand has {FEWEST_CARDS} to {MOST_CARDS} cards with spaces or commas between, not {len(cards)}"
        )
    return cards


def read_target(text: str) -> int:
    digits = normalized(text).strip()
    if re.fullmatch(r"\d{1,3}([, _]\d{3})+", digits):
        digits = re.sub(r"\D", "", digits)
    target = int(digits) if digits.isdecimal() else -1
    check_target(target)
    return target


def judge(text: str, cards: Sequence[int], target: int, letters: dict[str, int] = LETTERS) -> Verdict:
    words, stated = without_equals(answer_words(text))
    parser = Parser(words, letters)
    expression = parser.whole()
    extra, unused = Counter(parser.numbers) - Counter(cards), Counter(cards) - Counter(parser.numbers)
    missing = [str(number) for number in unused.elements()]
    for fault, numbers in (
        (Fault.JOINED, [number for number in extra if is_joined(str(number), missing)]),
        (Fault.NOT_DEALT, [number for number in extra if number not in cards]),
        (Fault.REPEATED, list(extra)),
        (Fault.MISSING, list(unused.elements())),
    ):
        if numbers:
            return Verdict(fault, numbers, expression)
    if expression is None:
        return Verdict(Fault.DIVIDES_BY_ZERO, [], None)
    if expression.value != (target, 1):
        return Verdict(Fault.MISSES, [], expression)
    misstated = [number for number in stated if number != target]
    return Verdict(Fault.MISSTATED if misstated else None, misstated, expression)


def is_joined(digits: str, cards: list[str], taken: int = 0) -> bool:
    """Whether the digits are two or more of the cards written together."""
    if not digits:
        return taken > 1
    return any(
        is_joined(digits.removeprefix(first), cards[:place] + cards[place + 1 :], taken + 1)
        for place, first in enumerate(cards)
        if digits.startswith(first)
    )


def answer_words(text: str) -> list[str]:
    text = normalized(text).replace("X", "*")
    for pattern, cause in (
        (r"\^|\*\s*\*|POW", "powers are not allowed: only add, subtract, multiply and divide"),
        (r"/\s*/", "// is not allowed: division is exact, and written /"),
        (r"\d?\.\d|\d\.", "decimal points are not allowed: use the cards as they are"),
        (r"(?<!\d)0\d", "a number can't start with 0: cards can't be joined into one number"),
    ):
        if re.search(pattern, text):
            raise InputError(cause)
    if stray := re.search(r"[^-+*/()=\dATJQK\s]", text):
        raise InputError(f"{stray[0]!r} has no place in an answer: use the cards, + - * / and brackets")
    return re.findall(r"\d+|\S", text)


def without_equals(words: list[str]) -> tuple[list[str], list[int]]:
    """The arithmetic, and what a `= 24` after it or a `24 =` before it says that it makes."""
    stated = []
    if len(words) > 2 and words[-2] == "=" and words[-1].isdecimal():
        stated.append(int(words[-1]))
        words = words[:-2]
    if len(words) > 2 and words[1] == "=" and words[0].isdecimal():
        stated.append(int(words[0]))
        words = words[2:]
    words = "\n".join(words).strip("=\n").split()
    if "=" in words:
        raise InputError("an equals sign can only stand between the whole answer and the target")
    return words, stated


class Parser:
    """sum = product {(+|-) product}; product = operand {[*|/] operand}; operand = number | ( sum )"""

    def __init__(self, words: list[str], letters: dict[str, int]) -> None:
        self.numbers: list[int] = []
        self._ahead = ["", *reversed(words)]
        self._last = ""
        self._letters = letters
        self._divides_by_zero = False

    def whole(self) -> Expression | None:
        depth = 0
        for word in reversed(self._ahead):
            depth += (word == "(") - (word == ")")
            if depth < 0:
                raise InputError("the brackets are unbalanced: one is closed that was never opened")
        if depth:
            raise InputError("the brackets are unbalanced: one is opened and never closed")
        expression = self._sum()
        return None if self._divides_by_zero else expression

    def _take(self) -> str:
        self._last = self._ahead.pop()
        return self._last

    def _sum(self) -> Expression:
        total = self._product()
        while self._ahead[-1] in ("+", "-"):
            total = applied(total, self._take(), self._product())
        return total

    def _product(self) -> Expression:
        product = self._operand()
        while (word := self._ahead[-1]) not in ("+", "-", ")", ""):
            if word not in OPERATORS and word != "(" and self._last != ")":
                raise InputError(f"{self._last} and {word} need a sign between them: cards can't be joined")
            try:
                product = applied(product, self._take() if word in OPERATORS else "*", self._operand())
            except ZeroDivisionError:
                self._divides_by_zero = True
        return product

    def _operand(self) -> Expression:
        before, word = self._last, self._take()
        if word == "(":
            inner = self._sum()
            self._take()
            return inner
        if word == "-":
            raise InputError("unary minus is not allowed: a minus needs something to subtract from")
        if word in OPERATORS:
            raise InputError(f"a card is needed before {word}")
        if word in (")", ""):
            raise InputError(f"a card is needed after {before}" if before else "the answer is empty")
        self.numbers.append(self._letters.get(word) or int(word))
        return card(self.numbers[-1])
