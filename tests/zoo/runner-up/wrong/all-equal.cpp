// Takes a repeat of the largest value for the second largest.
#include <cstdio>

const int NONE = -1e9;

int main() {
    int first = NONE, second = NONE;
    for (int x; scanf("%d", &x) == 1;) {
        if (x == 0) {
            if (second == NONE) puts("NONE");
            else printf("%d\n", second);
            first = second = NONE;
        } else if (x > first) {
            second = first, first = x;
        } else if (x > second) {
            second = x;
        }
    }
}
