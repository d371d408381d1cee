"""Hands on a mouse, as a list of steps: `(cell, button, down)`, where a button of None only moves there.

A cell of None is off the board.
"""

from random import Random

from support.terminal import LEFT, MIDDLE, RIGHT

from engines.mines.grid import COVERED, neighbors
from engines.mines.rules import FLAG, Minefield
from engines.record import Move

BACK, FORWARD = 128, 129
MOTION, NO_BUTTON = 32, 3
RECORDED_BUTTONS = {"l": LEFT, "m": MIDDLE, "r": RIGHT}


def reports(steps, place):
    """What a terminal sends for the steps. `place` gives the column and row of a cell."""
    held, last, text = set(), None, ""
    for cell, button, down in steps:
        x, y = spot = place(cell)
        if spot != last:
            text += f"\x1b[<{MOTION + min(held, default=NO_BUTTON)};{x + 1};{y + 1}M"
        if button is not None:
            (held.add if down else held.discard)(button)
            text += f"\x1b[<{button};{x + 1};{y + 1}{'M' if down else 'm'}"
        last = spot
    return text


def recorded(video):
    """Every press, slide and release of a replay that ms-toollib has parsed."""
    held = set()
    for event in (entry.event.unwrap_mouse() for entry in video.events if entry.event.is_mouse()):
        x, y, name = event.x // video.pix_size, event.y // video.pix_size, event.mouse
        cell = y * video.column + x if x < video.column and y < video.row else None
        if name == "mv":
            yield cell, None, False
        elif name == "pf":
            yield from [(cell, RIGHT, True), (cell, RIGHT, False)]
        else:
            button = (RIGHT if LEFT in held else LEFT) if name == "cc" else RECORDED_BUTTONS[name[0]]
            down = name[1] == "c" if name[1:] else button not in held
            (held.add if down else held.discard)(button)
            yield cell, button, down


class SloppyHand:
    """Wins a board whose mines it knows. It picks each move first, and then an untidy way to make it."""

    def __init__(self, record, seed):
        self.steps, self.actions = [], []
        self._field, self._chance = Minefield(record), Random(seed)
        self._mines = set(record.deal["mines"])
        self._around = neighbors(self._field.width, self._field.height)
        self._open(record.deal["start"][0])
        while not self._field.over:
            self._chance.choice(
                [self._open, self._flag, self._flag, self._chord, self._chord, self._fidget]
            )()

    def _cells(self, wanted):
        return [cell for cell, face in enumerate(self._field.shown) if wanted(cell, face)]

    def _anywhere(self):
        return self._chance.randrange(len(self._field.shown))

    def _press(self, button, cell=None):
        self.steps.append((self._anywhere() if cell is None else cell, button, True))
        for _ in range(self._chance.randrange(3)):
            self.steps.append((self._chance.choice([None, self._anywhere(), self._anywhere()]), None, False))

    def _release(self, button, cell):
        self.steps.append((cell, button, False))

    def _mean(self, action):
        self.actions.append(action)
        self._field.apply(Move(0, action))

    def _open(self, cell=None):
        if cell is None:
            cell = self._chance.choice(
                self._cells(lambda at, face: face == COVERED and at not in self._mines)
            )
        self._press(LEFT)
        self._release(LEFT, cell)
        self._mean(f"o{cell}")

    def _ripe(self):
        """A number that has all its flags and something left to open, if there is one."""
        ripe = self._cells(lambda cell, face: 0 < face < COVERED and self._field.targets(f"c{cell}"))
        return self._chance.choice(ripe) if ripe else None

    def _flag(self):
        """Half the time the right button stays down, and the left one joins it for a chord."""
        shown = self._field.shown
        bare = [cell for cell in sorted(self._mines) if shown[cell] != FLAG]
        if mines := [cell for cell in bare if any(shown[other] < COVERED for other in self._around[cell])]:
            self._press(RIGHT, cell := self._chance.choice(mines))
            self._mean(f"f{cell}")
            if self._chance.random() < 0.5 and (number := self._ripe()) is not None:
                self._join(RIGHT, LEFT, number)
            else:
                self._release(RIGHT, self._anywhere())

    def _join(self, first, second, number):
        self._press(second)
        early, late = self._chance.sample([first, second], 2)
        self._release(early, number)
        self._mean(f"c{number}")
        self._release(late, self._anywhere())

    def _chord(self):
        if (number := self._ripe()) is None:
            return
        first, *second = self._chance.choice([[LEFT], [MIDDLE], [LEFT, RIGHT], [RIGHT, LEFT]])
        self._press(first, number if first == RIGHT else None)
        if second:
            self._join(first, *second, number)
        else:
            self._release(first, number)
            self._mean(f"c{number}")

    def _fidget(self):
        """Nothing comes of a thumb button, of letting go off the board, or of a chord on a mine."""
        mine = self._chance.choice(sorted(self._mines))
        buttons, end = self._chance.choice(
            [
                ([BACK], mine),
                ([FORWARD], self._ripe()),
                ([LEFT], None),
                ([MIDDLE], None),
                ([LEFT, RIGHT], mine),
            ]
        )
        for button in buttons:
            self._press(button, mine)
        for button in self._chance.sample(buttons, len(buttons)):
            self._release(button, end)
