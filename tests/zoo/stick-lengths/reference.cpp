#include <algorithm>
#include <cstdio>
#include <cstdlib>
using namespace std;

int a[200005];

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    sort(a, a + n);
    long long cost = 0;
    for (int i = 0; i < n; i++) cost += abs(a[i] - a[n / 2]);
    printf("%lld\n", cost);
}
