"""24, as the interface knows it."""

from tui.catalog import Entry
from tui.figures import TIME, Figure, Scoring, duration
from tui.locale import later, tr
from tui.twentyfour.colors import COLORS

PACE = Figure("seconds_per_hand", later("A hand"), duration)
SOLVED = Figure("solved", later("Solved"))
SCORE = Figure("score", later("Score"))
HANDS = Scoring((TIME, SOLVED, PACE), (PACE,), later("Solved"), later("Missed"), later("Missed at {value}"))
SPRINT = Scoring(
    (SCORE, SOLVED, PACE),
    (SCORE, PACE),
    later("Finished"),
    later("Ended"),
    later("Ended at score {value}"),
    later("score {value}"),
)
NAMES = {
    "easy": later("easy"),
    "medium": later("medium"),
    "hard": later("hard"),
    "real": later("real"),
    "sprint": later("sprint"),
    "daily": later("daily"),
}


def mode_label(mode: str) -> str:
    kind, _, target = mode.partition(" to ")
    label = " ".join(tr(NAMES[word]) if word in NAMES else word for word in kind.split())
    return tr("{mode} to {target}", mode=label, target=target) if target else label


ENTRY = Entry(
    later("24"),
    pane="tui.twentyfour.pane:TwentyFourPane",
    commands="tui.twentyfour.commands:app",
    colors=COLORS,
    scoring=lambda mode: SPRINT if mode.startswith("sprint") else HANDS,
    mode_label=mode_label,
    daily_task=lambda: tr("five hands"),
)
