#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

const long long INF = 1e18;

int main() {
    int n, p;
    scanf("%d %d", &n, &p);
    vector<long long> cheapest(p + 1, INF);
    cheapest[0] = 0;
    while (n--) {
        int cost, gain;
        scanf("%d %d", &cost, &gain);
        for (int have = p; have >= 0; have--) {
            int then = min(p, have + gain);
            cheapest[then] = min(cheapest[then], cheapest[have] + cost);
        }
    }
    printf("%lld\n", cheapest[p] == INF ? -1 : cheapest[p]);
}
