//! Conditions and shapes in generating and shrinking.

use std::time::Duration;

use itertools::Itertools;

use super::shrinking::shrunk;
use super::{Format, format, survives_damage, text, why_no_input};
use crate::{Plan, Shrinking, Size};

const TIME_LIMIT: Duration = Duration::from_secs(20);

/// Each with the first line of its largest input. `N` stands for the limit of a count.
const PROMISES: &[(&str, &str)] = &[
    ("n: 1..N\na[n]: 0..1e9\nrequire count(a, 0) == n / 2", "N"),
    ("n: 1..N\na[n]: 1..1e9\nrequire kinds(a) == min(n, 3) && max(a) - min(a) <= 50", "N"),
    ("n: 1..N\na[n]: 1..n\nrequire kinds(a) == n", "N"),
    ("n: 1..N\na[n]: 1..40\nrequire kinds(a) == n", "40"),
    ("n: 1..N\na[n]: 1..1e9\nrequire all i in 1..n-1: a[i] < a[i+1]", "N"),
    ("n: 1..N\na[n]: 1..1e9\nrequire all i in 1..n-1: abs(a[i] - a[i+1]) == 1", "N"),
    ("n: 1..N\na[n]: 1..3\nrepeat n-1 as i { require a[i] != a[i+1] }", "N"),
    (
        "n: 1..N\na[n]: 1..1e9\nb[n]: 1..1e9\nrequire all i in 1..n: a[i] <= b[i] && b[i] % 3 == 1",
        "N",
    ),
    ("n: 1..N\np[n]: permutation\nrequire all i in 1..n: p[i] != i", "N"),
    ("n: 1..N\np[n]: permutation\nrequire p[1] == n && any i in 1..n: p[i] == i", "N"),
    ("n: 1..N\na[2*n]: 1..n\nrequire all v in 1..n: count(a, v) == 2", "N"),
    ("n: 1..N\na[n]: 1..n\nrequire all i in 1..n: count(a, a[i]) <= 2", "N"),
    ("n: 1..N\na[n]: 1..1e9\nrequire all i in 1..n: a[i] * 2 > max(a)", "N"),
    ("n: 2..N\na[n]: 0..1e9 distinct sorted\nrequire a[1] == 0 && a[n] == 1e6", "N"),
    ("n: 1..N, k: 1..1e9\na[n]: 1..1e9\nrequire any i in 1..n: a[i] == k", "N"),
    ("n: 1..N\na[n]: -1e9..1e9 total 0\nrequire count(a, 0) == 0", "N"),
    ("n: 1..N, s: 0..1e12\na[n]: 0..1e9 step 5 total s - s % 5", "N"),
    ("n: 1..N, k: 0..n\ns: word n \"a-z\"\nrequire count(s, \"aeiou\") == k", "N"),
    (
        "n: 1..N\ns: word n \"01?\"\nrequire count(s, \"0\") == count(s, \"1\") && s[1] != \"?\"",
        "N",
    ),
    ("n: 1..N\ns: word n \"a-z\" palindrome\nrequire count(s, \"a\") == 2 && kinds(s) <= 5", "N"),
    ("n: 1..N\ns: word n \"RGB\"\nrequire all i in 1..n-1: s[i] != s[i+1]", "N"),
    ("n: 1..N\nrepeat n { s: word 1..9 \"a-z\" }\nrequire kinds(s) == n", "N"),
    (
        "h: 1..N, w: 1..3\ng: grid h w \".#\" one \"S\"\nrequire g[h][w] == \".\" && count(g, \"#\") <= 3",
        "N",
    ),
    ("h: 1..N\ng: grid h 3 \".#\"\nrequire all i in 1..h: count(g[i], \"#\") == 1", "N"),
    ("n: 1..N\ng: grid n 2 \".#\"\nx: 1..n, y: 1..2\nrequire g[x][y] == \".\"", "N"),
    (
        "n: 1..N\ng: grid n 9 \".#\"\nrequire count(g, \".\") == 1\nrepeat n { x: 1..n, y: 1..9; require g[x][y] == \".\" }",
        "N",
    ),
    (
        "n: 2..12\ng: grid n n \"01\" symmetric diagonal \"-\"\nrequire count(g, \"1\") == 2 * (n - 1)",
        "12",
    ),
    (
        "n: 1..9\nd: matrix n n 1..99 symmetric diagonal 0\nrequire all i in 1..n: all j in 1..n: all k in 1..n: d[i][j] <= d[i][k] + d[k][j]",
        "9",
    ),
    ("n: 1..N\nd: matrix n 2 -9..9\nrequire all i in 1..n: sum(d[i]) == 1", "N"),
    ("n: 1..N\nrepeat n { x: 1..1e9, y: 1..1e9; require gcd(x, y) == 1 }", "N"),
    ("x: 1..1e9, y: 1..1e9, z: 1..1e9\nrequire gcd(x, y) == 360 && z * (x / 360) == 720720", ""),
    ("n: 1..N\nrepeat n { x: -1e9..1e9, y: -1e9..1e9; require x * x + y * y <= 100 }", "N"),
    ("n: 1..N\nrepeat n { x: 1..n, y: x..n }\nrequire kinds(x) == n", "N"),
    ("n: 1..N\nrepeat n { x: 1..9 }\nrequire sum(x) <= 50", "50"),
    (
        "n: 1..N\nrepeat n distinct { x: 1..1e9, y: 1..1e9 }\nrequire max(x) <= 2 && kinds(y) >= 1",
        "N",
    ),
    (
        "q: 1..N\nrepeat q {\nchoose {\nkind: 1, x: 1..1e9\nkind: 2, l: 1..9, r: l..9\n}\n}\nrequire count(kind, 2) == 1",
        "N",
    ),
    (
        "q: 1..N\nrepeat q {\nchoose {\nop: \"add\", word 1..3 \"ab\"\nop: \"ask\"\n}\n}\nrequire op[1] == \"add\" && op[q] == \"ask\"",
        "N",
    ),
    ("t: 1..5\nrepeat t {\nn: 1..N\na[n]: 1..9\nrequire count(a, 9) == 1\n}\nsum n <= N", "5"),
    ("n: 1..N\nrepeat n { l: previous(r, 0)+1..1e9, r: l..1e9 }", "N"),
    ("n: 1..N\nrepeat n { x: 1..previous(x, 99)-2 }", "49"),
    ("n: 1..N\nrepeat n { t: 1..1e9; require t > previous(t, 0) }", "N"),
    (
        "q: 1..N\nrepeat q {\nchoose {\nkind: 1\n{ kind: 2; require earlier(kind, 2) < earlier(kind, 1) }\nkind: 3, k: 1..earlier(kind, 1)\n}\n}",
        "N",
    ),
    ("n: 1..N, m: 1..N\ngraph n m loopless connected", "N"),
    ("n: 2..N step 2\na[n]: 2..1e9 prime", "N"),
    ("n: 1..N\na[n]: 1..100 prime distinct sorted", "25"),
    ("n: 1..N\nt[n]: pattern \"[01][0-9]:[0-5][0-9]|-?[1-9]\\d*\" distinct", "N"),
    ("n: 1..N\ns: pattern \"(ab|c)+\"\nrequire s == n", "N"),
    ("n: 1..N\npoints n -1e9..1e9 distinct", "N"),
    ("n: 1..N\npoints n 0..4 distinct, w: 1..9", "25"),
    ("n: 1..40\npoints n 0..999 general", "40"),
    ("n: 1..N\npolygon n -1e9..1e9", "N"),
    ("n: 1..N\npolygon n 0..5 clockwise", "36"),
    ("n: 1..N\npolygon n -1e9..1e9 convex", "N"),
    ("n: 1..N\npolygon n 0..3 convex clockwise", "8"),
    ("n: 1..N, m: 0..N\ngraph n m simple bipartite", "N"),
    ("n: 1..12, m: 0..99\ngraph n m simple connected bipartite", "12 36"),
    ("n: 1..N, m: 0..N\ngraph n m directed simple acyclic reaches n", "N"),
    ("n: 1..N, m: 0..N\ngraph n m directed ordered simple reaches n", "N"),
    ("n: 1..N\ntree n rooted, w: 1..9", "N"),
    ("q: 1..N\nrepeat q {\nchoose {\n1, x: 1..1e9 into S\n2, x: out of S\n3, x: in S\n}\n}", "N"),
    (
        "t: 1..3\nrepeat t {\nq: 1..N\nrepeat q {\nchoose {\n\"-\", out of S\n\"+\", 1..5 new into S\n}\n}\n}",
        "3",
    ),
    ("n: 1..N, q: 1..N\na[n]: 1..n new into S\nrepeat q { x: out of S }", "N"),
];

