"""The cheapest ways to one goal, found from the goal outwards: by A* for one start, and Dijkstra's method for many.

A search stops when it has settled the node that was asked for, and can go on later. It settles nodes in one fixed
order, so its answers do not depend on what it was asked before.
"""

from math import inf
from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from ...geometry.vector import Vector
from .grid import NavigationGrid, floats, zeros

DIAGONAL: Final = 1.4142135623730951
TIE_BREAK: Final = 1.000000001  # of equal paths, A* follows the one that is nearest to its end
LOOK_AHEAD: Final[i64] = 32  # steps; how far along its path a body looks for a straight line
UNSETTLED: Final[i32] = -1
NOT_AIMED: Final[i32] = 0


@final
class Search:
    """Its arrays are made once, and `start` clears only the part that was used."""

    def __init__(self, grid: NavigationGrid) -> None:
        count = len(grid.costs)
        self.grid: Final = grid
        self.totals: Final = floats(inf, count)  # the cost from each node to the goal
        self.next: Final = zeros(count)  # the node after each. The goal's is the goal.
        self.aims: Final = zeros(count)  # of each node that was reached: UNSETTLED, NOT_AIMED or what `aim_of` found
        self.reached: Final = zeros(count)
        self.reached_count: i64 = 0
        self.lowest_bits: Final = vec[i32]([(bits & -bits).bit_length() - 1 for bits in range(256)])
        self.heap = vec[i64]([0])  # binary, with `size` entries. A node may be in it twice.
        self.ranks = vec[float]([0.0])  # in step with `heap`
        self.size: i64 = 0
        self.target: i64 = -1

    def start(self, goal: i64, target: i64) -> None:
        """Begin again. With a `target` other than -1 it is A*, and only that node may be asked for."""
        totals, reached = self.totals, self.reached
        for index in range(self.reached_count):
            totals[i64(reached[index])] = inf
        totals[goal], self.next[goal], self.aims[goal], reached[0] = 0.0, i32(goal), UNSETTLED, i32(goal)
        self.heap[0], self.size, self.reached_count, self.target = goal, 1, 1, target

    def is_settled(self, node: i64) -> bool:
        return self.totals[node] < inf and self.aims[node] != UNSETTLED

    def settle(self, wanted: i64) -> None:
        """Go on until the way from a node is known. It must be in the goal's region."""
        totals, aims, nexts, reached, grid = self.totals, self.aims, self.next, self.reached, self.grid
        costs, steps, offsets, columns = grid.costs, grid.steps, grid.offsets, grid.columns
        weight = 0.0 if self.target < 0 else grid.lowest_cost * TIE_BREAK
        column, row, lowest_bits = self.target % columns, self.target // columns, self.lowest_bits
        while not self.is_settled(wanted):
            node = self.pop()
            if aims[node] != UNSETTLED:
                continue
            aims[node] = NOT_AIMED
            ways, so_far, cost = i64(steps[node]), totals[node], costs[node]
            while ways != 0:
                way = i64(lowest_bits[ways])
                ways &= ways - 1
                other = node + offsets[way]
                total = so_far + (cost + costs[other]) * (0.5 if way < 4 else 0.5 * DIAGONAL)
                if total < totals[other]:
                    if totals[other] == inf:
                        reached[self.reached_count] = i32(other)
                        self.reached_count += 1
                    elif aims[other] != UNSETTLED:  # it seems cheaper only by rounding
                        continue
                    totals[other], nexts[other], aims[other] = total, i32(node), UNSETTLED
                    if weight > 0.0:
                        down = other // columns
                        total += weight * octile(other - down * columns - column, down - row)
                    self.push(other, total)

    def push(self, node: i64, rank: float) -> None:
        if self.size == len(self.heap):
            self.heap, self.ranks = append(self.heap, 0), append(self.ranks, 0.0)
        self.size += 1
        self.rise(self.size - 1, node, rank)

    def pop(self) -> i64:
        """Move the hole at the top down to a leaf, and let the last entry rise from there."""
        heap, ranks, size = self.heap, self.ranks, self.size - 1
        cheapest, self.size = heap[0], size
        slot: i64 = 0
        while 2 * slot + 2 <= size:
            child = 2 * slot + 1
            child += i64(ranks[child + 1] < ranks[child])
            heap[slot], ranks[slot] = heap[child], ranks[child]
            slot = child
        self.rise(slot, heap[size], ranks[size])
        return cheapest

    def rise(self, slot: i64, node: i64, rank: float) -> None:
        heap, ranks = self.heap, self.ranks
        while slot > 0 and rank < ranks[(slot - 1) >> 1]:
            heap[slot], ranks[slot] = heap[(slot - 1) >> 1], ranks[(slot - 1) >> 1]
            slot = (slot - 1) >> 1
        heap[slot], ranks[slot] = node, rank

    def places_from(self, node: i64, x: float, y: float) -> list[Any]:
        """A `Vector` in pixels for each node from this one to the goal. Node 0 is at (x, y)."""
        self.settle(node)
        grid, places, new = self.grid, list[Any](), tuple.__new__  # twice as quick as calling the class
        while True:
            row = node // grid.columns
            place = x + float(node - row * grid.columns) * grid.width, y + float(row) * grid.height
            places.append(new(Vector, place))
            if i64(self.next[node]) == node:
                return places
            node = i64(self.next[node])

    def aim_of(self, node: i64) -> i64:
        """A node far along the path from a settled one, to which a straight line costs no more than the path."""
        if self.aims[node] != NOT_AIMED:
            return i64(self.aims[node])
        nexts, grid = self.next, self.grid
        cost, columns, aim, count = grid.costs[node], grid.columns, i64(nexts[node]), LOOK_AHEAD
        while count > 1:
            ahead = node
            for _step in range(count):
                ahead = i64(nexts[ahead])
            direct = cost * octile(ahead % columns - node % columns, ahead // columns - node // columns)
            is_as_cheap = direct <= (self.totals[node] - self.totals[ahead]) * TIE_BREAK
            if is_as_cheap and grid.is_line_within(node, ahead, cost):
                aim = ahead
                break
            count >>= 1
        self.aims[node] = i32(aim)
        return aim


def octile(across: i64, down: i64) -> float:
    """The length of the shortest way by straight and diagonal steps."""
    x, y = abs(float(across)), abs(float(down))
    return max(x, y) + (DIAGONAL - 1.0) * min(x, y)
