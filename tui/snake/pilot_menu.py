"""The menu of agents, which says what each does."""

from collections.abc import Sequence

from textual.content import Content
from textual.widget import Widget
from textual.widgets.option_list import Option

from tui.locale import tr
from tui.snake.own.file import Pilot
from tui.snake.pilots import description_of, name_of
from tui.widgets.dialogs import Menu

WIDTH = 56
COMPARE, RACE = "compare", "race"
"""The answers for the last entries, which are no agents."""


class PilotMenu(Menu[Pilot]):
    def __init__(self, below: Widget, pilots: Sequence[Pilot], current: Pilot, local: bool) -> None:
        """Only a `local` player, who is on no server, is told how to add an agent."""
        super().__init__(
            below, {str(number): pilot for number, pilot in enumerate([*pilots, COMPARE, RACE])}, current
        )
        lines: list[Content | None] = []
        for pilot in pilots:
            lines += [
                Content.assemble((name_of(pilot), "bold"), "\n", (description_of(pilot), "not bold")),
                None,
            ]
        highlighted = self.lines.highlighted
        lines += [Content(tr("Compare them side by side")), Content(tr("Race the solver"))]
        self.lines.set_options(lines).highlighted = highlighted
        if local and all(isinstance(pilot, str) for pilot in pilots):
            hint = Content.styled(tr("Your own: puzzle-tui snake --agent FILE"), "$muted")
            self.lines.add_option(Option(hint, disabled=True))
        self.lines.styles.width = WIDTH
