// Mends its prefix sums before a query: quadratic when updates and queries take turns, far apart.
#include <cstdio>

int n, q;
long long a[200005], prefix[200005];

int main() {
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%lld", &a[i]);
    int fresh = 0;
    while (q--) {
        int kind, x, y;
        scanf("%d %d %d", &kind, &x, &y);
        if (kind == 1) {
            a[x] = y;
            if (fresh >= x) fresh = x - 1;
        } else {
            for (; fresh < y; fresh++) prefix[fresh + 1] = prefix[fresh] + a[fresh + 1];
            printf("%lld\n", prefix[y] - prefix[x - 1]);
        }
    }
}
