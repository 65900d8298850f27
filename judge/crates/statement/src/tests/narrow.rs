//! What cannot be read is guessed narrowly, as far as the samples allow.

use super::{drawn, guessed};

#[test]
fn an_array_keeps_what_the_sentence_hints_at_and_the_samples_show() {
    for (promise, sample, expected) in [
        ("Clashes among the $A_i$ are duplicates, and were weeded out.", "1\n1 0", "0..N distinct"),
        ("Clashes among the $A_i$ are duplicates, and were weeded out.", "1\n1 1", "0..N"),
        (
            "The scales never showed $0$ as $A_i$.",
            "1\n1 1",
            "0..N\nrequire all j in 1..2*N: A[j] != 0",
        ),
        (
            "A sock turns up at most twice.",
            "2\n1 2 1 0",
            "0..N\nrequire all j in 0..N: count(A, j) <= 2",
        ),
        ("Some $A_i$ may be different.", "1\n1 0", "0..N"),
    ] {
        let constraints = format!(r"$1 \le N \le 9$; $0 \le A_i \le N$; {promise}");
        let statement = drawn(&constraints, &["N\nA_1 \\dots A_{2N}"], sample);
        assert_eq!(guessed(&statement), format!("N: 1..9\nA[2*N]: {expected}"), "{promise}");
    }
}

#[test]
fn an_array_that_is_only_named_keeps_what_enough_values_show() {
    for (high, sample, expected) in [
        ("99", "10\n1 1 2 2 3 4 4 5 6 6", "1..99 sorted"),
        ("99", "3\n1 1 2", "1..99"),
        ("2N", "10\n9 1 8 2 7 3 6 4 5 20", "1..2*N distinct"),
    ] {
        let constraints =
            format!(r"$1 \le N \le 50$; $1 \le A_i \le {high}$; The clerk approves of $A$.");
        let statement = drawn(&constraints, &["N\nA_1 \\dots A_N"], sample);
        assert_eq!(guessed(&statement), format!("N: 1..50\nA[N]: {expected}"));
    }
}

#[test]
fn a_number_without_a_bound_gets_a_stray_one() {
    for (promise, expected) in [
        ("The dice show between $1$ and $6$ pips.", "1..6"),
        (r"$0 \le k \le 30$", "0..30"),
        ("The shed holds $K$ good planks.", "1..N"),
    ] {
        let statement = drawn(&format!(r"$1 \le N \le 9$; {promise}"), &["N K"], "5 2");
        assert_eq!(guessed(&statement), format!("N: 1..9, K: {expected}"));
    }
}

#[test]
fn a_word_keeps_the_shape_or_the_length_of_the_samples() {
    let rows = |promise, sample| {
        guessed(&drawn(&format!(r"$1 \le N \le 9$; {promise}"), &["N\nS_1\n:\nS_N"], sample))
    };
    assert_eq!(
        rows("$S_i$ names a gate.", "2\nGT-04\nGT-71"),
        "N: 1..9\nrepeat N { S: pattern \"GT-[0-9]{2}\" }"
    );
    assert_eq!(rows("$S_i$ is a walk.", "3\nUDUDD\nDDUUU\nUUUUD"), "N: 1..9\ngrid N 5 \"DU\"");
    assert_eq!(
        guessed(&drawn(
            r"$1 \le N, M \le 9$; $S$ consists of $N$ `a`s and $M$ `b`s.",
            &["N M\nS"],
            "2 1\naba"
        )),
        "N: 1..9, M: 1..9\nS: word N+M \"ab\"\nrequire count(S, \"a\") == N\nrequire count(S, \"b\") == M"
    );
}

#[test]
fn a_map_keeps_its_rocks_its_corners_and_its_border() {
    let map = |promise, sample| {
        let constraints = format!(
            r"$1 \le N \le 9$; $S_i$ is a string of length $N$ consisting of `#` and `.`.; {promise}"
        );
        guessed(&drawn(&constraints, &["N\nS_1\n:\nS_N"], sample))
    };
    let grid = "N: 1..9\nS: grid N N \"#.\"";
    assert_eq!(
        map("At least one rock juts out.", "2\n.#\n.."),
        format!("{grid}\nrequire 1 <= count(S, \"#\")")
    );
    assert_eq!(
        map("The goat stands on $(1, 1)$.", "2\n..\n.#"),
        format!("{grid}\nrequire S[1][1] == \".\"")
    );
    assert_eq!(
        map("A fence runs along the border.", "3\n###\n#.#\n###"),
        "N: 1..9\nrepeat N as i {\nS: word N \"#.\"\nrequire all j in 1..S: i != 1 && j != 1 && i != N && j != N || S[j] == \"#\"\n}"
    );
}

#[test]
fn pairs_stay_in_order_and_a_graph_in_one_piece() {
    let rows = |promise, sample| {
        let constraints = format!(r"$2 \le N, M \le 9$; $1 \le u_i, v_i \le N$; {promise}");
        guessed(&drawn(&constraints, &["N M\nu_1 v_1\n:\nu_M v_M"], sample))
    };
    let sample = "4 6\n1 2\n1 3\n1 4\n2 3\n2 4\n3 4";
    assert_eq!(
        rows("Day $u_i$ precedes day $v_i$.", sample),
        "N: 2..9, M: 2..9\nrepeat M { u: 1..N, v: u+1..N }"
    );
    assert_eq!(
        rows(r"$u_1 < v_1 < u_2 < \dots < v_M$", "4 2\n1 2\n3 4"),
        "N: 2..9, M: 2..9\nrepeat M { u: previous(v, 0)+1..N, v: u+1..N }"
    );
    assert_eq!(
        rows("The postman is able to reach everybody.", sample),
        "N: 2..9, M: 2..9\ngraph N M connected"
    );
}

#[test]
fn a_query_names_only_what_an_earlier_one_added() {
    let queries = |sample| {
        guessed(&drawn(
            r"$1 \le Q \le 9$; $1 \le x \le 99$; Whenever query 2 comes, $x$ is in the drawer.",
            &["Q\n\\text{query}_1\n:\n\\text{query}_Q", "1 x", "2 x"],
            sample,
        ))
    };
    let with = |taking| {
        format!(
            "Q: 1..9\nrepeat Q {{\nchoose {{\n\"1\", x: 1..99 into held\n\"2\", x: {taking} held\n}}\n}}"
        )
    };
    assert_eq!(queries("2\n1 5\n2 5"), with("out of"));
    assert_eq!(queries("3\n1 5\n2 5\n2 5"), with("in"));
}
