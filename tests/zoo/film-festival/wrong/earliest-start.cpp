// A wrong greedy: takes the film that starts first.
#include <algorithm>
#include <cstdio>
using namespace std;

struct Film {
    int start, end;
} films[200005];

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d %d", &films[i].start, &films[i].end);
    sort(films, films + n, [](Film a, Film b) { return a.start != b.start ? a.start < b.start : a.end < b.end; });
    int watched = 0, now = 0;
    for (int i = 0; i < n; i++)
        if (films[i].start >= now) watched++, now = films[i].end;
    printf("%d\n", watched);
}
