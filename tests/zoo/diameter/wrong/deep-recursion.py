# Recursion runs out on a long path.
import sys

sys.setrecursionlimit(10**4)
n, *ends = map(int, sys.stdin.read().split())
adjacent = [[] for _ in range(n + 1)]
for u, v in zip(ends[::2], ends[1::2]):
    adjacent[u].append(v)
    adjacent[v].append(u)


def farthest(v, parent):
    best = (0, v)
    for u in adjacent[v]:
        if u != parent:
            distance, end = farthest(u, v)
            best = max(best, (distance + 1, end))
    return best


print(farthest(farthest(1, 0)[1], 0)[0])
