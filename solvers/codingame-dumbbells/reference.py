"""Leaves the first undecided cell bare or starts a dumbbell there. Fails if nothing fits."""
import functools
import sys

count, height, width, *rows = sys.stdin.read().split()
floor = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
cells = list(floor)
sys.setrecursionlimit(100_000)


@functools.lru_cache(maxsize=None)
def finish(index, left, taken):
    """The signs to draw from cells[index] on, or None. `taken` holds the later cells in use."""
    if index == len(cells):
        return {} if left == 0 else None
    r, c = cell = cells[index]
    if cell in taken:
        return finish(index + 1, left, taken - {cell})
    for middle, end, bar in ((r, c + 1), (r, c + 2), "-"), ((r + 1, c), (r + 2, c), "|"):
        if left and end in floor and floor[middle] == "." and not taken & {middle, end}:
            rest = finish(index + 1, left - 1, taken | {middle, end})
            if rest is not None:
                return {cell: "o", middle: bar, end: "o", **rest}
    return finish(index + 1, left, taken) if floor[cell] == "." else None


signs = finish(0, int(count), frozenset())
if signs is None:
    sys.exit("no solution")
for r in range(int(height)):
    print("".join(signs.get((r, c), ".") for c in range(int(width))))
