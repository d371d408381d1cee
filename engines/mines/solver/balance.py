"""Share the mines that are left between the regions and the interior.

Regions are independent but for the total, so their counts multiply as polynomials, pairwise up a tree;
passing the interior's binomials back down tells each region how likely each of its mine counts is.

Counts on a large board outrun a float, so every list of weights is scaled to a peak of 1. If the
total lies far from the peaks, each mine is given the same extra factor, the *tilt*, which moves the peaks
there and cancels out of every probability.

Invariant: a weight that is not truly zero is at least FLOOR, so rounding never proves anything.
"""

from math import lgamma, log, sqrt
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from engines.mines.solver.region import Region, risk_from

FLOOR: Final = 1e-100
TRUSTED: Final = 1e-60
"""A total weight this far above FLOOR owes nothing to the weights that were raised to it."""
LEAST_POWER: Final = 1e-300
"""Keeps a power of the tilt from rounding to zero."""
FIRST_TILT_STEP: Final = 2.0**32
TILT_STEPS: Final = 18
"""Bisection reaches tilts from 2**-64 to 2**64, to within a part in 5,000."""


class Balance:
    def __init__(self, regions: list[Region], interior: i64, mines: i64) -> None:
        self.regions = regions
        self.interior = interior
        # The mines left when each region has its fewest, and how many more the regions can hold.
        self.spare = mines
        self.spread: i64 = 0
        for region in regions:
            self.spare -= region.fewest
            self.spread += len(region.counts) - 1
        # The regions' weights, then the product of each two lists in turn; the last is of them all.
        self.tree = vec[vec[float]]()
        # By the extra mines in the regions, the weight of the ways to put the rest in the interior.
        self.rest = vec[float]()
        self.total = 0.0
        self.log_scale = 0.0
        if 0 <= self.spare <= interior + self.spread:
            self._multiply(1.0)
            if 0.0 < self.total < TRUSTED:
                self._multiply(self._best_tilt())

    def log_layouts(self) -> float:
        return self.log_scale + log(self.total)

    def weight_of(self, extra: i64) -> float:
        """The part of `total` in which the regions hold that many mines over their fewest."""
        return self.tree[-1][extra] * self.rest[extra]

    def interior_risk(self) -> float:
        mined = clear = 0.0
        for extra in range(len(self.rest)):
            weight = self.weight_of(extra)
            mined += weight * float(self.spare - extra)
            clear += weight * float(self.interior - self.spare + extra)
        return risk_from(mined, clear)

    def shares(self) -> vec[vec[float]]:
        """For each region, the relative chance of each entry of its `counts`."""
        tree, leaves = self.tree, len(self.regions)
        outside = vec[vec[float]]([self.rest] * len(tree))
        for pair in range(leaves - 2, -1, -1):
            outside[2 * pair] = _without(outside[leaves + pair], tree[2 * pair + 1])
            outside[2 * pair + 1] = _without(outside[leaves + pair], tree[2 * pair])
        shares = vec[vec[float]]()
        for leaf in range(leaves):
            share = tree[leaf][:]
            for extra in range(len(share)):
                share[extra] *= outside[leaf][extra]
            _rescale(share)
            shares = append(shares, share)
        return shares

    def _multiply(self, tilt: float) -> None:
        tree = vec[vec[float]]()
        self.log_scale = -float(self.spare) * log(tilt)
        for region in self.regions:
            weights = _tilted(region.counts, tilt)
            self.log_scale += log(_rescale(weights)) + float(len(weights) - 1) * log(max(tilt, 1.0))
            tree = append(tree, weights)
        for pair in range(len(self.regions) - 1):
            weights = _product(tree[2 * pair], tree[2 * pair + 1])
            self.log_scale += log(_rescale(weights))
            tree = append(tree, weights)
        self.tree = tree if len(tree) else append(tree, vec[float]([1.0]))
        self._weigh_interior(tilt)
        self.total = 0.0
        for extra in range(len(self.rest)):
            self.total += self.weight_of(extra)

    def _weigh_interior(self, tilt: float) -> None:
        cells, spare = self.interior, self.spare
        fewest, most = max(0, spare - self.spread), min(cells, spare)
        likeliest: i64 = int(float(cells + 1) * tilt / (1.0 + tilt))
        peak = max(fewest, min(most, likeliest))
        rest = self.rest = vec[float]([0.0] * (self.spread + 1))
        rest[spare - peak] = 1.0
        for mines in range(peak + 1, most + 1):
            step = tilt * float(cells - mines + 1) / float(mines)
            rest[spare - mines] = max(FLOOR, rest[spare - mines + 1] * step)
        for mines in range(peak - 1, fewest - 1, -1):
            step = float(mines + 1) / (tilt * float(cells - mines))
            rest[spare - mines] = max(FLOOR, rest[spare - mines - 1] * step)
        self.log_scale += lgamma(cells + 1) - lgamma(peak + 1) - lgamma(cells - peak + 1)
        self.log_scale += float(peak) * log(tilt)

    def _best_tilt(self) -> float:
        """The tilt at which the board expects as many mines as it has, by bisecting its exponent."""
        tilt, step = 1.0, FIRST_TILT_STEP
        for _ in range(TILT_STEPS):
            expected = float(self.interior) * tilt / (1.0 + tilt)
            for region in self.regions:
                weights = _tilted(region.counts, tilt)
                total = moment = 0.0
                for extra in range(len(weights)):
                    total += weights[extra]
                    moment += weights[extra] * float(extra)
                expected += moment / total
            tilt = tilt * step if expected < float(self.spare) else tilt / step
            step = sqrt(step)
        return tilt


def _rescale(weights: vec[float]) -> float:
    """Divide by the peak, and return it."""
    peak = 0.0
    for weight in weights:
        peak = max(peak, weight)
    for index in range(len(weights)):
        if weights[index] > 0.0:
            weights[index] = max(FLOOR, weights[index] / peak)
    return peak


def _tilted(counts: vec[float], tilt: float) -> vec[float]:
    """The counts times rising powers of `tilt`, scaled so that the largest power is 1."""
    weights = counts[:]
    power, step = 1.0, min(tilt, 1.0 / tilt)
    for index in range(len(weights)):
        weights[index if tilt <= 1.0 else -1 - index] *= power
        power = max(power * step, LEAST_POWER)
    return weights


def _product(left: vec[float], right: vec[float]) -> vec[float]:
    product = vec[float]([0.0] * (len(left) + len(right) - 1))
    for shift in range(len(left)):
        weight = left[shift]
        for index in range(len(right)):
            product[shift + index] += weight * right[index]
    return product


def _without(outside: vec[float], sibling: vec[float]) -> vec[float]:
    """From the weight of all that is outside a pair, that of all that is outside one of the two."""
    weights = vec[float]([0.0] * (len(outside) - len(sibling) + 1))
    for shift in range(len(sibling)):
        weight = sibling[shift]
        for index in range(len(weights)):
            weights[index] += weight * outside[shift + index]
    _rescale(weights)
    return weights
