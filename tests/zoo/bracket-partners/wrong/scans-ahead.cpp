// Quadratic on deep nesting.
#include <cstdio>

char s[400005];

int main() {
    int n;
    scanf("%d %s", &n, s + 1);
    for (int i = 1; i <= 2 * n; i++) {
        if (s[i] != '(') continue;
        int j = i;
        for (int depth = 1; depth > 0;) depth += s[++j] == '(' ? 1 : -1;
        printf("%d\n", j);
    }
}
