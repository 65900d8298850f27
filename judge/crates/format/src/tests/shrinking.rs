use itertools::Itertools;

use super::{FORMATS, format, text};
use crate::{Shrinking, Size};

/// The smallest input that it finds, and how many runs that took.
pub(super) fn shrunk(
    source: &str,
    input: &str,
    fails: impl Fn(&[i128]) -> bool,
) -> (String, usize) {
    let format = format(source);
    let numbers =
        |text: &str| text.split_whitespace().filter_map(|word| word.parse().ok()).collect_vec();
    assert!(fails(&numbers(input)));
    let mut shrinking = Shrinking::new(&format, format.read(input.into()).unwrap());
    let mut runs = 0;
    while let Some(candidate) = shrinking.next() {
        runs += 1;
        assert!(runs < 3000, "{source}\n{}", text(&candidate));
        if fails(&numbers(&text(&candidate))) {
            shrinking.accept(candidate);
        }
    }
    (text(shrinking.smallest()), runs)
}

fn largest(source: &str) -> String {
    text(&format(source).generate(1, Size::Max).unwrap())
}

#[test]
fn whatever_is_shrunk_validates_and_ends_up_tiny() {
    for source in FORMATS {
        let format = format(source);
        let start = format.generate(3, Size::Small).unwrap();
        let mut shrinking = Shrinking::new(&format, start);
        for run in 0..150 {
            let Some(candidate) = shrinking.next() else { break };
            assert_eq!(format.validate(candidate.text()), Ok(()));
            if run % 7 == 6 {
                shrinking.accept(candidate);
            }
        }
        let (smallest, _) = shrunk(source, &largest(source), |_| true);
        assert!(smallest.split_whitespace().count() <= 12, "{source}\n{smallest}");
    }
}

#[test]
fn two_guilty_values_are_found_among_thousands_in_few_runs() {
    let values = (0..5000).map(|index| {
        [1000 + index, 77, 78][usize::from(index == 1234) + 2 * usize::from(index == 4321)]
    });
    let input = format!("5000\n{}\n", values.format(" "));
    let (smallest, runs) = shrunk("n: 1..2e5\na[n]: 1..1e9", &input, |it| {
        it[1..].contains(&77) && it[1..].contains(&78)
    });
    assert_eq!(smallest, "2\n77 78\n");
    assert!(runs < 200, "{runs}");
}

#[test]
fn values_move_alone_and_together() {
    let array = "n: 1..99\na[n]: -1e9..1e9";
    assert_eq!(
        shrunk(array, "3\n5 987654 -3", |it| it[1..].iter().any(|&it| it > 1234)).0,
        "1\n1235\n"
    );
    assert_eq!(shrunk(array, "3\n7777 4 7777", |it| !it[1..].iter().all_unique()).0, "2\n0 0\n");
    let overflows = |numbers: &[i128]| numbers[1..].iter().sum::<i128>() >= 1 << 31;
    let input = format!("8\n{}", ["300000000"; 8].join(" "));
    assert!(shrunk(array, &input, overflows).0.starts_with("3\n"));
}

#[test]
fn a_long_word_of_free_length_is_mostly_flattened() {
    let format = format("s: word 2000..2001 \"ab\"");
    let mut shrinking = Shrinking::new(&format, format.read(vec![b'b'; 2000]).unwrap());
    while let Some(candidate) = shrinking.next() {
        if text(&candidate).ends_with("b\n") {
            shrinking.accept(candidate);
        }
    }
    assert!(text(shrinking.smallest()).matches('b').count() <= 2000 / 16);
}

#[test]
fn a_high_threshold_is_not_crept_up_on() {
    let (smallest, runs) =
        shrunk("n: 1..9\na[n]: 1..1e9", "1\n1000000000", |it| it[1] > 654_321_000);
    assert_eq!(smallest, "1\n654321001\n");
    assert!(runs < 300, "{runs}");
}

#[test]
fn indices_follow_their_elements() {
    let source = "n: 1..99\na[n]: 0..9\nq: 1..9\nrepeat q { i: 1..n }";
    let asks_for_seven =
        |it: &[i128]| it[it[0] as usize + 2..].iter().any(|&index| it[index as usize] == 7);
    assert_eq!(shrunk(source, "6\n1 2 3 7 5 6\n2\n6\n4", asks_for_seven).0, "1\n7\n1\n1\n");
}

#[test]
fn graphs_stay_connected_and_trees_stay_trees() {
    let source = "n: 1..300\ntree n";
    let has_fork = |it: &[i128]| it[1..].iter().counts().values().any(|&degree| degree >= 3);
    assert!(shrunk(source, &largest(source), has_fork).0.starts_with("4\n"));
    let source = "n: 1..100, m: 0..300\ngraph n m simple connected";
    assert!(shrunk(source, &largest(source), |it| it[1] >= it[0]).0.starts_with("3 3\n"));
    let source = "n: 1..300\ntree n parents";
    assert_eq!(shrunk(source, &largest(source), |it| !it[1..].iter().all_unique()).0, "3\n1 1\n");
}

#[test]
fn scaling_down_keeps_the_shape() {
    let format = format("n: 1..99, q: 1..99\ntree n\nrepeat q { l: 1..n, r: l..n }");
    let path = (1..16).map(|vertex| format!("{vertex} {}\n", vertex + 1)).join("");
    let input = format.read(format!("16 8\n{path}{}", "1 16\n".repeat(8)).into()).unwrap();
    let scaled = format.scaled_to(&input, 4).unwrap();
    assert_eq!(text(&scaled.input), "4 2\n1 2\n2 3\n3 4\n1 4\n1 4\n");
    assert_eq!((&*scaled.name, scaled.size, scaled.full_size), ("n", 4.0, 16.0));
}
