//! A format under a subtask's bounds.

use super::{format, text};
use crate::Size;

const TESTS: &str = "t: 1..9\nrepeat t {\nn: 1..500, k: 1..n\na[n]: -1e9..1e9\n}\nsum n <= 900";
const QUERIES: &str =
    "q: 1..99\nrepeat q {\nchoose {\n1, l: 1..99, r: l..99\n2, x: -1 | 5..99\n}\n}";
const MEMBERS: &str = "q: 1..99\nrepeat q {\nchoose {\n1, x: 1..9 into S\n2, y: in S\n}\n}";

#[test]
fn a_bound_holds_in_validation_and_in_generation() {
    for (whole, bound, inside, outside) in [
        (TESTS, "n <= 2", "1\n2 1\n7 7", "1\n3 1\n7 7 7"),
        (TESTS, "a < 8", "1\n2 1\n7 7", "1\n2 1\n7 8"),
        (TESTS, "a > 6", "1\n2 1\n7 7", "1\n2 1\n7 6"),
        (TESTS, "k == n", "1\n2 2\n7 7", "1\n2 1\n7 7"),
        (TESTS, "n * k <= 2", "1\n2 1\n7 7", "1\n2 2\n7 7"),
        (TESTS, "sum n <= 2", "1\n2 1\n7 7", "2\n2 1\n7 7\n1 1\n7"),
        (TESTS, "all i in 2..n: a[i-1] <= a[i]", "1\n2 1\n7 7", "1\n2 1\n7 6"),
        (QUERIES, "l == r", "1\n1 4 4", "1\n1 4 5"),
        (QUERIES, "x >= 0", "1\n2 5", "1\n2 -1"),
        ("n: 2..99\ntree n, w: 1..9", "w == 1", "2\n1 2 1", "2\n1 2 2"),
        ("n: 1..9\nd: matrix n n 0..9", "d <= 1", "1\n1", "1\n2"),
        ("s: word 1..99 \"ab\"", "s <= 2", "ab", "aba"),
        ("x: 0..1 decimals 2", "x < 0.5", "0.49", "0.50"),
        ("sum: 1..99", "sum <= 5", "5", "6"),
        (MEMBERS, "y <= 5", "2\n1 5\n2 5", "2\n1 6\n2 6"),
        ("n: 1..9\nrepeat n { x: 1..9 }", "kinds(x) == 1", "2\n3\n3", "2\n3\n4"),
    ] {
        let whole = format(whole);
        let tight = whole.within(&[bound.to_owned()]).unwrap_or_else(|it| panic!("{bound}: {it}"));
        assert_eq!(tight.validate(inside.as_bytes()), Ok(()), "{bound}");
        assert_eq!(whole.validate(outside.as_bytes()), Ok(()), "{bound}");
        assert!(tight.validate(outside.as_bytes()).is_err(), "{bound}");
        for size in [Size::Small, Size::Max] {
            let input = tight.generate(1, size).unwrap_or_else(|it| panic!("{bound}: {it}"));
            let is_valid = [&whole, &tight].iter().all(|it| it.validate(input.text()).is_ok());
            assert!(is_valid, "{bound}: {}", text(&input));
        }
    }
}

#[test]
fn the_largest_input_reaches_the_bound() {
    let tight = format("n: 1..2e5\na[n]: 1..9").within(&["n <= 1000".to_owned()]).unwrap();
    assert!(text(&tight.generate(1, Size::Max).unwrap()).starts_with("1000\n"));
}

#[test]
fn a_bound_that_cannot_apply_is_a_mistake() {
    for (bound, cause) in [
        ("m <= 5", "unknown name `m`"),
        ("n <= 0", "no value of `n` is left"),
        ("n <= 5 apples", "expected the end of the bound"),
        ("n <= 5; k <= 1", "expected the end of the bound"),
        ("1 <= 2", "expected a name"),
        ("", "expected"),
    ] {
        let mistake = format(TESTS).within(&[bound.to_owned()]).unwrap_err();
        assert!(mistake.message.contains(cause), "{bound}: {mistake}");
    }
}
