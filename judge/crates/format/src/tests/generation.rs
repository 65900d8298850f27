use std::collections::HashSet;
use std::time::Duration;

use itertools::Itertools;

use super::{FORMATS, format, survives_damage, text, why_no_input};
use crate::{Plan, Size};

const TIME_LIMIT: Duration = Duration::from_secs(20);

fn largest(source: &str) -> String {
    text(&format(source).generate(1, Size::Max).unwrap())
}

fn extremes(source: &str) -> Vec<(String, String)> {
    let format = format(source);
    let inputs = (0..Plan::FIXED_EXTREMES)
        .map(|number| format.follow(&Plan::extreme(1, number), TIME_LIMIT));
    inputs.map(Result::unwrap).map(|input| (text(&input), input.shape().to_owned())).collect()
}

#[test]
fn whatever_is_generated_validates() {
    for source in FORMATS {
        let format = format(source);
        let sized = [Size::Small, Size::Medium, Size::Max].map(|size| Plan::new(7, size));
        let random = (0..60)
            .map(|seed| Plan::random(seed, 1 + seed / 3, [1, 10, u64::MAX][seed as usize % 3]));
        let extreme = (0..Plan::FIXED_EXTREMES + 10).map(|number| Plan::extreme(1, number));
        for plan in sized.into_iter().chain([Plan::uniform(1)]).chain(random).chain(extreme) {
            let input = format
                .follow(&plan, TIME_LIMIT)
                .unwrap_or_else(|it| panic!("{it}\n{source}\n{plan:?}"));
            assert_eq!(format.validate(input.text()), Ok(()), "{source}\n{}", text(&input));
        }
    }
}

#[test]
fn a_seed_decides_the_input() {
    let format = format(FORMATS[1]);
    let input = |seed| text(&format.generate(seed, Size::Small).unwrap());
    assert_eq!(input(5), input(5));
    assert!((0..20).map(input).unique().count() > 15);
}

#[test]
fn the_largest_is_the_largest_that_can_be_for_each_count_in_turn() {
    for (source, first_line) in [
        ("n: 1..1000, m: 1..200\ngraph n m connected", "201 200"),
        ("n: 1..10, m: 1..200\ngraph n m simple", "10 45"),
        ("n: 1..1e6, m: 3..1e6\nrequire n * m <= 1000\ngrid n m \".\"", "333 3"),
        ("n: 1..999, m: 1..999\nrequire n * m <= 420\ngraph n m connected", "21 20"),
        ("n: 1..1000\na[n]: 1..50 distinct", "50"),
        ("n: 1..99\ns: word n \"()\" balanced", "98"),
        ("n: 1..99\nw[n]: word 1..3 \"ab\" distinct", "14"),
        ("n: 1..9, m: 1..999\nrepeat m distinct { u: 1..n, v: u+1..n }", "9 36"),
        ("n: 1..9, m: 1..999\nrepeat m distinct(r, c) { r: 1..n, c: 1..3, w: 1..1e9 }", "9 27"),
        ("n: 1..1000\na[n]: 3..9\nrequire sum(a) <= 100", "33"),
        ("t: 1..1000\nrepeat t { n: 3..99; a[n]: 0..1 }\nsum n <= 100", "33"),
    ] {
        assert_eq!(largest(source).lines().next(), Some(first_line), "{source}");
    }
    let counts = largest("t: 1..3\nrepeat t { n: 2..99; a[n]: 0..1 }\nsum n <= 100");
    assert_eq!(counts.lines().skip(1).step_by(2).collect_vec(), ["96", "2", "2"]);
}

#[test]
fn small_inputs_reach_both_ends_of_a_range() {
    let format = format("n: 1..2e5\na[n]: -1e18..1e18");
    let inputs =
        (0..200).map(|seed| text(&format.generate(seed, Size::Small).unwrap())).collect_vec();
    assert!(inputs.iter().all(|input| input.split_whitespace().count() <= 9));
    let values: HashSet<_> = inputs.iter().flat_map(|input| input.split_whitespace()).collect();
    for value in ["-1000000000000000000", "0", "1000000000000000000"] {
        assert!(values.contains(value), "{value}");
    }
}

