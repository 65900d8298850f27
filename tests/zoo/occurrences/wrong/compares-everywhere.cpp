// Quadratic when a long pattern nearly matches in many places.
#include <cstdio>
#include <cstring>

char s[1000005], p[1000005];

int main() {
    scanf("%s %s", s, p);
    int n = strlen(s), m = strlen(p), found = 0;
    for (int i = 0; i + m <= n; i++) {
        int k = 0;
        while (k < m && s[i + k] == p[k]) k++;
        found += k == m;
    }
    printf("%d\n", found);
}
