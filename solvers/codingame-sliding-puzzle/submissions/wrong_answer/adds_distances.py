"""Adds up how far each tile is from home, as if tiles never had to make way for each other."""

import sys

_, width, *cells = sys.stdin.read().split()
slides = 0
for cell, word in enumerate(cells):
    if word != ".":
        row, column = divmod(cell, int(width))
        home_row, home_column = divmod(int(word) - 1, int(width))
        slides += abs(row - home_row) + abs(column - home_column)
print(slides)
