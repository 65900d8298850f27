// Outdated heap entries are expanded again: quadratic when a busy vertex improves often.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

const long long INF = 1e18;
vector<pair<int, int>> flights[100005];

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    while (m--) {
        int u, v, c;
        scanf("%d %d %d", &u, &v, &c);
        flights[u].push_back({v, c});
    }
    vector<long long> dist(n + 1, INF);
    priority_queue<pair<long long, int>> heap;
    dist[1] = 0;
    heap.push({0, 1});
    while (!heap.empty()) {
        auto [key, u] = heap.top();
        heap.pop();
        for (auto [v, c] : flights[u]) {
            if (dist[u] + c < dist[v]) {
                dist[v] = dist[u] + c;
                heap.push({-dist[v], v});
            }
        }
    }
    for (int v = 1; v <= n; v++) printf("%lld\n", dist[v]);
}
