"""Fixes a city's distance when it enters the queue, so a later, cheaper route is missed."""

import heapq
import sys

cities, _, *numbers = map(int, sys.stdin.read().split())
flights = [[] for _ in range(cities + 1)]
for a, b, length in zip(numbers[0::3], numbers[1::3], numbers[2::3]):
    flights[a].append((b, length))
distance = {1: 0}
queue = [(0, 1)]
while queue:
    so_far, a = heapq.heappop(queue)
    for b, length in flights[a]:
        if b not in distance:
            distance[b] = so_far + length
            heapq.heappush(queue, (distance[b], b))
print(*(distance[city] for city in range(1, cities + 1)))
