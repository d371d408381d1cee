"""Split the frontier into regions and build each one's graph, within a budget.

A node's key packs what each half-decided number still needs into a *slot* of bits. The graph stays
small when few numbers are half-decided at once, so the one nearest to done is always finished next.
"""

from typing import Final

from librt.vecs import append, pop, remove, vec
from mypy_extensions import i64

from engines.mines.solver.knowledge import OPEN, UNKNOWN, Knowledge
from engines.mines.solver.region import Region

SLOT_BITS: Final = 4
SLOT_MASK: Final = (1 << SLOT_BITS) - 1
SLOTS: Final = 15
"""A slot holds a need of up to 8, and this many slots leave an `i64` its sign bit."""
NO_SLOT: Final = -1
EDGE_WORK: Final = 8
"""Work is measured in path counts updated. Making an edge costs about this many."""
WORK_PER_NUMBER: Final = 400
"""What a region may always spend, so that one tangle can't starve the simple regions beside it."""
FIRST_TABLE: Final = 64
HASH_PRIME: Final = 1_000_000_007
HASH_SPREAD: Final = 2_654_435_761
HASH_SHIFT: Final = 20
"""Knuth's multiplicative hash, of a key folded to 30 bits so that the product fits an `i64`. The product's
low bits are poorly mixed, and are dropped. docs/compiling.md says why the table is not a dict."""


