// The usual contest solution of `cses-counting-rooms`: a flood fill, with a queue since recursion
// would overflow the stack.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m, rooms = 0;
    cin >> n >> m;
    vector<string> map(n);
    for (string &row : map) cin >> row;
    const int down[] = {-1, 1, 0, 0}, right[] = {0, 0, -1, 1};
    queue<pair<int, int>> open;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            if (map[i][j] == '#') continue;
            rooms++;
            map[i][j] = '#';
            for (open.push({i, j}); !open.empty(); open.pop()) {
                auto [row, column] = open.front();
                for (int way = 0; way < 4; way++) {
                    int r = row + down[way], c = column + right[way];
                    if (r < 0 || r >= n || c < 0 || c >= m || map[r][c] == '#') continue;
                    map[r][c] = '#';
                    open.push({r, c});
                }
            }
        }
    }
    cout << rooms << '\n';
}
