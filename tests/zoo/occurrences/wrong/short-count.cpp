// The count is kept in 16 bits, which takes a long text and a short pattern to show.
#include <cstdio>
#include <cstring>

char s[1000005], p[1000005];
int border[1000005];

int main() {
    scanf("%s %s", s, p);
    int m = strlen(p);
    unsigned short found = 0;
    for (int i = 1, k = 0; i < m; i++) {
        while (k > 0 && p[i] != p[k]) k = border[k - 1];
        if (p[i] == p[k]) k++;
        border[i] = k;
    }
    for (int i = 0, k = 0; s[i]; i++) {
        while (k > 0 && s[i] != p[k]) k = border[k - 1];
        if (s[i] == p[k]) k++;
        if (k == m) found++, k = border[k - 1];
    }
    printf("%d\n", found);
}