#[test]
fn extreme_inputs_have_the_shapes_that_hurt() {
    let has = |source: &str, wanted: &[&str]| {
        let inputs = extremes(source);
        for wanted in wanted {
            let fits = |(text, shape): &(String, String)| {
                text.starts_with(wanted) || shape.contains(wanted)
            };
            assert!(inputs.iter().any(fits), "{wanted:?} is missing");
        }
    };
    has(
        "n: 1..4\na[n]: 1..4",
        &["4\n4 4 4 4", "4\n1 1 1 1", "4\n1 2 3 4", "4\n4 3 2 1", "alternating"],
    );
    has(
        "n: 1..4\ntree n",
        &["4\n1 2\n2 3\n3 4", "4\n1 2\n1 3\n1 4", "caterpillar", "broom", "binary"],
    );
    has("n: 1..999, m: 0..990\ngraph n m simple", &["45 990", "999 1\n", "999 990"]);
    has("n: 7, m: 7\ngraph n m simple", &["7 7\n1 2\n2 3\n1 3\n4 5\n5 6\n6 7\n4 7"]);
    has("a[6]: 1..40", &["1 2 4 8 16 32", "1 1 40 40 1 1"]);
    has("n: 1..9, q: 1..2\nrepeat q { l: 1..n, r: l..n }", &["9 2\n1 9\n1 9"]);
    has("grid 3 3 \"#.\"", &["...\n...\n...", "###\n###\n###", "...\n##.\n..."]);
    has("n: 1..99, m: 1..99\nrequire n * m <= 99\ngrid n m \".\"", &["99 1\n", "9 11\n", "1 99\n"]);
    has("s: word 1..6 \"ab\"\np: word 1..6 \"ab\"", &["bbbbbb\nbbb\n"]);
    has("s: word 1..6 \"a-z\"", &["aaaaaa", "periodic", "random"]);
    has("t: 1..50\nrepeat t { n: 1..99; a[n]: 0..1 }\nsum n <= 99", &["1\n99\n", "t = 50, n = 1"]);
}

#[test]
fn queries_vary_apart_from_the_values_and_the_tree() {
    let inputs = extremes("n: 1..9\na[n]: 1..9\ntree n\nrepeat 5 { u: 1..n, v: 1..n }");
    for wanted in [
        "a all largest, a path, u all smallest, v all largest",
        "a all smallest, a path, u random, v random",
        "two long branches, u random, v random",
    ] {
        assert!(inputs[..10].iter().any(|(_, shape)| shape.contains(wanted)), "{wanted}");
    }
}

#[test]
fn small_texts_have_spaces_and_the_ends_of_each_range() {
    let format = format("s: text 1..80 \"a-zA-Z0-9 \"");
    let input = |seed| text(&format.follow(&Plan::random(seed, 6, 3), TIME_LIMIT).unwrap());
    let inputs = (0..200).map(input).collect_vec();
    for wanted in ["  ", "zz", "AA", "ZZ", "00"] {
        assert!(inputs.iter().any(|input| input.contains(wanted)), "{wanted:?}");
    }
}

#[test]
fn a_later_array_or_word_is_often_a_rearrangement_of_an_earlier_one() {
    for source in ["a[8]: 1..1e9\nb[8]: 1..1e9", "word 8 \"a-z\"\nword 8 \"a-z\""] {
        let format = format(source);
        let is_rearranged = |&seed: &u64| {
            let input = text(&format.follow(&Plan::random(seed, 8, u64::MAX), TIME_LIMIT).unwrap());
            let [first, second] = input.lines().collect_array().unwrap();
            let sorted = |line: &str| line.chars().sorted().collect_vec();
            first != second && first.chars().unique().count() > 4 && sorted(first) == sorted(second)
        };
        assert!((0..400).filter(is_rearranged).count() >= 10, "{source}");
    }
}

#[test]
fn the_largest_count_is_known_from_the_text() {
    for (source, count) in [
        ("n: 1..50, x: 1..1e9\na[2*n]: 1..x", 100),
        ("t: 1..9\nrepeat t { s: word 1..70 \"a\" }", 70),
        ("x: 1..1e9", 0),
    ] {
        assert_eq!(format(source).largest_count(), count, "{source}");
    }
}

#[test]
fn a_format_without_inputs_is_told_so() {
    for (source, expected) in [
        ("a[11]: 1..10 distinct", "1:1: no input can fit: there are fewer distinct values"),
        ("n: 1..5\nrequire n > 5", "2:1: no input can fit"),
        ("n: 5..9\ngraph n 2 connected", "too few edges"),
        ("a[10^18]: 1..2", "1:1: `a[10^18]: 1..2` makes the input too large"),
        ("repeat 1e18 { 1..2 }", "too large"),
        ("word 1e18 \"a\"", "too large"),
        ("grid 1e9 1e9 \".\"", "too large"),
        ("n: 1..9\nx: 1..9 / (n - n)", "division by zero"),
        (
            "a[3]: 1..1e9\nrequire a[1] * a[2] == a[3] * a[3] + 7 && a[3] > 1e6",
            "2:1: no valid input",
        ),
    ] {
        let mistake = why_no_input(source, Size::Small);
        assert!(mistake.contains(expected), "{mistake}");
    }
}

#[test]
fn a_damaged_format_never_panics() {
    FORMATS.iter().for_each(|source| survives_damage(source, 60));
}
