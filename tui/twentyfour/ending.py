"""24's part of the result card."""

from engines.twentyfour.rules import TwentyFour
from tui.figures import duration, in_seconds
from tui.locale import tr, trn
from tui.twentyfour.notes import VERDICTS
from tui.widgets.result_card import Ending


def ending(game: TwentyFour, elapsed: int) -> Ending:
    solved, count = sum(hand.won for hand in game.played), len(game.played)
    if game.settings.mode == "hand" and game.played:
        verdict, tone = VERDICTS[game.played[0].outcome]
        return Ending(tr(verdict), tone, in_seconds(elapsed), tr("seconds"))
    pace = {tr("A hand"): duration(elapsed / 1000 / solved)} if solved else {}
    tone = "success" if solved else "warning"
    if game.settings.mode == "sprint":
        return Ending(tr("Time is up"), tone, str(solved), trn("hand", "hands", solved), details=pace)
    headline = tr("{solved} of {count} solved", solved=solved, count=count)
    return Ending(headline, tone, in_seconds(elapsed), tr("seconds"), details=pace)
