// Resets only the largest value between tests.
#include <algorithm>
#include <cstdio>
using namespace std;

const int NONE = -1e9;

int main() {
    int first = NONE, second = NONE;
    for (int x; scanf("%d", &x) == 1;) {
        if (x == 0) {
            if (second == NONE) puts("NONE");
            else printf("%d\n", second);
            first = NONE;
        } else if (x > first) {
            second = max(second, first), first = x;
        } else if (x < first && x > second) {
            second = x;
        }
    }
}
