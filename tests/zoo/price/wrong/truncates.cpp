// 0.29 * 100 is a little under 29.
#include <cstdio>

int main() {
    long long a;
    double b;
    scanf("%lld %lf", &a, &b);
    long long hundredths = b * 100;
    printf("%lld\n", a * hundredths / 100);
}
