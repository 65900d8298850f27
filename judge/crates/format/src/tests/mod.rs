mod bounds;
mod constructs;
mod generation;
mod mistakes;
mod neighbours;
mod repairing;
mod shrinking;
mod validation;

use std::time::Duration;

use super::{Format, Plan, Size};

fn format(text: &str) -> Format {
    Format::parse("format.txt", text).unwrap_or_else(|mistake| panic!("{mistake}\n{text}"))
}

/// Between them they use the whole language, and most ways to imply a limit.
const FORMATS: &[&str] = &[
    "n: 1..200\na[n]: -1e9..1e9",
    "t: 1..50\nrepeat t {\nn: 2..200, k: 1..n\na[n]: -1e36..1e36\n}\nsum n <= 200",
    "n: 1..100, m: 1..200\ngraph n m directed reachable, c: 1..1e9",
    "n: 1..40, m: 0..2000\ngraph n m simple connected ordered from 0",
    "n: 1..40, m: 0..2000\ngraph n m simple directed",
    "n: 1..40, m: 0..200\ngraph n m directed acyclic simple connected",
    "n: 1..40, m: 0..200\ngraph n m directed acyclic reachable ordered",
    "n: 1..1e18, m: 0..50\ngraph n m acyclic",
    "n: 3..50\ngraph n n simple connected",
    "n: 1..100\nc[n]: 0..1\ntree n, w: 1..9\nq: 1..50\nrepeat q { u: 1..n, v: 1..n; require u != v }",
    "n: 1..100\ntree n parents\np[n]: permutation from 0",
    "n: 1..100, q: 1..200\nrepeat q { l: 1..n, r: l+1..n, k: 1..r-l }",
    "n: 1..500\na[n]: -1 | 5..100 | 90..300 distinct sorted",
    "n: 1..100, m: 1..100\nrequire n * m <= 400\ngrid n m \".#\" one \"AB\"",
    "n: 1..100\ns: word n \"()[]\" balanced\nt: text 1..s \"a-cé \" first \"A-Z\"",
    "n: 1..100\nw[n]: word 1..4 \"ab\" distinct sorted",
    "n: 1..9\nrepeat 1..99 {\nchoose {\n\"add\", x: 0..1 decimals 3\n\"ask\", l: 1..n, r: l+1..n\n}\n}\n\"END\"",
    "n: 2..12, m: 1..500\nrepeat m distinct { u: 1..n, v: u+1..n }",
    "n: 2..12, m: 1..500\nrepeat m distinct(l, r) { l: 1..n, r: l..n, x: 1..r-l+1 }",
    "n: 1..50, s: 1..1000\na[n]: 1..100\nrequire sum(a) == s\nb[n]: 1..1e9 distinct\nrequire sum(b) <= 2000",
    "t: 1..20\nrepeat t {\nn: 1..50\nrepeat n as i { k: 0..i, a[k]: 1..n distinct }\n}\nsum k <= 100\nsum n <= 90",
    "repeat 1..20 {\nn: 1..8\na[2^n]: \"x\" | \"y\"\n}\n0",
    "n: 1..99, m: 1..99\nrequire n % 7 == 3 && (n + m) % 2 == 0\nrepeat n { s: word 1..m \"a-z\" }\nsum s <= 300",
    "q: 1..50\nrepeat q {\nchoose {\n1, x: -1e25..1e25\n\"2\"\n}\n}",
    "q: 1..50\nrepeat q {\nchoose {\n1, x: 1..9\n\"1\", y: 5..20\n}\n}",
    "n: 1..9\nc[n]: 0..5\nrepeat n as i { a[c[i]]: i..9 }",
    "s: word 1..9 \"a-c\" first \"Xb\" palindrome",
    "s: text 4..9 \"a \"\nrequire count(s, \" \") >= 2",
];

fn text(input: &super::Input) -> String {
    String::from_utf8_lossy(input.text()).into_owned()
}

fn why_no_input(source: &str, size: Size) -> String {
    let generate = |format: Format| format.follow(&Plan::new(1, size), Duration::from_millis(40));
    Format::parse("f", source).and_then(generate).expect_err(source).to_string()
}

/// Each damaged copy is refused, or gives no input, or gives a valid one.
fn survives_damage(source: &str, copies: u32) {
    damage::for_some_damaged(source.as_bytes(), copies, |damaged| {
        let Ok(format) = Format::parse("f", &String::from_utf8_lossy(damaged)) else { return };
        if let Ok(input) = format.follow(&Plan::new(1, Size::Small), Duration::from_millis(2)) {
            assert_eq!(format.validate(input.text()), Ok(()), "{}", text(&input));
        }
    });
}
