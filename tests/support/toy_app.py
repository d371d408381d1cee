"""The smallest app that shows what TerminalApp does: `python toy_app.py FILE`. Unmounting writes the file.

`a` toggles an animation that skips frames when congested and `h` one that heeds nothing; `x` and `w` fail.
"""

import sys
from pathlib import Path

from rich.text import Text
from textual.widgets import Static

from tui.terminal.app import TerminalApp


class ToyApp(TerminalApp):
    keys = ""
    ticks = 0
    animation = None

    def compose(self):
        yield Static(id="status", markup=False)
        yield Static(id="picture")

    def on_mount(self):
        self.set_interval(1 / 60, self.tick)

    def on_resize(self):
        self.call_later(self.show)

    def on_paste(self, event):
        self.keys += event.text
        self.show()

    def on_key(self, event):
        self.keys += event.character or "?"
        if event.key in ("a", "h"):
            self.animation = None if self.animation else event.key
        elif event.key == "x":
            self.fail()
        elif event.key == "w":
            self.run_worker(self.fail, thread=True)
        self.show()

    def fail(self):
        hidden = "mines".upper()
        raise RuntimeError(f"broken {len(hidden)}")

    def show(self):
        status = f"size {self.size.width}x{self.size.height} {self.console.color_system} keys <{self.keys}>"
        self.query_one("#status").update(status)

    def tick(self):
        if self.animation:
            self.ticks += 1
            Path(f"{sys.argv[1]}.ticks").write_text("." * self.ticks)
            if self.animation == "h" or not self.congested:
                self.query_one("#picture").update(Text(f"{self.ticks:>7} " * 200))

    def on_unmount(self):
        Path(sys.argv[1]).write_text(self.keys)


sys.exit(ToyApp().play())
