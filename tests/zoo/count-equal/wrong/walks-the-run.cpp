// Quadratic when all values and queries are equal.
#include <cstdio>

int n, q, a[200005];

int firstFrom(int x) {
    int low = 0, high = n;
    while (low < high) {
        int middle = (low + high) / 2;
        if (a[middle] < x) low = middle + 1;
        else high = middle;
    }
    return low;
}

int main() {
    scanf("%d %d", &n, &q);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    while (q--) {
        int x;
        scanf("%d", &x);
        int times = 0;
        for (int i = firstFrom(x); i < n && a[i] == x; i++) times++;
        printf("%d\n", times);
    }
}
