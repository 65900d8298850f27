#include <cstdio>
#include <set>
#include <utility>
using namespace std;

int main() {
    int n, x, y;
    set<pair<int, int>> seen;
    scanf("%d", &n);
    while (n--) scanf("%d %d", &x, &y), seen.insert({x, y});
    printf("%zu\n", seen.size());
}
