"""Wrong: it takes 1-2 and 2-1 for different dominoes."""
input()
height, width = map(int, input().split())
digits = "".join(input().strip() for _ in range(height))
signs = [None] * len(digits)


def lay(used):
    if all(signs):
        return True
    cell = signs.index(None)
    right = [(cell + 1, "=")] if (cell + 1) % width else []
    for other, sign in right + [(cell + width, "|")]:
        if other < len(signs) and not signs[other] and digits[cell] + digits[other] not in used:
            signs[cell] = signs[other] = sign
            if lay(used + [digits[cell] + digits[other]]):
                return True
            signs[cell] = signs[other] = None


lay([])
for start in range(0, len(signs), width):
    print("".join(signs[start : start + width]))
