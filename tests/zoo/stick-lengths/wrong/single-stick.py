# Looks at both middle values, and n = 1 has only one.
n = int(input())
a = sorted(map(int, input().split()))
middles = a[(n - 1) // 2], a[(n + 1) // 2]
print(min(sum(abs(x - middle) for x in a) for middle in middles))
