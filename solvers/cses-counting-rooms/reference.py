"""Removes one room at a time from the set of floor cells."""

import sys

rows = sys.stdin.read().split()[2:]
floor = {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "."}
rooms = 0
while floor:
    rooms += 1
    stack = [floor.pop()]
    while stack:
        r, c = stack.pop()
        for near in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if near in floor:
                floor.remove(near)
                stack.append(near)
print(rooms)
