// Sums are kept in an int.
#include <algorithm>
#include <cstdio>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    int best = -2e9, here = 0;
    while (n--) {
        int x;
        scanf("%d", &x);
        here = max(x, here + x);
        best = max(best, here);
    }
    printf("%d\n", best);
}
