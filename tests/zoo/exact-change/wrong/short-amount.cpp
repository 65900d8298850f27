// With only 50 coins the amount looks small, but each coin can double it.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<long long> coins(n);
    for (auto &coin : coins) scanf("%lld", &coin);
    sort(coins.begin(), coins.end());
    unsigned amount = 1;
    for (auto coin : coins)
        if (coin <= amount) amount += coin;
    printf("%u\n", amount);
}
