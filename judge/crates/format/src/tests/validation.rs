use super::format;

/// Inputs that fit, then others with what is said of them.
#[track_caller]
pub(super) fn check(text: &str, valid: &[&str], invalid: &[(&str, &str)]) {
    let format = format(text);
    for input in valid {
        assert_eq!(format.validate(input.as_bytes()), Ok(()), "{input}");
    }
    for (input, expected) in invalid {
        let message = format.validate(input.as_bytes()).expect_err(input).to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn line_breaks_count_and_other_white_space_does_not() {
    check(
        "n: 0..3\na[n]: -5..5\nk: 1..1",
        &["2\n-5 5\n1\n", "\u{feff}\r\n 2 \r\n\r\n1\t 1\r\n1", "0\n1\n", "0\n\n1\n"],
        &[
            ("2 1 1\n1", "line 1: expected the end of the line, found `1`"),
            ("2\n1\n1\n1", "line 2: expected a[2], found the end of the line"),
            ("2\n\n1 6\n1", "line 3: a[2] is 6, outside -5..5"),
            ("1\n1\n", "line 3: expected k, found the end of the input"),
            ("0\n1\n1", "line 3: expected the end of the input"),
            ("01\n", "expected an integer"),
            ("1.0\n", "expected an integer"),
        ],
    );
}

#[test]
fn numbers_are_wide_joined_or_real() {
    let widest = format!("-1{}", "0".repeat(36));
    check("-1e36..10^36", &[&widest], &[(&widest.replace("00", "01"), "outside")]);
    check("n: 2..3, -1 | 1..n", &["2 -1", "3 3"], &[("2 0", "is 0, outside -1 | 1..2")]);
    check(
        "x: -0.5..2.25 decimals 2, y: x..3 decimals 1",
        &["-0.5 -0.5", "2.25 2.3", "1 3"],
        &[("2.26 3", "outside -0.50..2.25"), ("1.001 2", "at most 2"), ("2.25 2.2", "y is 2.2")],
    );
    check("-7 / 2, -7 % 2, 2^3^2, -2^2, min(3, 200_000), abs(1 - 2e1)", &["-4 1 512 -4 3 19"], &[]);
}

#[test]
fn arrays_keep_their_promises() {
    check(
        "a[3]: 1..9 distinct sorted\np[3]: permutation from 0",
        &["1 2 9\n2 0 1"],
        &[
            ("1 1 2", "a[1] is 1 and a[2] is 1: not distinct"),
            ("1 3 2", "not sorted"),
            ("1 2 3\n1 2 3", "p[3] is 3, outside 0..2"),
        ],
    );
    check(
        "a[2]: 0..9\nrepeat 2 as i { 0..a[i] }\nrequire sum(a) <= 9 && !(a[1] == 3)",
        &["1 8\n1\n8"],
        &[
            ("1 8\n2\n8", "outside 0..1"),
            ("5 5\n0\n0", "line 3: `require sum(a)"),
            ("3 0\n0\n0", "fails"),
        ],
    );
    check("n: 0..1e18\na[n]: 1..2", &[], &[("1000000000000000000\n1", "expected a[2]")]);
    check("n: 0..1, 0..5 / n", &["1 5"], &[("0 0", "division by zero")]);
}

#[test]
fn words_have_a_length_and_a_class() {
    check(
        "s: word 1..3 \"0-9-\" first \"1-9\", k: s\nword 2..6 \"()[]\" balanced\ntext 1..5 \"a-zé \"",
        &["10- 3\n([])\n a é b \n"],
        &[
            ("01 2", "character 1 of s is `0`, outside \"1-9\""),
            ("1000 4", "length 4, outside 1..3"),
            ("1 2", "k is 2, outside 1"),
            ("1 1\n([)]", "not balanced"),
            ("1 1\n()\naü", "`ü`"),
        ],
    );
    check(
        "grid 2 2 \"./\\\" one \"AB\"",
        &["A\\\n/B"],
        &[
            ("A.\n..", "no `B`"),
            ("AB\n.A", "line 2: column 2 is `A`, of which there must be only one"),
            ("AB.", "length 3, not 2"),
        ],
    );
}

#[test]
fn blocks_repeat_and_are_chosen() {
    check(
        "repeat 1..2 { a: 0..9, b: 0..9 }\n\"0\", \"0\"",
        &["1 2\n0 0", "0 1\n1 0\n0 0"],
        &[("0 0", "at least 1"), ("1 1\n1 1\n1 1\n0 0", "line 3: there are more than 2")],
    );
    check("repeat 2 distinct { 1..2, 1..2 }", &["1 2\n2 1"], &[("1 2\n1 2", "repeats line 1")]);
    check(
        "repeat 2 distinct(r, c) { r: 1..2, w: 1..2, c: 1..2 }",
        &["1 1 1\n1 1 2"],
        &[("1 1 2\n1 2 2", "repeats line 1")],
    );
    check(
        "repeat 1..9 {\nchoose {\n\"add\", x: 1..9\n{\n\"pop\"\n1..2\n}\n}\n}",
        &["add 1\npop\n2\nadd 9"],
        &[("add 1\nadd 10", "line 2: x is 10, outside 1..9")],
    );
    check(
        "t: 1..9\nrepeat t { n: 1..5, m: 1..5 }\nsum n * m <= 10",
        &["2\n2 3\n4 1"],
        &[("3\n2 3\n5 1\n1 1", "line 3: `sum n * m <= 10` fails: the sum is 12, above 10")],
    );
}

#[test]
fn graphs_have_their_structure() {
    check(
        "tree 3 ordered, w: 1..9",
        &["1 2 5\n1 3 5"],
        &[("1 2 5\n1 2 5", "line 2: the edge 1 2 closes a cycle"), ("2 1 5\n1 3 5", "not ordered")],
    );
    check("tree 3 parents from 0", &["0 1"], &[("1 1", "outside 0")]);
    check("graph 3 2", &["1 1\n1 1"], &[("1 4", "outside 1..3")]);
    check("graph 1e18 2 simple", &["1 2\n1 3"], &[("1 2\n2 1", "twice"), ("1 1\n1 2", "loop")]);
    check("graph 3 2 connected", &["2 1\n3 1"], &[("1 2\n2 1", "vertex 3 is not connected")]);
    check(
        "graph 3 3 directed simple reachable",
        &["1 2\n2 1\n2 3"],
        &[("1 2\n2 1\n3 2", "reachable")],
    );
    check("graph 3 3 directed acyclic", &["1 2\n2 3\n1 3"], &[("1 2\n2 3\n3 1", "has a cycle")]);
}
