// Joins the two numbers into a key with nothing between them, so 1 11 is taken for 11 1.
#include <cstdio>
#include <string>
#include <unordered_set>
using namespace std;

int main() {
    int n, x, y;
    unordered_set<string> seen;
    scanf("%d", &n);
    while (n--) scanf("%d %d", &x, &y), seen.insert(to_string(x) + to_string(y));
    printf("%zu\n", seen.size());
}
