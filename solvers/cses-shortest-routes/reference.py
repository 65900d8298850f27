"""Bellman-Ford: takes every flight again and again, until no distance falls."""

import sys

cities, _, *numbers = map(int, sys.stdin.read().split())
flights = list(zip(numbers[0::3], numbers[1::3], numbers[2::3]))
distance = {1: 0}
changed = True
while changed:
    changed = False
    for a, b, length in flights:
        if a in distance and (b not in distance or distance[a] + length < distance[b]):
            distance[b] = distance[a] + length
            changed = True
print(*(distance[city] for city in range(1, cities + 1)))
