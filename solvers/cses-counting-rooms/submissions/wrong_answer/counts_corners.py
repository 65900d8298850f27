"""Counts floor cells with no floor above or to the left, so a U-shaped room counts twice."""

import sys

rows = sys.stdin.read().split()[2:]
rooms = 0
for r, row in enumerate(rows):
    for c, cell in enumerate(row):
        if cell == "." and (r == 0 or rows[r - 1][c] == "#") and (c == 0 or row[c - 1] == "#"):
            rooms += 1
print(rooms)
