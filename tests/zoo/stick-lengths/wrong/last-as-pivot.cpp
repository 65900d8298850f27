// Quicksort on the last value: quadratic on sorted input.
#include <cstdio>
#include <cstdlib>
#include <utility>
using namespace std;

int a[200005];

void quickSort(int from, int to) {
    if (from >= to) return;
    int split = from;
    for (int i = from; i < to; i++)
        if (a[i] < a[to]) swap(a[i], a[split++]);
    swap(a[split], a[to]);
    quickSort(from, split - 1);
    quickSort(split + 1, to);
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    quickSort(0, n - 1);
    long long cost = 0;
    for (int i = 0; i < n; i++) cost += abs(a[i] - a[n / 2]);
    printf("%lld\n", cost);
}
