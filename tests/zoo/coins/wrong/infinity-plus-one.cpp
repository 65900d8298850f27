// Adds 1 to INT_MAX.
#include <algorithm>
#include <climits>
#include <cstdio>
#include <vector>
using namespace std;

const int INF = INT_MAX;

int main() {
    int n, x;
    scanf("%d %d", &n, &x);
    vector<int> fewest(x + 1, INF);
    fewest[0] = 0;
    while (n--) {
        int c;
        scanf("%d", &c);
        for (int sum = c; sum <= x; sum++) fewest[sum] = min(fewest[sum], fewest[sum - c] + 1);
    }
    printf("%d\n", fewest[x] == INF ? -1 : fewest[x]);
}
