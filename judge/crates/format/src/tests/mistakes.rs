use super::{Format, format};

#[test]
fn a_mistake_has_its_place_and_what_was_expected() {
    let deep = format!("n: {}1{}", "(".repeat(5000), ")".repeat(5000));
    let long = format!("n: 1{}", "+1".repeat(5000));
    let blocks = "repeat 2 {\n".repeat(5000);
    for (text, expected) in [
        ("", "1:1: expected a line such as"),
        ("n: 5..1", "1:4: this range is always empty"),
        ("n: 1..5\nk: 6..n", "2:4: this range is always empty"),
        ("n: 1..5\na[m]: 1..2", "2:3: unknown name `m`"),
        (
            "repeat 2 { k: 1..2 }\nx: 1..k",
            "2:7: expected `k[i]` or `sum(k)`, since k is an array after",
        ),
        ("choose { k: 1..2 }\nx: 1..k", "2:7: unknown name `k`: a name inside a block"),
        ("repeat 2 distinct(x, z) { x: 1..2, y: 1..2 }", "1:22: `z` is no item of this block"),
        ("n: 1..5 / 0", "1:11: division by zero"),
        ("n 1..5", "1:3: expected `:` after the name"),
        ("n: 1..", "1:7: expected a number or a name, found the end of the line"),
        ("n: 1..5 m: 1..5", "1:9: expected `,` or the end of the line, found `m`"),
        ("n: 1..1e40", "1:7: a number is too large"),
        ("n: 1..10^40", "1:7: a number is too large"),
        ("x: 0.5..1", "1:10: expected `decimals D`"),
        ("a[2]: 1..5\nx: 1..a", "2:7: expected `a[i]` or `sum(a)`"),
        ("n: 1..5\nrequire n", "2:9: expected a condition"),
        ("n: 1..5\nrequire n = 2", "2:11: expected `==`"),
        ("repeat 2 {\n1..2", "2:5: expected `}`, found the end of the format"),
        ("1..2\n}", "2:1: expected a line of the input"),
        ("s: word 3 \"z-a\"", "1:11: the range z-a is empty"),
        ("s: word 3 \"a", "1:11: expected a closing quote"),
        ("graph 2 2 planar", "1:11: expected `directed`"),
        ("repeat 2 { n: 1..2 }\nsum m <= 4", "2:5: unknown name `m`"),
        ("repeat 2 { n: 1..2 }\nsum n < 4", "2:7: expected `<=`"),
        ("1 <= n <= 5", "1:3: expected limits in the form `n: 1..100`"),
        ("n, m: 1..5", "1:1: unknown name `n`: each value has a range of its own"),
        ("n: 1..200,000", "1:7: expected no comma in a number"),
        ("n: 1..=5", "1:5: expected `..`, which includes both ends"),
        ("a[2]: 1..5, distinct", "1:13: unknown name `distinct`: an option follows"),
        ("a[2][2]: 1..5", "1:5: expected `:`, with a matrix written as"),
        ("s: string 3", "1:4: unknown name `string`: letters are written as"),
        ("s: word 3 'a-z'", "1:11: expected double quotes"),
        ("n: 1..5\nrequire count(n, 1) > 0", "2:15: expected the name of an array"),
        ("s: word 3 \"01\"\nrequire count(s, 1) > 0", "2:18: expected characters in quotes"),
        ("s: word 3 \"01\"\nrequire s[1] == 1", "2:17: expected a letter in quotes"),
        ("n: 1..5\nrequire n == \"a\"", "2:14: expected a number"),
        ("x: previous(x, 0)..5", "1:13: expected the name of a single number in this `repeat`"),
        ("repeat 2 { s: word 1 \"a\", 0..previous(s, 0) }", "expected the name of a single number"),
        (
            "repeat 2 { x: \"a\", 0..earlier(x, \"b\") }",
            "1:23: expected a single item that can have that value",
        ),
        (
            "n: 1..2\nrepeat 2 { x: 1..2, 0..earlier(x, n) }",
            "expected an integer, or a word in quotes",
        ),
        ("repeat 2 { x: 1..2, y: previous(y, x) }", "names nothing inside"),
        ("x: in S", "1:7: nothing joins S"),
        ("s: word 1 \"a\" into S", "a set holds only numbers"),
        ("x: 1..5 total 3", "1:9: expected `,` or the end of the line, since this is no array"),
        ("x: 1..5 step 0", "1:9: expected a step above 0"),
        ("x: 1..1e30 prime", "below 2^64"),
        ("matrix 2 3 0..1 symmetric", "1:17: expected as many rows as columns"),
        ("polygon 3 0..1e30", "1:11: expected a single range of at most 18 digits"),
        ("points 3 0..9 convex", "expected `distinct` or `general`"),
        ("s: pattern \"[a-\"", "1:12: expected a regular expression: unclosed character class"),
        ("s: pattern \"a b\"", "it is one word"),
        ("s: pattern \"((a{999}){999}){999}\"", "1:12: this pattern is too complex"),
        ("s: pattern \"[ab]*a[ab]{40}\"", "1:12: this pattern is too complex"),
        (&deep, "nested too deeply"),
        (&long, "too long"),
        (&blocks, "nested too deeply"),
    ] {
        let mistake = Format::parse("f", text).expect_err(text).to_string();
        assert!(mistake.contains(expected), "{mistake}");
    }
}

#[test]
fn an_untidy_format_just_works() {
    let untidy = format("\u{feff}# title\r\n\tn:\t1..3 # count\r\n\r\n  a[ n ] : \"#\" | \".\"");
    assert_eq!(untidy.validate(b"2\n# .\n"), Ok(()));
}

#[test]
fn only_a_mark_at_the_end_of_a_line_makes_a_guess() {
    assert!(format("n: 1..3\nm: 1..3  # guessed").is_guessed());
    let quoted = format(
        "n: 1..3  # guessed\nm: 1..3  # \"One # at most.\"  # guessed\n  # \"Sorted.\"  # guessed",
    );
    assert!(quoted.doubts().eq(["\"One # at most.\"", "\"Sorted.\""]));
    assert!(!format("# guessed from two cases\nn: 1..3 # checked").is_guessed());
}
