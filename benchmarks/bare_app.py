"""The yardstick for start-up: Textual with tabs and a footer, and nothing else."""

from textual.app import App
from textual.widgets import Footer, Label, TabbedContent


class Bare(App):
    BINDINGS = [("question_mark", "bell", "Help")]

    def compose(self):
        with TabbedContent("Mines", "24", "Snake", "Records"):
            yield from (Label("Empty") for _ in range(4))
        yield Footer()


Bare().run()
