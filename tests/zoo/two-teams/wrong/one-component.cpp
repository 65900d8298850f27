// Looks only at what vertex 1 reaches.
#include <cstdio>

int head[100005], after[400005], target[400005], edges, team[100005];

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
    bool possible = paint(1, 1);
    puts(possible ? "YES" : "NO");
}
