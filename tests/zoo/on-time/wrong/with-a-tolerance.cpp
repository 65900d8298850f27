// The tolerance that guards against rounding also lets in a train that is just too late.
#include <cstdio>
using namespace std;

int main() {
    double d, v, t;
    scanf("%lf %lf %lf", &d, &v, &t);
    puts(d / v / t <= 1 + 1e-13 ? "YES" : "NO");
}
