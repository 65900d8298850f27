#include <cstdio>

char s[1000005];
int waiting[1000005], length[1000005];

int main() {
    scanf("%s", s + 1);
    int top = 0, best = 0, ways = 1;
    for (int i = 1; s[i]; i++) {
        if (s[i] == '(') {
            waiting[top++] = i;
        } else if (top > 0) {
            int j = waiting[--top];
            length[i] = i - j + 1 + length[j - 1];
            if (length[i] > best) best = length[i], ways = 0;
            if (length[i] == best) ways++;
        }
    }
    printf("%d %d\n", best, ways);
}
