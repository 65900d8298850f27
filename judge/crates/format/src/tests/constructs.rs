//! What conditions and shapes accept, and what is said of the rest.

use super::validation::check;

#[test]
fn arrays_words_and_grids_are_measured() {
    check(
        "a[4]: 0..9\nrequire count(a, 0) == 1 && kinds(a) == 3 && max(a) - min(a) <= 5",
        &["0 5 5 2"],
        &[
            ("0 0 1 2", "with count(a, ...) = 2, kinds(a) = 3"),
            ("0 6 6 1", "max(a) = 6, min(a) = 0"),
        ],
    );
    check(
        "x: 0..99, y: 0..99\nrequire gcd(x, y) == 6",
        &["12 18", "0 6"],
        &[("12 24", "x = 12, y = 24")],
    );
    check(
        "s: word 1..9 \"a-z\"\nrequire count(s, \"aeiou\") == 2 && s[1] != \"x-z\" && s[s] <= \"m\" && s != \"aa\"",
        &["baka", "ab".repeat(2).as_str()],
        &[("bak", "fails"), ("yaka", "fails"), ("bakan", "fails"), ("aa", "fails")],
    );
    check(
        "g: grid 2 3 \".#\"\nrequire g[1][1] == \".\" && count(g, \"#\") == 3 && count(g[2], \"#\") == 2",
        &[".#.\n#.#"],
        &[("#..\n#.#", "line 2: `require"), (".##\n..#", "fails")],
    );
    check(
        "w[3]: word 1..2 \"ab\"\nrequire kinds(w) == 2 && w[1] == 2 && w[1][2] == \"b\"",
        &["ab a ab"],
        &[("ab a b", "kinds(w) = 3")],
    );
    check(
        "d: \"N\" | \"S\", x: 0..9\nrequire d == \"N\" || x == 0",
        &["N 5", "S 0"],
        &[("S 5", "x = 5")],
    );
}

#[test]
fn all_and_any_range_over_indices() {
    check(
        "n: 1..9\na[n]: 1..9\nrequire all i in 1..n-1: a[i] != a[i+1]\nrequire any i in 1..n: a[i] == i",
        &["1\n1", "3\n2 1 3"],
        &[("3\n1 2 2", "fails with i = 2"), ("2\n2 1", "`require any")],
    );
    check(
        "a[2]: 1..9\nrequire !(all i in 1..2: any j in 1..2: a[i] == j)",
        &["1 3"],
        &[("2 1", "fails")],
    );
    check(
        "a[2]: 1..9\nrepeat 2 as i { require a[i] != i }",
        &["2 1"],
        &[("2 2", "fails with i = 2")],
    );
    check(
        "n: 1..1e9\nrequire all i in 1..n: all j in 1..n: all k in 1..n: i + j + k != n * 4",
        &["20"],
        &[("1000000000", "more than 20 million steps"), ("1000", "more than 20 million steps")],
    );
}

#[test]
fn a_block_knows_the_one_before() {
    check(
        "repeat 1..9 { l: previous(r, 0)+1..99, r: l..99 }",
        &["1 1\n2 5\n9 9"],
        &[("1 5\n5 6", "line 2: l is 5, outside 6..99")],
    );
    check(
        "repeat 2 { repeat 1..2 { x: previous(x, 0.5)..9 decimals 1 }; \"END\" }",
        &["3\n3.5\nEND\n0.5\nEND"],
        &[("3\n2.9\nEND\n1\nEND", "outside 3.0..9.0")],
    );
    check(
        "repeat 3 {\nchoose {\n\"at\", t: previous(t, 0)+1..9\n\"ask\"\n}\n}",
        &["at 2\nask\nat 3"],
        &[("at 2\nask\nat 2", "outside 3..9")],
    );
}

#[test]
fn a_block_counts_those_before() {
    check(
        "repeat 1..9 {\nchoose {\nkind: 1\nkind: 2, k: 1..earlier(kind, 1) - earlier(kind, 2)\n}\n}",
        &["1\n1\n2 2\n2 1"],
        &[("1\n1\n2 2\n2 2", "k is 2, outside 1,")],
    );
    check(
        "repeat 2 { repeat 2 { op: \"pop\" | \"push\"; require op == \"push\" || earlier(op, \"push\") > 0 } }",
        &["push\npop\npush\npush"],
        &[("push\npush\npop\npush", "line 3")],
    );
}

