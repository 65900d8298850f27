"""Fills the blank cell that has the fewest possible digits, and backtracks. Fails if none fit."""
import functools
import itertools
import sys

words = sys.stdin.read().split()
givens, cages = "".join(words[0:18:2]), "".join(words[1:18:2])
sums = {word[0]: int(word[2:]) for word in words[18:]}
members = {cage: [cell for cell in range(81) if cages[cell] == cage] for cage in sums}
grid = [0] * 81


def units(cell):
    return cell // 9, cell % 9, (cell // 27, cell % 9 // 3)


peers = [[b for b in range(81) if any(x == y for x, y in zip(units(a), units(b)))] for a in range(81)]


@functools.lru_cache(maxsize=None)
def still_needed(cage, placed):
    """The digits that some way to complete the cage would use."""
    sets = map(set, itertools.combinations(range(1, 10), len(members[cage])))
    return set().union(*(digits for digits in sets if sum(digits) == sums[cage] and placed <= digits)) - placed


def possible(cell):
    placed = frozenset(grid[other] for other in members[cages[cell]]) - {0}
    digits = still_needed(cages[cell], placed) - {grid[other] for other in peers[cell]}
    return sorted(digit for digit in digits if givens[cell] in (".", str(digit)))


def fill():
    blanks = [(possible(cell), cell) for cell in range(81) if not grid[cell]]
    if not blanks:
        return True
    digits, cell = min(blanks, key=lambda blank: len(blank[0]))
    for grid[cell] in digits:
        if fill():
            return True
    grid[cell] = 0


if not fill():
    sys.exit("no solution")
for start in range(0, 81, 9):
    print("".join(map(str, grid[start : start + 9])))