#[test]
fn a_count_that_repair_cannot_serve_gives_way() {
    let format = format("n: 1..4000\na[n]: 1..100\nrequire all i in 1..n-1: a[i] < a[i+1]");
    let input = format.generate(1, Size::Max).unwrap();
    assert!((51..=101).contains(&text(&input).split_whitespace().count()));
}

fn with_limit(source: &str, limit: usize) -> Format {
    format(&source.replace('N', &limit.to_string()))
}

#[test]
fn whatever_is_repaired_validates() {
    for (source, _) in PROMISES {
        let format = with_limit(source, 60);
        let random = (0..45)
            .map(|seed| Plan::random(seed, 1 + seed / 3, [1, 10, u64::MAX][seed as usize % 3]));
        let extreme = (0..Plan::FIXED_EXTREMES + 4).map(|number| Plan::extreme(1, number));
        for plan in random.chain(extreme) {
            let input = format
                .follow(&plan, TIME_LIMIT)
                .unwrap_or_else(|it| panic!("{it}\n{source}\n{plan:?}"));
            assert_eq!(format.validate(input.text()), Ok(()), "{source}\n{}", text(&input));
        }
    }
}

#[test]
fn a_promise_costs_no_size() {
    for (source, largest) in PROMISES {
        let input = with_limit(source, 2000)
            .generate(1, Size::Max)
            .unwrap_or_else(|it| panic!("{it}\n{source}"));
        let wanted = largest.replace('N', "2000");
        let first_line = text(&input).lines().next().unwrap().to_owned();
        assert!(
            wanted.is_empty() || (first_line.clone() + " ").starts_with(&(wanted + " ")),
            "{source}\n{first_line}"
        );
    }
}

