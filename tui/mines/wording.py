"""The coach's sentences, for the screen and the command line. The screen lights the cells that they mean."""

from engines.mines.coach.hints import Hint, Rule
from engines.mines.coach.review import Kind, Mistake, Review, Verdict

NUDGES = {
    Rule.START: "Start at the lit cell.",
    Rule.ONE_NUMBER: "Look here: one number is enough.",
    Rule.TWO_NUMBERS: "Look here: compare two numbers.",
    Rule.REGION: "Look here: several numbers work together.",
    Rule.MINE_COUNT: "Count the mines that are left.",
    Rule.GUESS: "Only a guess is left. The best one is here.",
}


def percent(risk: float) -> str:
    """Never 0% or 100% unless that is certain."""
    if 0 < risk < 0.01:
        return "<1%"
    return ">99%" if 0.99 < risk < 1 else f"{risk:.0%}"


def hint_nudge(hint: Hint) -> str:
    """For the first press: where to look, without the move."""
    if hint.unflag and not hint.open:
        return "A flag here is wrong."
    return NUDGES[hint.rule] if hint.exact else "No safe cell was found. A good guess is here."


def hint_sentence(hint: Hint) -> str:
    """For the second press: the move and its reason."""
    match hint.rule:
        case Rule.START:
            return "The first cell is safe, so open this one."
        case Rule.ONE_NUMBER:
            return _one_number(hint)
        case Rule.TWO_NUMBERS:
            return _two_numbers(hint)
        case Rule.REGION:
            return f"However the mines fit these {len(hint.numbers)} numbers, {_outcome(hint, 'the lit')}."
        case Rule.MINE_COUNT:
            return _mine_count(hint)
        case Rule.GUESS if hint.exact:
            return f"No cell is safe, so guess: this one is best, with a risk of {percent(hint.risk)}."
        case Rule.GUESS:
            return f"This is too tangled to count, so guess: this cell's risk is about {percent(hint.risk)}."


def mistake_sentence(mistake: Mistake) -> str:
    if mistake.kind is Kind.WRONG_FLAG:
        return "Flagged a cell that had no mine."
    deed = "Opened a certain mine" if mistake.risk == 1 else f"Guessed at {percent(mistake.risk)} risk"
    if mistake.kind is Kind.NEEDLESS_GUESS:
        return f"{deed} while a safe cell existed."
    return f"{deed} when the best guess had {percent(mistake.better_risk)}."


def verdict_sentence(review: Review) -> str:
    count = len(review.mistakes)
    tally = _counted(count, "mistake") if count else "no mistakes"
    match review.verdict:
        case Verdict.WON:
            sentence = f"Won with {tally}."
        case Verdict.UNFINISHED:
            sentence = f"Unfinished, with {tally}."
        case Verdict.BAD_LUCK:
            risk = percent(review.fatal_risk or 0)
            sentence = f"Lost to bad luck: a guess was needed, and {risk} was a fair risk."
        case Verdict.ERROR if review.mistakes[-1].kind is Kind.NEEDLESS_GUESS:
            sentence = "Lost by an error: a safe cell existed."
        case Verdict.ERROR:
            sentence = "Lost by an error: a safer guess existed."
    if review.unjudged:
        sentence += f" {_counted(review.unjudged, 'move')} took too much work to judge."
    return sentence


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _outcome(hint: Hint, which: str) -> str:
    """Such as `its other cells are safe`."""
    one = len(hint.cells) == 1
    if hint.unflag:
        return "this flag is wrong" if one else "these flags are wrong"
    if hint.flag:
        return f"{which} cell is a mine" if one else f"{which} cells are mines"
    return f"{which} cell is safe" if one else f"{which} cells are safe"


def _one_number(hint: Hint) -> str:
    (value,) = hint.values
    if value == 0:
        return f"This blank cell touches no mines, so {_outcome(hint, 'the lit')}."
    if not hint.flag:
        return f"This {value} already touches {_counted(value, 'mine')}, so {_outcome(hint, 'its other')}."
    left = len(hint.flag)
    needs = _counted(left, "mine" if left == value else "more mine")
    room = "just 1 cell left, so flag it" if left == 1 else f"just {left} cells left, so flag them"
    return f"This {value} needs {needs} and has {room}."


def _two_numbers(hint: Hint) -> str:
    first, second = hint.values
    limiter = f"One {first}" if first == second else f"The {first}"
    owner = f"the other {second}" if first == second else f"the {second}"
    shared = f"{_counted(hint.mines, 'mine')} in the cells it shares with {owner}"
    outcome = _outcome(hint, f"{owner}'s remaining")
    if hint.flag:
        return f"{limiter} allows only {shared}, so {outcome}."
    return f"{limiter} needs {shared}, so {outcome}."


def _mine_count(hint: Hint) -> str:
    if hint.mines == 0:
        return f"Every mine is found, so {_outcome(hint, 'the last')}."
    placed = "the last mine fits" if hint.mines == 1 else f"the last {hint.mines} mines fit"
    return f"However {placed} the numbers, {_outcome(hint, 'the lit')}."
