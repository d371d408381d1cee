"""The coach's sentences, for the screen and the command line. The screen lights the cells that they mean."""

from engines.mines.coach.hints import Hint, Rule
from engines.mines.coach.review import Kind, Mistake, Review, Verdict
from tui.locale import later, tr, trn
from tui.mines.risk import percent

NUDGES = {
    Rule.START: later("Start at the lit cell."),
    Rule.ONE_NUMBER: later("Look here: one number is enough."),
    Rule.TWO_NUMBERS: later("Look here: compare two numbers."),
    Rule.REGION: later("Look here: several numbers work together."),
    Rule.MINE_COUNT: later("Count the mines that are left."),
    Rule.GUESS: later("Only a guess is left. The best one is here."),
}


def hint_nudge(hint: Hint) -> str:
    """For the first press: where to look, without the move."""
    if hint.unflag and not hint.open:
        return tr("A flag here is wrong.")
    return tr(NUDGES[hint.rule]) if hint.exact else tr("No safe cell was found. A good guess is here.")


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
    risks = {"risk": percent(mistake.risk), "best": percent(mistake.better_risk)}
    match mistake.kind:
        case Kind.WRONG_FLAG:
            return tr("Flagged a cell that had no mine.")
        case Kind.NEEDLESS_GUESS if mistake.risk == 1:
            return tr("Opened a certain mine while a safe cell existed.")
        case Kind.NEEDLESS_GUESS:
            return tr("Guessed at {risk} risk while a safe cell existed.", **risks)
        case Kind.RISKY_GUESS if mistake.risk == 1:
            return tr("Opened a certain mine when the best guess had {best}.", **risks)
        case Kind.RISKY_GUESS:
            return tr("Guessed at {risk} risk when the best guess had {best}.", **risks)


def verdict_sentence(review: Review) -> str:
    sentences = [_verdict(review)]
    if count := review.unjudged:
        sentences.append(
            trn(
                "{count} move took too much work to judge.",
                "{count} moves took too much work to judge.",
                count,
            )
        )
    return " ".join(sentences)


def _verdict(review: Review) -> str:
    count = len(review.mistakes)
    match review.verdict:
        case Verdict.WON if count:
            return trn("Won with {count} mistake.", "Won with {count} mistakes.", count)
        case Verdict.WON:
            return tr("Won with no mistakes.")
        case Verdict.UNFINISHED if count:
            return trn("Unfinished, with {count} mistake.", "Unfinished, with {count} mistakes.", count)
        case Verdict.UNFINISHED:
            return tr("Unfinished, with no mistakes.")
        case Verdict.BAD_LUCK:
            risk = percent(review.fatal_risk or 0)
            return tr("Lost to bad luck: a guess was needed, and {risk} was a fair risk.", risk=risk)
        case Verdict.ERROR if review.mistakes[-1].kind is Kind.NEEDLESS_GUESS:
            return tr("Lost by an error: a safe cell existed.")
        case Verdict.ERROR:
            return tr("Lost by an error: a safer guess existed.")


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
