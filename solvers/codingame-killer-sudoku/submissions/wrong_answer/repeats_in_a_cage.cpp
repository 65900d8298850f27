// Wrong: it checks a cage's sum, but lets its digits repeat.
#include <iostream>
#include <string>

std::string givens, cages, grid(81, '.');
int sum_left[128], cells_left[128], used[27];

bool fits(int cell, int digit) {
    int seen = used[cell / 9] | used[9 + cell % 9] | used[18 + cell / 27 * 3 + cell % 9 / 3];
    int sum = sum_left[cages[cell]] - digit, cells = cells_left[cages[cell]] - 1;
    bool is_allowed = givens[cell] == '.' || givens[cell] == '0' + digit;
    return is_allowed && !(seen >> digit & 1) && cells <= sum && sum <= 9 * cells;
}

void write(int cell, int digit, int sign) {
    for (int unit : {cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3}) used[unit] ^= 1 << digit;
    sum_left[cages[cell]] -= sign * digit;
    cells_left[cages[cell]] -= sign;
    grid[cell] = sign > 0 ? '0' + digit : '.';
}

bool fill() {
    int best = -1, fewest = 10;
    for (int cell = 0; cell < 81; cell++) {
        if (grid[cell] != '.') continue;
        int count = 0;
        for (int digit = 1; digit <= 9; digit++) count += fits(cell, digit);
        if (count < fewest) best = cell, fewest = count;
    }
    if (best < 0) return true;
    for (int digit = 1; digit <= 9; digit++) {
        if (!fits(best, digit)) continue;
        write(best, digit, 1);
        if (fill()) return true;
        write(best, digit, -1);
    }
    return false;
}

int main() {
    std::string word, letters;
    for (int row = 0; row < 9 && std::cin >> word >> letters; row++) givens += word, cages += letters;
    while (std::cin >> word) sum_left[word[0]] = std::stoi(word.substr(2));
    for (char cage : cages) cells_left[cage]++;
    fill();
    for (int row = 0; row < 9; row++) std::cout << grid.substr(9 * row, 9) << '\n';
}
