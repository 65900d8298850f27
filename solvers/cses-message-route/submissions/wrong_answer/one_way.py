# Each link is stored in one direction only.
n, m = map(int, input().split())
neighbours = [[] for _ in range(n + 1)]
for _ in range(m):
    a, b = map(int, input().split())
    neighbours[a].append(b)
parent, queue = {1: 0}, [1]
for computer in queue:
    for other in neighbours[computer]:
        if other not in parent:
            parent[other] = computer
            queue.append(other)
if n in parent:
    route = [n]
    while route[-1] != 1:
        route.append(parent[route[-1]])
    print(len(route))
    print(*reversed(route))
else:
    print("IMPOSSIBLE")
