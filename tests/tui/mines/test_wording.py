import pytest
from support.minefields import game, seen

from engines.mines.coach.hints import Hint, Rule, hint
from engines.mines.coach.review import Review, Verdict, review
from tui.mines.risk import percent
from tui.mines.wording import hint_nudge, hint_sentence, mistake_sentence, verdict_sentence


@pytest.mark.parametrize(
    ("drawing", "mines", "sentence"),
    [
        ("1H1H", 1, "This 1 needs 1 mine and has just 1 cell left, so flag it."),
        ("F2H", 2, "This 2 needs 1 more mine and has just 1 cell left, so flag it."),
        ("1F1H", 1, "This 1 already touches 1 mine, so its other cell is safe."),
        ("0FH", 1, "This blank cell touches no mines, so this flag is wrong."),
        (
            "11HH HHHH",
            2,
            "One 1 needs 1 mine in the cells it shares with the other 1, "
            "so the other 1's remaining cells are safe.",
        ),
        (
            "13HH HHHH",
            4,
            "The 1 allows only 1 mine in the cells it shares with the 3, "
            "so the 3's remaining cells are mines.",
        ),
        ("H1HHH", 1, "However the last mine fits the numbers, the lit cells are safe."),
        ("1FHH", 1, "Every mine is found, so the last cells are safe."),
        ("H1H", 1, "No cell is safe, so guess: this one is best, with a risk of 50%."),
    ],
)
def test_a_hint_is_one_sentence(drawing, mines, sentence):
    assert hint_sentence(hint(*seen(drawing, mines))) == sentence


@pytest.mark.parametrize("rule", Rule)
def test_every_rule_has_words_that_fit_a_narrow_ascii_panel(rule):
    values = (1,) if rule is Rule.ONE_NUMBER else (1, 2)
    given = Hint(rule, (0,), open=(0,), numbers=values, values=values, mines=2)
    for text in (hint_nudge(given), hint_sentence(given)):
        assert text.isascii() and text.endswith(".") and max(map(len, text.split())) <= 16


def test_an_estimate_is_never_told_as_certain():
    given = Hint(Rule.GUESS, (0,), open=(0,), risk=0.2, exact=False)
    assert "about 20%" in hint_sentence(given)
    assert "was found" in hint_nudge(given)


def test_only_certainty_rounds_to_all_or_nothing():
    assert [percent(risk) for risk in (0, 0.001, 0.125001, 0.999, 1)] == ["0%", "<1%", "13%", ">99%", "100%"]


@pytest.mark.parametrize(
    ("drawing", "actions", "sentences"),
    [
        ("*..", "o1 o2", ["Won with no mistakes."]),
        ("*..", "o1 f2", ["Unfinished, with 1 mistake.", "Flagged a cell that had no mine."]),
        ("*..", "o1 o0", ["Lost to bad luck: a guess was needed, and 50% was a fair risk."]),
        (
            ".*..",
            "o0 o1",
            ["Lost by an error: a safe cell existed.", "Opened a certain mine while a safe cell existed."],
        ),
        (
            "*..*........",
            "o1 o0",
            ["Lost by an error: a safer guess existed.", "Guessed at 50% risk when the best guess had 11%."],
        ),
    ],
)
def test_a_review_is_told_plainly(drawing, actions, sentences):
    found = review(game(drawing, actions))
    assert [verdict_sentence(found), *map(mistake_sentence, found.mistakes)] == sentences


def test_unjudged_moves_are_owned_up_to():
    assert verdict_sentence(Review(Verdict.WON, (), None, 2)).endswith("2 moves took too much work to judge.")
