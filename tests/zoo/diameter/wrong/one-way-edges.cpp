// Takes each edge to be given as parent, then child.
#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>
using namespace std;

vector<int> adjacent[200005];
int best;

int height(int v, int parent) {
    int first = 0, second = 0;
    for (int u : adjacent[v]) {
        if (u == parent) continue;
        second = max(second, height(u, v) + 1);
        if (second > first) swap(first, second);
    }
    best = max(best, first + second);
    return first;
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        adjacent[u].push_back(v);
    }
    height(1, 0);
    printf("%d\n", best);
}
