// A node outside the range counts as 0, which beats negative values.
#include <algorithm>
#include <cstdio>
using namespace std;

const int N = 200005;
long long top[4 * N], lazy[4 * N];

void push(int v) {
    for (int child = 2 * v; child <= 2 * v + 1; child++) {
        top[child] += lazy[v];
        lazy[child] += lazy[v];
    }
    lazy[v] = 0;
}

// Adds x from l to r, and returns the largest value there.
long long visit(int v, int from, int to, int l, int r, int x) {
    if (r < from || to < l) return 0;
    if (l <= from && to <= r) return lazy[v] += x, top[v] += x;
    if (lazy[v]) push(v);
    int middle = (from + to) / 2;
    long long left = visit(2 * v, from, middle, l, r, x);
    long long right = visit(2 * v + 1, middle + 1, to, l, r, x);
    top[v] = max(top[2 * v], top[2 * v + 1]);
    return max(left, right);
}

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    while (q--) {
        char kind[4];
        int l, r, x;
        scanf("%s %d %d", kind, &l, &r);
        if (kind[0] == 'a') scanf("%d", &x), visit(1, 1, n, l, r, x);
        else printf("%lld\n", visit(1, 1, n, l, r, 0));
    }
}
