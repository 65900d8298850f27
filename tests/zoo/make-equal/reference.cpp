#include <algorithm>
#include <cstdio>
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
        for (int i = 0; i < n; i++) times[a[i]] = 0;
    }
}
