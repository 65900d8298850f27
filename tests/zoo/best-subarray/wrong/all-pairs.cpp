// Quadratic: tries every pair of ends.
#include <algorithm>
#include <cstdio>
using namespace std;

long long prefix[200005];

int main() {
    int n;
    scanf("%d", &n);
    long long best = -2e9;
    for (int r = 1; r <= n; r++) {
        scanf("%lld", &prefix[r]);
        prefix[r] += prefix[r - 1];
        for (int l = 0; l < r; l++) best = max(best, prefix[r] - prefix[l]);
    }
    printf("%lld\n", best);
}
