"""Wrong: it stops once every mark is covered, though a dumbbell need not touch a mark."""
input()
height, width = map(int, input().split())
floor = {(r, c): mark for r in range(height) for c, mark in enumerate(input().strip())}


def cover(signs):
    marks = [cell for cell in floor if floor[cell] == "o" and cell not in signs]
    if not marks:
        return {**floor, **signs}
    r, c = marks[0]
    for down, right, bar in (0, 1, "-"), (1, 0, "|"), (0, -1, "-"), (-1, 0, "|"):
        middle, end = (r + down, c + right), (r + 2 * down, c + 2 * right)
        if end in floor and floor[middle] == "." and middle not in signs and end not in signs:
            found = cover({**signs, (r, c): "o", middle: bar, end: "o"})
            if found:
                return found


drawn = cover({})
for r in range(height):
    print("".join(drawn[r, c] for c in range(width)))
