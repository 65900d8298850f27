// The usual contest solution of `cses-message-route`.
#include <algorithm>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<vector<int>> neighbours(n + 1);
    for (int a, b; m-- && cin >> a >> b;) {
        neighbours[a].push_back(b);
        neighbours[b].push_back(a);
    }
    vector<int> parent(n + 1, -1);
    queue<int> open;
    parent[1] = 0;
    open.push(1);
    while (!open.empty() && parent[n] < 0) {
        int vertex = open.front();
        open.pop();
        for (int next : neighbours[vertex]) {
            if (parent[next] >= 0) continue;
            parent[next] = vertex;
            open.push(next);
        }
    }
    if (parent[n] < 0) {
        cout << "IMPOSSIBLE\n";
        return 0;
    }
    vector<int> route;
    for (int vertex = n; vertex; vertex = parent[vertex]) route.push_back(vertex);
    reverse(route.begin(), route.end());
    cout << route.size() << '\n';
    for (int vertex : route) cout << vertex << ' ';
    cout << '\n';
}