class Frontier:
    """Builds regions of one position. Together they may overspend by `spare_work`."""

    def __init__(self, knowledge: Knowledge, spare_work: i64) -> None:
        self.knowledge = knowledge
        self.spare_work = spare_work
        self.work: i64 = 0
        # For each cell, the last pass that reached it. For each number, its cells in no box yet, and
        # where its slot starts (NO_SLOT before its first box).
        self.reached = vec[i64]([0] * knowledge.geometry.size)
        self.passes: i64 = 0
        self.left = vec[i64]([0] * knowledge.geometry.size)
        self.slot = vec[i64]([0] * knowledge.geometry.size)
        # Of the graph being built: the half-decided numbers, unused slots, each node's key, where the
        # last layer starts, and a hash table of nodes by key.
        self.active = vec[i64]()
        self.free_slots = vec[i64]()
        self.keys = vec[i64]()
        self.layer: i64 = 0
        self.table = vec[i64]([0] * FIRST_TABLE)

    def regions(self, earlier: list[Region]) -> list[Region]:
        """All regions. Those of `earlier` in which no number has changed are kept as they are."""
        room, reached = self.knowledge.room, self.reached
        found = [
            self.build(self._linked_to(number))
            for number in self.knowledge.take_changed()
            if room[number] and not reached[number]
        ]
        return [old for old in earlier if room[old.numbers[0]] and not reached[old.numbers[0]]] + found

    def build(self, numbers: vec[i64]) -> Region:
        """The counted layouts of the cells around `numbers`, heeding those numbers only."""
        region = Region(numbers)
        self.passes += 1
        self.active = vec[i64](capacity=SLOTS)
        self.free_slots = vec[i64]([SLOT_BITS * slot for slot in range(SLOTS - 1, -1, -1)])
        self.keys = vec[i64]([0], capacity=128)
        self.layer = 0
        self.table = vec[i64]([0] * FIRST_TABLE)
        for number in numbers:
            self.left[number] = self.knowledge.room[number]
            self.slot[number] = NO_SLOT
        allowance = self.work + WORK_PER_NUMBER * len(numbers)
        finished = self._add_layers(region, allowance + self.spare_work)
        self.spare_work = max(0, self.spare_work - max(0, self.work - allowance))
        for number in numbers:
            self.left[number] = 0
        if not finished:
            region = Region(numbers)
            region.tangled = True
        elif self.layer < len(self.keys):
            region.count()
        return region

    def _linked_to(self, first: i64) -> vec[i64]:
        """The numbers of a region, the farthest from `first` last."""
        around, state, reached = self.knowledge.geometry.around, self.knowledge.state, self.reached
        self.passes += 1
        numbers = vec[i64]([first], capacity=32)
        reached[first] = self.passes
        done: i64 = 0
        while done < len(numbers):
            for cell in around[numbers[done]]:
                if state[cell] == UNKNOWN and not reached[cell]:
                    reached[cell] = self.passes
                    for number in around[cell]:
                        if state[number] == OPEN and not reached[number]:
                            reached[number] = self.passes
                            numbers = append(numbers, number)
            done += 1
        return numbers

    def _add_layers(self, region: Region, most_work: i64) -> bool:
        """Add every box, starting from a far end. False if that takes too many slots or too much work."""
        knowledge, left, reached = self.knowledge, self.left, self.reached
        state, seen_by = knowledge.state, knowledge.seen_by
        for index in range(len(region.numbers) - 1, -1, -1):
            number = region.numbers[index]
            while left[number]:
                cells = knowledge.geometry.around[number]
                for cell in cells:
                    if state[cell] == UNKNOWN and reached[cell] != self.passes:
                        for other in cells:
                            if seen_by[other] == seen_by[cell] and state[other] == UNKNOWN:
                                reached[other] = self.passes
                                region.cells = append(region.cells, other)
                        if not self._add_box(region, most_work):
                            return False
                for other in self.active:
                    if not left[number] or left[other] <= left[number]:
                        number = other
        return True

    def _add_box(self, region: Region, most_work: i64) -> bool:
        """Make a box of the region's newest cells, and add its layer."""
        left, slot = self.left, self.slot
        size = len(region.cells) - region.box_cells[-1]
        numbers = vec[i64](capacity=8)
        entering: i64 = 0
        for number in self.knowledge.geometry.around[region.cells[-1]]:
            if left[number]:
                if slot[number] == NO_SLOT:
                    if not len(self.free_slots):
                        return False
                    self.free_slots, start = pop(self.free_slots)
                    slot[number] = start
                    self.active = append(self.active, number)
                    entering += self.knowledge.need[number] << start
                left[number] -= size
                numbers = append(numbers, number)
        if self.work + EDGE_WORK * (len(self.keys) - self.layer) > most_work:
            return False
        self._add_edges(region, size, numbers, entering)
        region.box_cells = append(region.box_cells, len(region.cells))
        region.box_edges = append(region.box_edges, len(region.mines))
        for number in numbers:
            if not left[number]:
                self.active = remove(self.active, number)
                self.free_slots = append(self.free_slots, slot[number])
        return self.work <= most_work

    def _add_edges(self, region: Region, size: i64, numbers: vec[i64], entering: i64) -> None:
        """Add the layer of a box beside `numbers`. `entering` holds the needs of those new to the keys."""
        left, slot = self.left, self.slot
        # One mine in the box takes 1 from the slot of each of its numbers.
        per_mine: i64 = 0
        for number in numbers:
            per_mine += 1 << slot[number]
        first, self.layer = self.layer, len(self.keys)
        # Keep the table at most half full, even if every edge makes a new node.
        while len(self.table) < 2 * (size + 1) * (self.layer - first):
            self.table = vec[i64]([0] * (4 * len(self.table)))
        for source in range(first, self.layer):
            key, low, high = self.keys[source] + entering, region.low[source], region.high[source]
            fewest: i64 = 0
            most = size
            for number in numbers:
                need = key >> slot[number] & SLOT_MASK
                fewest, most = max(fewest, need - left[number]), min(most, need)
            for mines in range(fewest, most + 1):
                target = self._node_for(key - mines * per_mine)
                if target == len(region.low):
                    region.low = append(region.low, low + mines)
                    region.high = append(region.high, high + mines)
                else:
                    region.low[target] = min(region.low[target], low + mines)
                    region.high[target] = max(region.high[target], high + mines)
                region.source = append(region.source, source)
                region.target = append(region.target, target)
                region.mines = append(region.mines, mines)
                self.work += EDGE_WORK + high - low

    def _node_for(self, key: i64) -> i64:
        """The newest layer's node with that key, made if need be. Older nodes count as empty places."""
        table = self.table
        place = key % HASH_PRIME * HASH_SPREAD >> HASH_SHIFT
        while True:
            place &= len(table) - 1
            node = table[place]
            if node < self.layer:
                table[place] = len(self.keys)
                self.keys = append(self.keys, key)
                return table[place]
            if self.keys[node] == key:
                return node
            place += 1
