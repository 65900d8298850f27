#include <cstdio>
#include <utility>
using namespace std;

int p[200005];

int main() {
    int n, swaps = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) scanf("%d", &p[i]);
    for (int i = 1; i <= n; i++)
        while (p[i] != i) swap(p[i], p[p[i]]), swaps++;
    printf("%d\n", swaps);
}
