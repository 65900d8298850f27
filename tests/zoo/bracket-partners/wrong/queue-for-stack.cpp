// Matches each closing bracket with the oldest open one, not the newest.
#include <cstdio>

char s[400005];
int waiting[400005], partner[400005];

int main() {
    int n, first = 0, top = 0;
    scanf("%d %s", &n, s + 1);
    for (int i = 1; i <= 2 * n; i++) {
        if (s[i] == '(') waiting[top++] = i;
        else partner[waiting[first++]] = i;
    }
    for (int i = 1; i <= 2 * n; i++)
        if (s[i] == '(') printf("%d\n", partner[i]);
}
