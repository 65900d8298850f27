// The empty stretch wins when every value is negative.
#include <algorithm>
#include <cstdio>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    long long best = 0, here = 0;
    while (n--) {
        int x;
        scanf("%d", &x);
        here = max<long long>(x, here + x);
        best = max(best, here);
    }
    printf("%lld\n", best);
}
