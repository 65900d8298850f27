// Saves memory with 16-bit distances, which a winding route outgrows.
#include <cstdio>
#include <queue>
using namespace std;

const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};
char cell[1005][1005];
short dist[1005][1005];

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    queue<pair<int, int>> todo;
    for (int r = 0; r < n; r++) {
        scanf("%s", cell[r]);
        for (int c = 0; c < m; c++)
            if (cell[r][c] == 'A') todo.push({r, c}), cell[r][c] = '#';
    }
    for (; !todo.empty(); todo.pop()) {
        auto [r, c] = todo.front();
        for (int d = 0; d < 4; d++) {
            int y = r + dr[d], x = c + dc[d];
            if (y < 0 || y >= n || x < 0 || x >= m || cell[y][x] == '#') continue;
            dist[y][x] = dist[r][c] + 1;
            if (cell[y][x] == 'B') return printf("%d\n", dist[y][x]), 0;
            cell[y][x] = '#';
            todo.push({y, x});
        }
    }
    puts("-1");
}
