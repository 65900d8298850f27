// Tries every sequence of 0, 1, 2, ... slides, as long as it could bring each tile home.
// The board must be solvable.
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int rows, columns;
vector<int> board;

int distance_between(int a, int b) {
    return abs(a / columns - b / columns) + abs(a % columns - b % columns);
}

bool finishes(int gap, int last_gap, int slides) {
    int away = 0;
    for (int cell = 0; cell < rows * columns; cell++)
        if (cell != gap) away += distance_between(cell, board[cell] - 1);
    if (away == 0) return true;
    if (away > slides) return false;
    for (int cell = 0; cell < rows * columns; cell++) {
        if (distance_between(cell, gap) != 1 || cell == last_gap) continue;
        swap(board[cell], board[gap]);
        if (finishes(cell, gap, slides - 1)) return true;
        swap(board[cell], board[gap]);
    }
    return false;
}

int main() {
    cin >> rows >> columns;
    int gap = 0, slides = 0;
    for (string word; cin >> word;) {
        if (word == ".") gap = board.size();
        board.push_back(word == "." ? 0 : stoi(word));
    }
    while (!finishes(gap, gap, slides)) slides++;
    cout << slides << '\n';
}
