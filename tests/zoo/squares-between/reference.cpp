#include <cmath>
#include <cstdio>
using namespace std;

long long root(long long x) {
    long long r = sqrt(x);
    while (r * r > x) r--;
    while ((r + 1) * (r + 1) <= x) r++;
    return r;
}

int main() {
    long long l, r;
    scanf("%lld %lld", &l, &r);
    printf("%lld\n", root(r) - root(l - 1));
}
