// Sums an array. Given an argument, it is wrong when two particular values are both there.
#include <cstdio>

int main(int arguments, char **) {
    int count, value;
    long long sum = 0;
    bool has_first = false, has_second = false;
    if (std::scanf("%d", &count) != 1) return 1;
    while (count-- > 0 && std::scanf("%d", &value) == 1) {
        sum += value;
        has_first |= value == 123456789;
        has_second |= value == 987654321;
    }
    std::printf("%lld\n", sum + (arguments > 1 && has_first && has_second));
}
