//! What was not read in full is marked, and the samples win over the statement.

use judge_format::Format;

use super::{draft, guessed, markdown};
use crate::{Basis, read};

const ARRAY: &str = r"The first line has an integer $n$ ($1 \le n \le 9$). The next line has $n$ integers $a_1, \dots, a_n$ ($1 \le a_i \le 99$).";

#[track_caller]
fn check_marked(statement: &str, expected: &str) {
    let draft = draft(statement);
    assert_eq!(draft.text.trim_end(), expected);
    assert_eq!(draft.basis, Basis::PartOfStatement);
    assert!(Format::parse("format.txt", &draft.text).unwrap().is_guessed());
}

#[test]
fn a_promise_that_is_not_understood_is_quoted_wherever_it_stands() {
    let promise = "It is guaranteed that the goats can be paired.";
    let expected = format!("n: 1..9\na[n]: 1..99  # \"{promise}\"  # guessed");
    let statement = markdown("", ARRAY, "1\n5");
    check_marked(&markdown("", &format!("{ARRAY} {promise}"), "1\n5"), &expected);
    check_marked(&markdown(promise, ARRAY, "1\n5"), &expected);
    check_marked(&statement.replace("Print it.", promise), &expected);
}

#[test]
fn no_word_that_narrows_the_input_is_passed_over() {
    let endings = [
        ", of which at least one is even.",
        " — the weights, no three of which are equal.",
        ", the heights along a mountain, which first are increasing.",
        ". Neighbours differ.",
        r". If $n$ is odd, the first is 1.",
        r". $a_1 \oplus \dots \oplus a_n = 0$.",
    ];
    for ending in endings {
        let input = format!("{}{ending}", ARRAY.trim_end_matches('.'));
        assert!(!draft(&markdown("", &input, "2\n1 2")).is_read_in_full(), "{ending}");
    }
    for story in [
        "You are given an array of distinct weights.",
        "No two goats weigh the same.",
        "Ann wrote $n$ different integers $a_i$.",
    ] {
        assert!(!draft(&markdown(story, ARRAY, "2\n1 2")).is_read_in_full(), "{story}");
    }
}

#[test]
fn a_name_without_a_bound_is_guessed() {
    let input = r"The only line has two integers $n$ and $k$ ($1 \le n \le 9$).";
    check_marked(&markdown("", input, "3 -4"), "n: 1..9, k: -1e9..1e9  # guessed");
}

#[test]
fn a_sample_wins_over_the_one_claim_that_it_breaks() {
    let statement =
        read(&markdown("", &format!("{ARRAY} All $a_i$ are distinct."), "1\n5")).unwrap();
    assert!(statement.draft(&[]).unwrap().is_read_in_full());
    let draft = statement.draft(&["2\n7 7\n"]).unwrap();
    assert_eq!(draft.text, "n: 1..9\na[n]: 1..99  # \"All a_i are distinct.\"  # guessed\n");
    let draft = statement.draft(&["1\n100\n"]).unwrap();
    assert!(draft.text.contains("a[n]: 1..1e9 distinct  # \"The next line"), "{}", draft.text);
}

#[test]
fn samples_of_another_layout_are_all_that_is_left() {
    let draft = draft(&markdown("", ARRAY, "2 2\n.#\n#."));
    assert_eq!(draft.basis, Basis::Samples);
    assert!(draft.text.contains("grid"), "{}", draft.text);
}

#[test]
fn lost_exponents_are_put_back_and_marked() {
    let text = "Input\nThe only line contains integers n and m (1 ≤ n ≤ 2⋅105, 1 ≤ m ≤ 1018).\nOutput\nPrint it.";
    let draft = draft(text);
    assert!(draft.text.starts_with("n: 1..2e5, m: 1..1e18  # \"The only line"), "{}", draft.text);
    assert!(!draft.is_read_in_full());
}

