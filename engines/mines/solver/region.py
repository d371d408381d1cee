"""One region's layouts, counted without listing them.

A region is a set of numbers linked by the unknown cells that they share. Cells that touch the same
numbers form a *box*. Its layouts are the paths through a layered graph: a layer decides how many mines
one box holds, and a node stands for what the half-decided numbers still need. Each node keeps one count
for each number of mines used on the way to it.

Invariant: counts are whole numbers under MOST_LAYOUTS, so one is 0.0 only when it is truly zero.
"""

from math import comb
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from engines.mines.grid import MOST_AROUND

MOST_LAYOUTS: Final = 1e200
WAYS: Final = vec[vec[float]](
    [
        vec[float]([float(comb(cells, mines)) for mines in range(cells + 1)])
        for cells in range(MOST_AROUND + 1)
    ]
)
"""`WAYS[cells][mines]` is the number of ways to put that many mines in a box."""
NEARLY_CERTAIN: Final = 1.0 - 2e-16
"""As near to 1 as a risk gets without a proof."""


class Region:
    def __init__(self, numbers: vec[i64]) -> None:
        self.numbers = numbers
        # The cells, box after box. Box b has those from box_cells[b] on, and the edges from box_edges[b] on.
        self.cells = vec[i64](capacity=32)
        self.box_cells = vec[i64]([0], capacity=32)
        self.box_edges = vec[i64]([0], capacity=32)
        # For each edge, its two nodes and the mines that it puts in the box.
        self.source = vec[i64](capacity=128)
        self.target = vec[i64](capacity=128)
        self.mines = vec[i64](capacity=128)
        # For each node, the fewest and most mines on a path to it. paths[base[node] + mines] counts them.
        self.low = vec[i64]([0], capacity=128)
        self.high = vec[i64]([0], capacity=128)
        self.base = vec[i64]()
        self.paths = vec[float]()
        # counts[extra] layouts have `fewest + extra` mines. Empty if no layout fits, or if it is tangled.
        self.fewest: i64 = 0
        self.counts = vec[float]()
        self.tangled = False

    def count(self) -> None:
        """Count the paths through the finished graph."""
        low, high = self.low, self.high
        base = vec[i64]([0] * len(low))
        length: i64 = 0
        for node in range(len(low)):
            base[node] = length - low[node]
            length += high[node] - low[node] + 1
        paths = vec[float]([0.0] * length)
        paths[0] = 1.0
        for box in range(len(self.box_cells) - 1):
            size = self.box_cells[box + 1] - self.box_cells[box]
            for edge in range(self.box_edges[box], self.box_edges[box + 1]):
                source, mines = self.source[edge], self.mines[edge]
                ways = WAYS[size][mines]
                shift = base[self.target[edge]] + mines - base[source]
                for index in range(base[source] + low[source], base[source] + high[source] + 1):
                    paths[index + shift] += ways * paths[index]
        for count in paths:
            if count > MOST_LAYOUTS:
                self.tangled = True
                return
        self.base, self.paths = base, paths
        self.fewest = low[-1]
        self.counts = paths[base[-1] + low[-1] :]

    def risks(self, shares: vec[float]) -> vec[float]:
        """Each cell's chance of a mine, if `shares` weighs the entries of `counts`.

        A risk is exactly 0 or 1 only if it is so in every layout that has a share.
        """
        low, high, base, paths = self.low, self.high, self.base, self.paths
        onward = vec[float]([0.0] * len(paths))
        for extra in range(len(shares)):
            if shares[extra] > 0.0 and self.counts[extra] > 0.0:
                onward[base[-1] + self.fewest + extra] = shares[extra] / self.counts[extra]
        risks = vec[float]([0.0] * len(self.cells))
        for box in range(len(self.box_cells) - 2, -1, -1):
            size = self.box_cells[box + 1] - self.box_cells[box]
            mined = clear = 0.0
            for edge in range(self.box_edges[box], self.box_edges[box + 1]):
                source, mines = self.source[edge], self.mines[edge]
                ways = WAYS[size][mines]
                shift = base[self.target[edge]] + mines - base[source]
                through = 0.0
                for index in range(base[source] + low[source], base[source] + high[source] + 1):
                    weight = ways * onward[index + shift]
                    onward[index] += weight
                    through += weight * paths[index]
                mined += through * float(mines)
                clear += through * float(size - mines)
            risk = risk_from(mined, clear)
            for index in range(self.box_cells[box], self.box_cells[box + 1]):
                risks[index] = risk
        return risks

    def layouts(self, mines: i64, first_bit: i64) -> vec[i64]:
        """Every layout with that many mines, as a mask with `cells` from `first_bit` up."""
        return self._layouts_to(len(self.low) - 1, len(self.box_cells) - 2, mines, first_bit)

    def _layouts_to(self, node: i64, box: i64, mines: i64, first_bit: i64) -> vec[i64]:
        found = vec[i64]()
        if not self.low[node] <= mines <= self.high[node] or self.paths[self.base[node] + mines] == 0.0:
            return found
        if box < 0:
            return append(found, 0)
        size = self.box_cells[box + 1] - self.box_cells[box]
        for edge in range(self.box_edges[box], self.box_edges[box + 1]):
            if self.target[edge] == node:
                earlier = self._layouts_to(self.source[edge], box - 1, mines - self.mines[edge], first_bit)
                for own in placements(size, self.mines[edge], first_bit + self.box_cells[box]):
                    for layout in earlier:
                        found = append(found, layout | own)
        return found


def risk_from(mined: float, clear: float) -> float:
    """The share of `mined` in the two weights, kept from rounding up to certainty."""
    return min(mined / (mined + clear), NEARLY_CERTAIN) if clear > 0.0 else 1.0


def placements(cells: i64, mines: i64, first_bit: i64) -> vec[i64]:
    """Every mask with `mines` of the `cells` bits from `first_bit` up."""
    if mines == 0:
        return vec[i64]([0])
    found = vec[i64]()
    for last in range(mines - 1, cells):
        for layout in placements(last, mines - 1, first_bit):
            found = append(found, layout | 1 << (first_bit + last))
    return found