#[test]
fn a_graph_without_loops_may_repeat_an_edge() {
    check("graph 2 2 loopless", &["1 2\n1 2"], &[("1 2\n2 2", "the edge 2 2 is a loop")]);
}

#[test]
fn after_a_repeat_its_names_are_arrays() {
    check(
        "repeat 3 { x: 1..9, y: 1..9 }\nrequire kinds(x) == 3 && sum(y) == 4 && y[3] == 2",
        &["1 1\n2 1\n3 2"],
        &[("1 1\n1 1\n3 2", "kinds(x) = 2")],
    );
    check(
        "repeat 2 {\nchoose {\nkind: 1, x: 1..9\nkind: 2\n}\n}\nrequire count(kind, 2) >= 1",
        &["1 5\n2"],
        &[("1 5\n1 5", "fails")],
    );
    check(
        "repeat 2 {\nchoose {\nop: \"add\", 1..9\nop: \"ask\"\n}\n}\nrequire op[2] == \"ask\"",
        &["add 1\nask"],
        &[("ask\nadd 1", "fails")],
    );
    check(
        "repeat 2 { s: word 2 \"ab\" }\nrequire kinds(s) == 2 && s[2][1] == \"b\"",
        &["ab\nba"],
        &[("ba\nba", "fails")],
    );
    check(
        "tree 3, w: 1..9\nrequire max(w) == 9",
        &["1 2 9\n2 3 1"],
        &[("1 2 8\n2 3 1", "max(w) = 8")],
    );
    // A name outside the block comes first.
    check("n: 1..2\nrepeat 2 { n: 5..9 }\na[n]: 0", &["1\n5\n5\n0"], &[]);
}

#[test]
fn numbers_are_prime_stepped_or_add_up() {
    check(
        "p: 1..1e18 prime, a[2]: 3..99 step 4",
        &["999999999999999989 3 99"],
        &[("1 3 3", "p is 1, which is not prime"), ("2 3 4", "a[2] is 4, which steps of 4 from 3")],
    );
    check(
        "s: 0..9\na[2]: 0..9 total s sorted, k: 1",
        &["5\n2 3 1"],
        &[("5\n2 4 1", "fails with sum(a) = 6, s = 5")],
    );
}

#[test]
fn words_are_palindromes_or_match_a_pattern() {
    check("word 1..5 \"a-z\" palindrome", &["a", "abba"], &[("ab", "no palindrome")]);
    check(
        "s: pattern \"[0-9]{2}:[0-5][0-9]\"",
        &["23:59"],
        &[("23:60", "s is `23:60`, which does not match"), ("23:591", "not match")],
    );
    check(
        "s[2]: pattern \"^(0|-?[1-9]\\d*)(\\.\\d+|é)?$\"",
        &["0 -12.50", "7é 1"],
        &[("0 01", "s[2]"), ("1. 1", "s[1]")],
    );
}

#[test]
fn tables_are_symmetric_and_have_a_diagonal() {
    check(
        "n: 1..9\nd: matrix n n 1..9 symmetric diagonal 0\nrequire d[1][n] < 9 && sum(d[1]) < 10",
        &["1\n0", "2\n0 5\n5 0"],
        &[
            ("2\n0 5\n4 0", "line 3: row 2, column 1 differs"),
            ("2\n0 5\n5 1", "the diagonal holds 0"),
            ("2\n0 0\n0 0", "outside 1..9"),
            ("2\n0 9\n9 0", "fails"),
        ],
    );
    check("n: 2, m: 2\nmatrix n m -1..1", &["2 2\n-1 0\n1 1"], &[]);
    check(
        "grid 2 2 \"ox\" diagonal \"-\" symmetric",
        &["-o\no-"],
        &[
            ("-o\nx-", "not symmetric"),
            ("oo\no-", "the diagonal holds `-`"),
            ("--\n--", "outside \"ox\""),
        ],
    );
}

