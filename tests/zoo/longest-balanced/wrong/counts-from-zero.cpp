// A counter takes the place of the stack, so a stretch after an unclosed bracket is missed.
#include <cstdio>

char s[1000005];

int main() {
    scanf("%s", s);
    int depth = 0, start = 0, best = 0, ways = 1;
    for (int i = 0; s[i]; i++) {
        depth += s[i] == '(' ? 1 : -1;
        if (depth < 0) {
            depth = 0, start = i + 1;
        } else if (depth == 0) {
            if (i - start + 1 > best) best = i - start + 1, ways = 0;
            if (i - start + 1 == best) ways++;
        }
    }
    printf("%d %d\n", best, ways);
}
