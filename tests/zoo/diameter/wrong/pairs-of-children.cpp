// Quadratic on a star.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

vector<int> adjacent[200005];
int best;

int height(int v, int parent) {
    vector<int> heights = {0};
    int tallest = 0;
    for (int u : adjacent[v]) {
        if (u == parent) continue;
        int h = height(u, v) + 1;
        for (int other : heights) best = max(best, h + other);
        heights.push_back(h);
        tallest = max(tallest, h);
    }
    return tallest;
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        adjacent[u].push_back(v);
        adjacent[v].push_back(u);
    }
    height(1, 0);
    printf("%d\n", best);
}
