// The usual contest solution of `maze`, for `bfs` queries.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    vector<string> maze;
    string word;
    while (cin >> word && word != "*") maze.push_back(word);
    int rows = maze.size(), columns = maze[0].size(), r1, c1, r2, c2;
    const int down[] = {-1, 1, 0, 0}, right[] = {0, 0, -1, 1};
    while (cin >> word >> r1 >> c1 >> r2 >> c2) {
        vector<vector<int>> distance(rows, vector<int>(columns, -1));
        queue<pair<int, int>> open;
        distance[r1][c1] = 0;
        open.push({r1, c1});
        while (!open.empty() && distance[r2][c2] < 0) {
            auto [row, column] = open.front();
            open.pop();
            for (int way = 0; way < 4; way++) {
                int r = row + down[way], c = column + right[way];
                if (r < 0 || r >= rows || c < 0 || c >= columns) continue;
                if (maze[r][c] == '#' || distance[r][c] >= 0) continue;
                distance[r][c] = distance[row][column] + 1;
                open.push({r, c});
            }
        }
        cout << distance[r2][c2] << '\n';
    }
}
