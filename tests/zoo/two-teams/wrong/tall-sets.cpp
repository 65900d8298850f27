// Union-find with neither ranks nor path compression: quadratic on a star.
#include <cstdio>

int leader[200005];

int find(int v) {
    while (leader[v] != v) v = leader[v];
    return v;
}

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int v = 1; v <= 2 * n; v++) leader[v] = v;
    while (m--) {
        int u, v;
        scanf("%d %d", &u, &v);
        leader[find(u)] = find(v + n);
        leader[find(u + n)] = find(v);
    }
    bool possible = true;
    for (int v = 1; v <= n; v++) possible &= find(v) != find(v + n);
    puts(possible ? "YES" : "NO");
}
