// The usual contest solution of `word-chain`, for `bfs` queries on distinct lower-case words.
#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    vector<string> words;
    unordered_map<string, int> numbers;
    string word, from, to;
    while (cin >> word && word != "*") {
        numbers[word] = words.size();
        words.push_back(word);
    }
    vector<vector<int>> neighbours(words.size());
    unordered_map<string, vector<int>> groups;
    for (int number = 0; number < (int)words.size(); number++) {
        for (size_t place = 0; place < words[number].size(); place++) {
            string pattern = words[number];
            pattern[place] = '?';
            vector<int> &group = groups[pattern];
            for (int other : group) {
                neighbours[number].push_back(other);
                neighbours[other].push_back(number);
            }
            group.push_back(number);
        }
    }
    while (cin >> word >> from >> to) {
        int start = numbers[from], goal = numbers[to];
        vector<int> parent(words.size(), -1);
        queue<int> open;
        parent[start] = start;
        open.push(start);
        while (!open.empty() && parent[goal] < 0) {
            int current = open.front();
            open.pop();
            for (int next : neighbours[current]) {
                if (parent[next] >= 0) continue;
                parent[next] = current;
                open.push(next);
            }
        }
        if (parent[goal] < 0) {
            cout << "-1\n";
            continue;
        }
        vector<int> chain = {goal};
        while (chain.back() != start) chain.push_back(parent[chain.back()]);
        reverse(chain.begin(), chain.end());
        cout << chain.size() - 1;
        for (int number : chain) cout << ' ' << words[number];
        cout << '\n';
    }
}
