// A double rounds a large number just under a square up to it.
#include <cmath>
#include <cstdio>
using namespace std;

long long root(long long x) {
    return sqrt(x);
}

int main() {
    long long l, r;
    scanf("%lld %lld", &l, &r);
    printf("%lld\n", root(r) - root(l - 1));
}
