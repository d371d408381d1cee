"""Read an answer as people write or paste it: with a label, Markdown or LaTeX, and its working after it."""

import re
from itertools import groupby
from typing import NamedTuple

from engines.errors import RefusedError
from engines.twentyfour.arithmetic import OPERATORS
from engines.twentyfour.expression import Expression, applied, card
from engines.twentyfour.problems import Problem
from engines.twentyfour.reading.reader import Text, plain

LABELS = ("ANSWER", "SOLUTION", "答案")
FRACTION = "\\FRAC"
SYNONYMS = {
    "X": "*",
    "\\*": "*",
    "\\TIMES": "*",
    "\\CDOT": "*",
    "\\DIV": "/",
    "\\DFRAC": FRACTION,
    "\\TFRAC": FRACTION,
}
DECORATIONS = (
    r"[$`_]|\\(LEFT|RIGHT|[,/! ])",  # Markdown, and LaTeX's spacing
    rf"^[\s*]*((THE|MY|FINAL)\s+)*({'|'.join(LABELS)})(\s+IS)?[\s*]*/?\**",
    r"\.(?=[\s*]*$)",  # a full stop
    r"^\s*\\\(|\\\)(?=\s*$)",  # LaTeX's \( \) or \[ \] around it all
    r"(^|(?<==))\s*\*{2,3}(?!\*)|(?<!\*)\*{2,3}\s*(?==|$)",  # bold, around any side of an equals sign
)
"""What is blanked out, in this order. The patterns read the plain spelling, where a colon is `/`."""
WORD = r"\d*\.\d+|\d+\.?|\\[A-Z]+|\\\*|POW|[A-Z]*[^\W\d_ATJQKX][^\W\d_]*|\S"
"""Letters that are not all cards stay together, so that a refusal can quote the whole word."""


class Word(NamedTuple):
    plain: str
    typed: str


END = Word("", "")


def is_of_a_sum(char: str) -> bool:
    """Whether a character has a use in an answer, or is a sign of powers, which the reader explains."""
    return re.fullmatch(r"[-+*/^()=\dATJQKX $`\\]", plain(char)) is not None


def read_answer(typed: str) -> tuple[list[Word], list[int]]:
    """The first sum, and each number that stands alone beside an equals sign. Later sums are only working."""
    text = Text(typed)
    for pattern in DECORATIONS:
        text.blank(pattern)
    if re.fullmatch(r"\s*\*[^*].*[^*]\*\s*", text.plain):  # italics
        text.blank(r"^\s*\*|\*\s*$")
    if re.fullmatch(r"\s*\\BOXED\([^()]*(\(.*\))?[^()]*=[^()]*\)\s*", text.plain):  # around a whole equation
        text.blank(r"\\BOXED\(|\)\s*$")
    words = [
        Word(SYNONYMS.get(word[0], word[0]), text.quote(word))
        for word in re.finditer(WORD, text.plain)
        if word[0] != "\\BOXED"
    ]
    sides = [list(side) for equals, side in groupby(words, lambda word: word.plain == "=") if not equals]
    answer = next((side for side in sides if lone_number(side) is None), sides[0] if sides else [])
    check_words(answer)
    stated = (lone_number(side) for side in sides if side is not answer)
    return answer, [number for number in stated if number is not None]


def lone_number(side: list[Word]) -> int | None:
    match = re.fullmatch(r"\(? ?(- )?(\d+)(\.(\d*))?( \))?( !)*", " ".join(word.plain for word in side))
    if match and (match[4] or "").strip("0"):
        raise RefusedError(Problem.DECIMAL_POINT)
    return int(match[2]) * (-1 if match[1] else 1) if match else None


def check_words(words: list[Word]) -> None:
    depth = 0
    for word, after in zip(words, [*words[1:], END], strict=False):
        if word.plain in ("^", "POW") or word.plain == after.plain == "*":
            raise RefusedError(Problem.POWER)
        if word.plain == after.plain == "/":
            raise RefusedError(Problem.FLOOR_DIVISION, typed=word.typed + after.typed)
        if "." in word.plain and word.plain != ".":
            raise RefusedError(Problem.DECIMAL_POINT)
        if re.match(r"0\d", word.plain):
            raise RefusedError(Problem.LEADING_ZERO)
        if word.plain != FRACTION and not re.fullmatch(r"[-+*/()ATJQK]|\d+", word.plain):
            raise RefusedError(Problem.STRAY_CHARACTER, typed=word.typed)
        depth += (word.plain == "(") - (word.plain == ")")
        if depth < 0:
            raise RefusedError(Problem.BRACKET_NOT_OPENED)
    if depth:
        raise RefusedError(Problem.BRACKET_NOT_CLOSED)


class Parser:
    r"""sum = product {(+|-) product}; product = operand {[*|/] operand};
    operand = number | ( sum ) | \frac operand operand
    """

    def __init__(self, words: list[Word], letters: dict[str, int]) -> None:
        self.numbers: list[int] = []
        self._ahead = [END, *reversed(words)]
        self._last = END
        self._letters = letters
        self._divides_by_zero = False

    def whole(self) -> Expression | None:
        """None if it divides by zero."""
        expression = self._sum()
        return None if self._divides_by_zero else expression

    def _take(self) -> str:
        self._last = self._ahead.pop()
        return self._last.plain

    def _sum(self) -> Expression:
        total = self._product()
        while self._ahead[-1].plain in ("+", "-"):
            total = applied(total, self._take(), self._product())
        return total

    def _product(self) -> Expression:
        product = self._operand()
        while (word := self._ahead[-1]).plain not in ("+", "-", ")", ""):
            if word.plain not in (*OPERATORS, "(") and self._last.plain != ")":
                raise RefusedError(Problem.NO_SIGN_BETWEEN, first=self._last.typed, second=word.typed)
            product = self._joined(product, self._take() if word.plain in OPERATORS else "*")
        return product

    def _joined(self, left: Expression, operator: str) -> Expression:
        try:
            return applied(left, operator, self._operand())
        except ZeroDivisionError:
            self._divides_by_zero = True
            return left

    def _operand(self) -> Expression:
        before, word = self._last, self._take()
        if word == "(":
            inner = self._sum()
            self._take()
            return inner
        if word == FRACTION:
            return self._joined(self._operand(), "/")
        if word == "-":
            raise RefusedError(Problem.UNARY_MINUS)
        if word in OPERATORS:
            raise RefusedError(Problem.NO_CARD_BEFORE, typed=self._last.typed)
        if word in (")", ""):
            problem = Problem.EMPTY_ANSWER if before is END else Problem.NO_CARD_AFTER
            raise RefusedError(problem, typed=before.typed)
        self.numbers.append(self._letters.get(word) or int(word))
        return card(self.numbers[-1])
