# Queens attack along the falling diagonals, but the rising ones are forgotten.
board = [input().strip() for _ in range(8)]


def ways(row, columns, diagonals):
    if row == 8:
        return 1
    return sum(
        ways(row + 1, columns | {column}, diagonals | {row - column})
        for column in range(8)
        if board[row][column] == "." and column not in columns and row - column not in diagonals
    )


print(ways(0, set(), set()))