#[test]
fn points_form_their_figure() {
    check("n: 3\npoints n-1 -5..5, w: 1", &["3\n-5 5 1\n-5 5 1"], &[("3\n-6 5 1", "x is -6")]);
    check(
        "points 2 0..9 distinct",
        &["1 2\n2 1"],
        &[("1 2\n1 2", "line 2: point 2 repeats point 1")],
    );
    check(
        "points 4 0..9 general",
        &["0 0\n1 0\n0 1\n1 1"],
        &[("1 1\n0 5\n0 0\n3 3", "points 1, 3 and 4 are in a line")],
    );
    let square = "0 0\n2 0\n2 2\n0 2";
    let dart = "0 0\n3 0\n1 1\n0 3";
    check(
        "polygon 4 0..9",
        &[square, dart, "0 0\n1 0\n2 0\n1 1"],
        &[
            ("0 0\n2 2\n2 0\n0 2", "meet"),
            ("0 2\n2 2\n2 0\n0 0", "not run anticlockwise"),
            ("0 0\n3 0\n2 0\n1 1", "doubles back"),
        ],
    );
    check(
        "polygon 4 0..9 convex",
        &[square],
        &[
            (dart, "line 3: the polygon is not strictly convex"),
            ("0 0\n1 0\n2 0\n1 1", "at point 2"),
        ],
    );
    check(
        "polygon 5 0..9 convex clockwise",
        &["0 0\n0 2\n1 3\n2 2\n2 0"],
        &[("0 0\n1 3\n2 0\n0 2\n2 2", "meet")],
    );
}

#[test]
fn graphs_are_bipartite_rooted_or_reach_a_vertex() {
    check(
        "graph 4 3 bipartite",
        &["1 2\n2 3\n3 4"],
        &[("1 2\n2 3\n3 1", "line 3: the edge 3 1 closes an odd cycle")],
    );
    check(
        "n: 4\ngraph n 2 directed reaches n",
        &["4\n2 4\n1 2"],
        &[("4\n4 2\n1 2", "vertex 4 is not reachable from 1")],
    );
    check("graph 1e18 1 from 0 reaches 7", &["7 0"], &[("7 1", "not reachable from 0")]);
    check("tree 3 rooted", &["3 2\n1 3"], &[("2 1\n2 3", "not reachable")]);
}

#[test]
fn values_join_and_leave_a_set() {
    check(
        "t: 1..2\nrepeat t {\nq: 1..9\nrepeat q {\nchoose {\n\"-\", x: out of S\n\"+\", x: 1..9 into S\n\"!\", x: 1..9 new into S\n\"?\", x: in S\n}\n}\n}",
        &["1\n6\n+ 1\n+ 1\n- 1\n? 1\n- 1\n! 1", "2\n1\n! 1\n1\n! 1"],
        &[
            ("1\n3\n+ 1\n- 1\n? 1", "line 5: x is 1, which is not in S"),
            ("1\n2\n+ 1\n! 1", "is already in S"),
            ("2\n1\n+ 1\n1\n- 1", "not in S"),
        ],
    );
    check("repeat 2 { a[2]: 1..9 new into S }", &["1 2\n3 4"], &[("1 2\n3 1", "a[2] is 1")]);
    // A choice that does not fit leaves the set as it was.
    check("1 into S\nchoose {\nout of S, 1\nout of S, 2\n}", &["1\n1 2"], &[]);
}

#[test]
fn no_keyword_is_reserved() {
    let words = "count kinds min max gcd all any in out of into new previous earlier loopless prime step total palindrome pattern grid matrix symmetric diagonal points polygon general convex clockwise bipartite reaches rooted x y";
    for word in words.split(' ') {
        let lines = [
            ("W: 1..5", "2"),
            ("a[W]: W..W + 1 distinct", "2 3"),
            ("b[1]: W sorted, c: W decimals 1, d: W - 1, e: W", "2 2.0 1 2"),
            ("1..W, W, W -1", "1 2 1"),
            ("require W == 2 && a[W] > W && min(W, 3) == max(W, 1)", ""),
            ("grid 1 W \".\"", ".."),
            ("graph 3 W simple, W: 1..W", "1 2 1\n2 3 2"),
            ("s: word W \"a\"", "aa"),
            ("repeat W as W { W[W]: 1..W }", "1\n2 2"),
        ];
        let (source, input): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
        let source = source.join("\n").replace('W', word);
        let input = input.join("\n");
        check(&source, &[&input], &[(&input.replacen('2', "6", 1), "outside 1..5")]);
        // `grid` has always opened a line.
        if word != "grid" {
            check(
                &"W: 2\nW - 1..W, W\nW\ngrid W (W - 1) \".\"".replace('W', word),
                &["2\n1 2\n2\n.\n."],
                &[],
            );
        }
    }
    check(
        "count: 1..3\na[count]: 1..2\nrequire count(a, 1) == count",
        &["2\n1 1"],
        &[("2\n1 2", "count = 2")],
    );
}
