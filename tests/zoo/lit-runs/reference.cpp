#include <iostream>
#include <string>
using namespace std;

const long long MODULUS = 998244353;

int main() {
    int n;
    string s;
    cin >> n >> s;
    long long total = 0, sets = 0;
    for (char lamp : s + '.') {
        if (lamp == '.') total += sets;
        sets = lamp == '#' ? (2 * sets + 1) % MODULUS : 0;
    }
    cout << total % MODULUS << '\n';
}
