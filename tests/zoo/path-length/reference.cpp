#include <cmath>
#include <cstdio>
using namespace std;

int main() {
    int n;
    double x, y, lastX, lastY, length = 0;
    scanf("%d %lf %lf", &n, &lastX, &lastY);
    while (--n) {
        scanf("%lf %lf", &x, &y);
        length += hypot(x - lastX, y - lastY);
        lastX = x, lastY = y;
    }
    printf("%.9f\n", length);
}
