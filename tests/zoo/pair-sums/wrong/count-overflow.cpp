// The number of pairs is kept in an int, which takes 65,537 values to show.
#include <cstdio>
#include <map>
using namespace std;

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    map<int, int> seen;
    int pairs = 0;
    while (n--) {
        int x;
        scanf("%d", &x);
        if (seen.count(k - x)) pairs += seen[k - x];
        seen[x]++;
    }
    printf("%d\n", pairs);
}