#[test]
fn a_statement_cannot_write_a_line_of_the_format() {
    for breaking in ["&#10;", "&#13;", "&#x2028;", "&#x85;", "<br>", "\u{1b}[2J", "\"; "] {
        let page = format!(
            "<h2>Input</h2><p>The only line has an integer $n$ ($1 \\le n \\le 9$). \
             Beware <code>x{breaking}1..9</code>{breaking}repeat 2 {{ 1..9 }}</p>"
        );
        let draft = draft(&page);
        let format = Format::parse("format.txt", &draft.text).unwrap();
        assert_eq!(format.validate(b"5\n"), Ok(()));
        assert_eq!(draft.text.matches(char::is_control).count(), 1, "{}", draft.text);
    }
}

#[test]
fn a_quote_in_a_comment_does_not_change_a_class() {
    let input = "The only line has a string $s$ ($1 \\le |s| \\le 9$). Each `\"` has a partner.";
    let format = Format::parse("format.txt", &draft(&markdown("", input, "\"a\"")).text).unwrap();
    assert_eq!(format.validate(b"a\"\n"), Ok(()));
}

#[test]
fn a_promise_that_is_not_parsed_is_guessed_from_its_key_words() {
    let with =
        |promise: &str, sample| guessed(&markdown("", &format!("{ARRAY} {promise}"), sample));
    let unique = "The ledger never shows a price twice.";
    assert_eq!(with(unique, "2\n5 3"), "n: 1..9\na[n]: 1..99 distinct");
    assert_eq!(with(unique, "2\n5 5"), "n: 1..9\na[n]: 1..99");
    assert_eq!(with("The clerk kept them sorted.", "2\n3 5"), "n: 1..9\na[n]: 1..99 sorted");
    assert_eq!(
        with("The total worth of the stock does not exceed $200$.", "2\n3 5"),
        "n: 1..9\na[n]: 1..99\nrequire sum(a) <= 200"
    );
    assert_eq!(with("If the shop is open, they are distinct.", "1\n3"), "n: 1..9\na[n]: 1..99");
}

#[test]
fn bounds_alone_give_the_values_and_the_samples_their_layout() {
    let input = "Our scouts first report $t$ ($1 \\le t \\le 50$). \
                 On each trip they saw $n$ stars ($2 \\le n \\le 500$). \
                 They go on with $y_i$, $x_i$ for each ($0 \\le x_i \\le 7$, $-9 \\le y_i \\le 9$).";
    assert_eq!(
        guessed(&markdown("", input, "2\n3\n-1 2\n4 0\n5 5\n2\n0 0\n1 1")),
        "t: 1..50\nrepeat t {\nn: 2..500\nrepeat n { y: -9..9, x: 0..7 }\n}"
    );
}

#[test]
fn a_remark_is_marked_only_if_it_could_promise_something() {
    let is_marked =
        |remark| !draft(&markdown("", &format!("{ARRAY} {remark}"), "1\n5")).is_read_in_full();
    assert!(!is_marked("Several crates may carry the same label."));
    assert!(!is_marked("Shelves are numbered from the door inwards."));
    assert!(is_marked("Only neighbouring crates may carry the same label."));
    assert!(is_marked("Shelves are numbered so that no crate is above a lighter one."));
}

#[test]
fn distinct_points_are_marked_where_two_lists_hold_points() {
    let list = |count| {
        format!(
            "Each of the next ${count}$ lines contains two integers $x$ and $y$ ($1 \\le x, y \\le 9$)."
        )
    };
    let input = format!(
        "The first line contains two integers $n$ and $m$ ($1 \\le n, m \\le 9$). {} {} No two points coincide.",
        list("n"),
        list("m")
    );
    assert!(!draft(&markdown("", &input, "1 1\n1 2\n3 4")).is_read_in_full());
}

#[test]
fn forms_that_replace_a_bounded_value_leave_a_sentence_its_own_claims() {
    let input = "The first line contains an integer $q$ ($1 \\le q \\le 9$). \
                 Each of the next $q$ lines contains an integer $t$ ($1 \\le t \\le 2$). \
                 If $t = 1$, a gnome sneezes twice.";
    assert!(!draft(&markdown("", input, "2\n1 4\n2")).is_read_in_full());
}
