// The usual contest solution of `cses-shortest-routes`.
#include <climits>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<vector<pair<int, int>>> flights(n + 1);
    for (int a, b, c; m-- && cin >> a >> b >> c;) flights[a].push_back({b, c});
    vector<long long> distance(n + 1, LLONG_MAX);
    using Entry = pair<long long, int>;
    priority_queue<Entry, vector<Entry>, greater<Entry>> open;
    distance[1] = 0;
    open.push({0, 1});
    while (!open.empty()) {
        auto [so_far, city] = open.top();
        open.pop();
        if (so_far > distance[city]) continue;
        for (auto [next, length] : flights[city]) {
            if (so_far + length >= distance[next]) continue;
            distance[next] = so_far + length;
            open.push({distance[next], next});
        }
    }
    for (int city = 1; city <= n; city++) cout << distance[city] << (city < n ? ' ' : '\n');
}
