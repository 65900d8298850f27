#include <cstdio>
using namespace std;

int main() {
    long long d, v, t;
    scanf("%lld %lld %lld", &d, &v, &t);
    puts(d <= v * t ? "YES" : "NO");
}
