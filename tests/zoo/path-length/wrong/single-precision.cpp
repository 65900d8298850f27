// Reads the points as floats, which loses a short step far from the origin.
#include <cmath>
#include <cstdio>
using namespace std;

int main() {
    int n;
    float x, y, lastX, lastY;
    double length = 0;
    scanf("%d %f %f", &n, &lastX, &lastY);
    while (--n) {
        scanf("%f %f", &x, &y);
        length += hypot(x - lastX, y - lastY);
        lastX = x, lastY = y;
    }
    printf("%.9f\n", length);
}