#[test]
fn extreme_inputs_keep_their_size_under_repair() {
    let format = format("n: 1..2000\na[n]: 1..1e9\nrequire all i in 1..n-1: a[i] < a[i+1]");
    let inputs = (0..Plan::FIXED_EXTREMES)
        .map(|it| format.follow(&Plan::extreme(1, it), TIME_LIMIT).unwrap());
    // One of them is meant to be the smallest.
    assert_eq!(inputs.filter(|input| !input.text().starts_with(b"2000\n")).count(), 1);
}

#[test]
fn whatever_is_shrunk_keeps_its_promises_and_ends_up_tiny() {
    for (source, _) in PROMISES {
        let format = with_limit(source, 60);
        let mut shrinking = Shrinking::new(&format, format.generate(3, Size::Max).unwrap());
        for run in 0.. {
            let Some(candidate) = shrinking.next() else { break };
            assert!(run < 1000, "{source}\n{}", text(&candidate));
            assert_eq!(format.validate(candidate.text()), Ok(()), "{source}");
            if run % 3 == 2 || run > 30 {
                shrinking.accept(candidate);
            }
        }
        let smallest = text(shrinking.smallest());
        assert!(smallest.split_whitespace().count() <= 12, "{source}\n{smallest}");
    }
}

#[test]
fn a_cut_is_followed_by_a_repair() {
    let source = "n: 1..99\na[n]: 0..99\nrequire count(a, 0) == n / 2";
    let input = format!("40\n{}77 {}", "0 5 ".repeat(19), 0);
    assert_eq!(shrunk(source, &input, |it| it[1..].contains(&77)).0, "1\n77\n");
    let source = "q: 1..99\nrepeat q {\nchoose {\n1, x: 1..99 into S\n2, x: out of S\n}\n}";
    let removes = |it: &[i128]| it[1..].chunks(2).any(|query| query[0] == 2 && query[1] >= 50);
    assert_eq!(shrunk(source, "6\n1 7\n1 88\n2 7\n1 9\n2 88\n2 9", removes).0, "2\n1 50\n2 50\n");
}

#[test]
fn small_inputs_keep_their_variety() {
    for source in [
        "n: 3..9\npolygon n -99..99 convex",
        "n: 3..9\npolygon n -99..99",
        "q: 4..9\nrepeat q {\nchoose {\n1, x: 1..99 into S\n2, x: out of S\n}\n}",
        "n: 4..9\ns: word n \"a-z\"\nrequire count(s, \"a\") == 2",
    ] {
        let format = format(source);
        let inputs = (0..40).map(|seed| text(&format.generate(seed, Size::Small).unwrap()));
        assert!(inputs.unique().count() >= 32, "{source}");
    }
}

#[test]
fn a_promise_that_nothing_keeps_is_told_so() {
    for (source, expected) in [
        ("n: 1..9\na[n]: 1..9\nrequire count(a, 1) > 9", "3:1: no input can fit"),
        ("n: 1..9\na[n]: 1..9\nrequire all i in 1..n: a[i] > 9", "3:1: no input can fit"),
        ("a[5]: 1..4\nrequire kinds(a) == 5", "2:1: no input can fit"),
        ("a[5]: 1..4 total 21", "no input can fit"),
        ("polygon 2 0..9", "at least 3 points"),
        ("polygon 9 0..3 convex", "no room for so many points"),
        ("p: 24..28 prime", "this range is empty"),
        (
            "a[9]: 1..1e18\nrequire min(a) == 1 && max(a) == 2 && kinds(a) == 5",
            "2:1: no valid input",
        ),
        ("x: in S\ny: 1..9 into S", "its set leaves no value"),
        (
            "n: 2..99\na[n]: 1..99\nrequire a[1] < a[n] && all i in 2..n: a[i] < a[i-1]",
            "3:1: no valid input",
        ),
        (
            "n: 1..1e5\na[n]: 1..n\nrequire all i in 1..n: all j in 1..n: a[i] + a[j] > 2",
            "3:1: checking takes more than",
        ),
    ] {
        let mistake = why_no_input(source, Size::Max);
        assert!(mistake.contains(expected), "{mistake}");
    }
}

#[test]
fn a_damaged_promise_never_panics() {
    for (source, _) in PROMISES {
        survives_damage(&source.replace('N', "9"), 40);
    }
}
