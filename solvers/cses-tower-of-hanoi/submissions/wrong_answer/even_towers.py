# The closed form for the k-th move ends on peg 3 only for an odd number of discs.
n = int(input())
print(2**n - 1)
print("\n".join(f"{(k & k - 1) % 3 + 1} {((k | k - 1) + 1) % 3 + 1}" for k in range(1, 2**n)))
