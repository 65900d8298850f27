// The edge arrays have room for m entries, and each edge takes two.
#include <cstdio>

int head[100005], after[200005], target[200005], edges, team[100005];

void add(int u, int v) {
    target[++edges] = v;
    after[edges] = head[u];
    head[u] = edges;
}

bool paint(int v, int colour) {
    if (team[v]) return team[v] == colour;
    team[v] = colour;
    for (int e = head[v]; e; e = after[e])
        if (!paint(target[e], -colour)) return false;
    return true;
}

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    while (m--) {
        int u, v;
        scanf("%d %d", &u, &v);
        add(u, v), add(v, u);
    }
    bool possible = true;
    for (int v = 1; v <= n; v++)
        if (!team[v]) possible &= paint(v, 1);
    puts(possible ? "YES" : "NO");
}
