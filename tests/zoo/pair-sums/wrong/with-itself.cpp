// A value of k / 2 is paired with itself.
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
        seen[x]++;
        if (seen.count(k - x)) pairs += seen[k - x];
    }
    printf("%lld\n", pairs);
}
