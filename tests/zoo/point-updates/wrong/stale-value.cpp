// Forgets the new value, so a second update of one place goes wrong.
#include <cstdio>

int n, q;
long long a[200005], fenwick[200005];

void add(int i, long long x) {
    for (; i <= n; i += i & -i) fenwick[i] += x;
}

long long prefix(int i) { return i ? fenwick[i] + prefix(i & (i - 1)) : 0; }

int main() {
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%lld", &a[i]), add(i, a[i]);
    while (q--) {
        int kind, x, y;
        scanf("%d %d %d", &kind, &x, &y);
        if (kind == 1) add(x, y - a[x]);
        else printf("%lld\n", prefix(y) - prefix(x - 1));
    }
}
