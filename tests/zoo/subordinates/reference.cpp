#include <cstdio>

int parent[200005], below[200005];

int main() {
    int n;
    scanf("%d", &n);
    for (int v = 2; v <= n; v++) scanf("%d", &parent[v]);
    for (int v = n; v >= 2; v--) below[parent[v]] += below[v] + 1;
    for (int v = 1; v <= n; v++) printf("%d\n", below[v]);
}
