#include <cstdio>
#include <map>
using namespace std;

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    map<int, int> seen;
    long long pairs = 0;
    while (n--) {
        int x;
        scanf("%d", &x);
        if (seen.count(k - x)) pairs += seen[k - x];
        seen[x]++;
    }
    printf("%lld\n", pairs);
}
