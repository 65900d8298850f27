// Clears the whole table for each of many tiny tests.
#include <algorithm>
#include <cstdio>
#include <cstring>
using namespace std;

int a[200005], times[1000005];

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, most = 0;
        scanf("%d", &n);
        for (int i = 0; i < n; i++) {
            scanf("%d", &a[i]);
            most = max(most, ++times[a[i]]);
        }
        printf("%d\n", n - most);
        memset(times, 0, sizeof times);
    }
}
