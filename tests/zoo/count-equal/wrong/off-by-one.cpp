// The binary search can never end past the last value.
#include <cstdio>

int n, q, a[200005];

int firstFrom(int x) {
    int low = 0, high = n - 1;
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
        printf("%d\n", firstFrom(x + 1) - firstFrom(x));
    }
}
