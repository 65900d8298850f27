// Walks round a cycle until it meets a smaller place: quadratic on a rotation.
#include <cstdio>

int p[200005];

int main() {
    int n, cycles = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) scanf("%d", &p[i]);
    for (int i = 1; i <= n; i++) {
        int j = p[i];
        while (j > i) j = p[j];
        cycles += j == i;
    }
    printf("%d\n", n - cycles);
}
