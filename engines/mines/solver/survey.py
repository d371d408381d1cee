"""The solver: every unknown cell's chance of a mine, from the numbers and the mine count.

Invariant: a risk is exactly 0 or 1 only when that is proven. A region too tangled to count is treated
as interior, which only admits more layouts, so what is proven then still holds.
"""

from math import exp
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from engines.mines.solver.balance import TRUSTED, Balance
from engines.mines.solver.frontier import Frontier
from engines.mines.solver.knowledge import MINED, SAFE, UNKNOWN, Knowledge
from engines.mines.solver.region import Region

SPARE_WORK: Final = 8_000_000
"""What one position's hard regions may spend in all, in the units of `frontier`."""
SUPPOSED_WORK: Final = SPARE_WORK // 20
TILES_WORK: Final = SPARE_WORK // 4
"""The same for one of the many suppositions about a position, and for all the tiles of its tangles."""
CERTAIN: Final = 1.0 - 1e-7
"""A result of `chance_of` above this is 1, but for rounding."""
TILE: Final = 6
"""A tangled region is searched for proofs in squares of this side."""


class Survey:
    """The layouts that fit `knowledge` now. `earlier` holds the regions of its previous survey."""

    def __init__(self, knowledge: Knowledge, earlier: list[Region], spare_work: i64 = SPARE_WORK) -> None:
        knowledge.propagate()
        frontier = Frontier(knowledge, spare_work)
        self.knowledge = knowledge
        self.regions = frontier.regions(earlier) if knowledge.possible else []
        self.counted = [region for region in self.regions if not region.tangled]
        self.unknown = self.interior = knowledge.unknown_left
        for region in self.counted:
            self.interior -= len(region.cells)
            if not len(region.counts):
                knowledge.possible = False
        self.balance = Balance(
            self.counted if knowledge.possible else [], self.interior, knowledge.mines_left
        )
        self.possible = knowledge.possible and self.balance.total > 0.0
        self.exact = len(self.counted) == len(self.regions) and self.balance.total >= TRUSTED
        self.spare_work = frontier.spare_work
        self.work = frontier.work + knowledge.geometry.size + self.balance.spread * self.balance.spread
        self.risk = vec[float]()

    def weigh(self) -> None:
        """Fill in `risk` for the unknown cells, and settle those that it proves."""
        knowledge = self.knowledge
        interior_risk = self.balance.interior_risk()
        self.risk = vec[float]([interior_risk] * knowledge.geometry.size)
        shares = self.balance.shares()
        for index, region in enumerate(self.counted):
            risks = region.risks(shares[index])
            self.work += len(region.paths)
            for place in range(len(risks)):
                self.risk[region.cells[place]] = risks[place]
                _settle_if_proven(knowledge, region.cells[place], risks[place])
        if self.interior and (interior_risk == 0.0 or interior_risk == 1.0):
            for cell in range(knowledge.geometry.size):
                _settle_if_proven(knowledge, cell, self.risk[cell])

    def outdated(self) -> bool:
        """Whether cells have been settled since the survey was made."""
        return self.knowledge.unknown_left < self.unknown

    def suppose(self, knowledge: Knowledge) -> "Survey":
        """The survey of a copy of this one's knowledge, to which something has been added."""
        return Survey(knowledge, self.regions, SUPPOSED_WORK)

    def chance_of(self, supposed: "Survey") -> float:
        """The share of this survey's layouts that fit `supposed`. Both must be exact."""
        if not supposed.possible:
            return 0.0
        return exp(min(0.0, supposed.balance.log_layouts() - self.balance.log_layouts()))


def deduce(knowledge: Knowledge, earlier: list[Region]) -> Survey:
    """Settle all that can be proven, and return the weighed survey of what is left, if that is possible."""
    spare_work: i64 = SPARE_WORK
    tiled = False
    while True:
        knowledge.compare()
        survey = Survey(knowledge, earlier, spare_work)
        if not survey.possible:
            return survey
        earlier = survey.regions
        survey.weigh()
        if not survey.exact:
            spare_work = survey.spare_work
            if tiled:
                return survey
            tiled = True
            _prove_in_tiles(knowledge, [region for region in survey.regions if region.tangled])
        if knowledge.possible and not survey.outdated():
            return survey


def prove_locally(knowledge: Knowledge, regions: list[Region]) -> None:
    """Settle all that those regions prove without the mine count."""
    for region in regions:
        if len(region.counts):
            _settle_region(knowledge, region)
    tangled = [region for region in regions if region.tangled]
    if tangled:
        _prove_in_tiles(knowledge, tangled)


def local_risks(region: Region) -> vec[float]:
    """Risks that are 0 or 1 where a counted region proves it alone, without the mine count."""
    return region.risks(vec[float]([1.0] * len(region.counts)))


def tiles(knowledge: Knowledge, region: Region) -> list[vec[i64]]:
    """A region's numbers, in squares small enough to count."""
    width = knowledge.geometry.width
    squares: dict[int, list[int]] = {}
    for number in region.numbers:
        squares.setdefault(number // width // TILE * width + number % width // TILE, []).append(number)
    return [vec[i64](numbers) for numbers in squares.values()]


def _prove_in_tiles(knowledge: Knowledge, tangled: list[Region]) -> None:
    frontier = Frontier(knowledge, TILES_WORK)
    for region in tangled:
        for numbers in tiles(knowledge, region):
            knowledge.propagate()
            if not knowledge.possible:
                return
            tile = frontier.build(vec[i64]([number for number in numbers if knowledge.room[number]]))
            if len(tile.counts):
                _settle_region(knowledge, tile)
            elif not tile.tangled:
                knowledge.possible = False


def _settle_region(knowledge: Knowledge, region: Region) -> None:
    risks = local_risks(region)
    for place in range(len(risks)):
        _settle_if_proven(knowledge, region.cells[place], risks[place])


def _settle_if_proven(knowledge: Knowledge, cell: i64, risk: float) -> None:
    if (risk == 0.0 or risk == 1.0) and knowledge.state[cell] == UNKNOWN:
        knowledge.settle(cell, MINED if risk == 1.0 else SAFE)
