#include <cmath>
#include <cstdio>
using namespace std;

int main() {
    long long a;
    double b;
    scanf("%lld %lf", &a, &b);
    long long hundredths = llround(b * 100);
    printf("%lld\n", a * hundredths / 100);
}
