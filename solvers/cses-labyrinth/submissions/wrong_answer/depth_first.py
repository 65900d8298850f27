# A stack in place of the queue: the route is legal, but not the shortest.
n, m = map(int, input().split())
cells = "".join(input().strip() + "#" for _ in range(n)) + "#" * (m + 1)
steps = {"U": -m - 1, "D": m + 1, "L": -1, "R": 1}
start, here = cells.index("A"), cells.index("B")
entered_by, stack = {start: ""}, [start]
while stack:
    cell = stack.pop()
    for letter, step in steps.items():
        if cells[cell + step] != "#" and cell + step not in entered_by:
            entered_by[cell + step] = letter
            stack.append(cell + step)
if here in entered_by:
    route = []
    while here != start:
        route.append(entered_by[here])
        here -= steps[route[-1]]
    print("YES", len(route), "".join(reversed(route)), sep="\n")
else:
    print("NO")
