# A wrong greedy: takes the largest coin that fits.
n, x = map(int, input().split())
used = 0
for coin in sorted(map(int, input().split()), reverse=True):
    used += x // coin
    x %= coin
print(-1 if x else used)
