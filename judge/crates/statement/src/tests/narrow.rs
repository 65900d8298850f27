//! What cannot be read is guessed narrowly, as far as the samples allow.

use judge_format::Format;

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
        map("Every lane has at least one `#`.", "2\n.#\n#."),
        format!("{grid}\nrequire all j in 1..N: any i in 1..N: S[i][j] == \"#\"")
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

#[test]
fn a_query_takes_only_what_earlier_ones_have_left() {
    let queries = |promise, second, sample| {
        let constraints = format!(r"$1 \le Q \le 9$; $1 \le x \le 9$; {promise}");
        guessed(&drawn(&constraints, &["Q\nquery_1\n:\nquery_Q", "1\\ x", second, "3"], sample))
    };
    let pair = "A query of the third type comes only while the tray has at least two cups.";
    assert!(
        queries(pair, "2", "5\n1 4\n1 4\n3\n3\n2")
            .contains("kind: 3\nrequire 2 <= earlier(kind, 1) - earlier(kind, 2)\n")
    );
    let place = "In a query of the second type, $k$ stays within the length of the row.";
    assert!(
        queries(place, "2\\ k", "3\n1 4\n2 1\n2 1")
            .contains("\nrequire k <= earlier(kind, 1) - earlier(kind, 3)\n")
    );
    let shelf = "For a query of the second type, the shelf has a jar labelled $x$.";
    assert!(queries(shelf, "2\\ x", "2\n1 4\n2 4").contains("\"2\", x: out of held"));
}

#[test]
fn lists_keep_what_the_samples_would_hardly_show_by_chance() {
    let lists = |promise, sample| {
        let constraints = format!(r"$1 \le N, M \le 9$; $1 \le A_i, B_i \le M$; {promise}");
        let format =
            guessed(&drawn(&constraints, &["N M\nA_1 \\dots A_N\nB_1 \\dots B_N"], sample));
        format.lines().skip(1).collect::<Vec<_>>().join("; ")
    };
    let sample = "5 3\n2 1 3 3 1\n1 1 3 2 3";
    assert_eq!(
        lists("For each flavour there is a tub among the $B_i$.", sample),
        "A[N]: 1..M; B[N]: 1..M; require kinds(B) == M"
    );
    let shuffled = "The wind turned $A$ into $B$.";
    assert_eq!(lists(shuffled, sample), "A[N]: 1..M into held; B[N]: out of held");
    assert_eq!(
        lists(shuffled, "5 3\n2 1 3 3 1\n2 2 2 3 1"),
        "A[N]: 1..M; B[N]: 1..M; require sum(A) == sum(B)"
    );
    assert_eq!(lists(shuffled, "5 3\n2 1 3 3 1\n2 2 2 3 3"), "A[N]: 1..M; B[N]: 1..M");
}

#[test]
fn a_table_of_pairs_stays_symmetric() {
    let constraints = r"$1 \le N \le 9$; $0 \le D_{i,j} \le 9$; $D$ comes from a road atlas.";
    let template = "N\nD_{1,1} \\dots D_{1,N}\n:\nD_{N,1} \\dots D_{N,N}";
    let sample = "5\n0 1 2 3 4\n1 0 5 6 7\n2 5 0 8 9\n3 6 8 0 1\n4 7 9 1 0";
    assert_eq!(
        guessed(&drawn(constraints, &[template], sample)),
        "N: 1..9\nD: matrix N N 0..9 symmetric diagonal 0"
    );
}

#[test]
fn a_table_of_letters_keeps_the_quoted_one_on_its_diagonal() {
    let constraints = r"$1 \le N \le 9$; $S_i$ is a string of length $N$ consisting of `Y` and `N`.; Nobody votes for herself, so $S_i$ has `N` there.";
    let sample = "6\nNYYYYY\nNNYYYY\nYYNYYY\nYYYNYY\nYYYYNY\nYYYYYN";
    assert_eq!(
        guessed(&drawn(constraints, &["N\nS_1\n:\nS_N"], sample)),
        "N: 1..9\ngrid N N \"NY\" diagonal \"N\""
    );
}

#[test]
fn a_long_word_keeps_its_letters_apart() {
    let constraints = r"$1 \le N \le 50$; $S$ is a string of length $N$ consisting of `L`, `M` and `R`.; $S$ is a legal dance.";
    assert_eq!(
        guessed(&drawn(constraints, &["N\nS"], "12\nLMRMLRLMLRMR")),
        "N: 1..50\nS: word N \"LMR\"\nrequire all j in 1..S-1: S[j] != S[j+1]"
    );
}

#[test]
fn points_and_boxes_keep_their_figure() {
    let accepts = |statement: &str, input: &str| {
        Format::parse("format.txt", &guessed(statement)).unwrap().validate(input.as_bytes()).is_ok()
    };
    let constraints =
        r"$0 \le x_i, y_i \le 9$; The posts fence a quadrilateral, counter-clockwise.";
    let fence = drawn(constraints, &["x_1 y_1\nx_2 y_2\nx_3 y_3\nx_4 y_4"], "0 0\n1 0\n1 1\n0 1");
    assert!(accepts(&fence, "0 0\n9 0\n1 1\n0 9"));
    for other in ["0 0\n0 1\n1 1\n1 0", "0 0\n1 1\n1 0\n0 1", "0 0\n1 0\n2 0\n0 1"] {
        assert!(!accepts(&fence, other), "{other}");
    }

    let constraints = r"$1 \le N \le 9$; $0 \le L_i < R_i \le 99$; The shifts never overlap.";
    let shifts = drawn(constraints, &["N\nL_1 R_1\n:\nL_N R_N"], "2\n5 7\n1 5");
    assert!(accepts(&shifts, "2\n1 2\n2 9") && !accepts(&shifts, "2\n1 3\n2 9"));
}

#[test]
fn a_limit_on_the_answer_leaves_the_values_their_own() {
    let constraints = r"$1 \le N \le 9$; $1 \le A_i \le 1000$; The winning score is at most $50$.";
    assert_eq!(
        guessed(&drawn(constraints, &["N\nA_1 \\dots A_N"], "2\n1 2")),
        "N: 1..9\nA[N]: 1..1000"
    );
}

#[test]
fn numbers_for_which_something_exists_divide_as_the_sample_does() {
    for (promise, sample, expected) in [
        (
            "There is a way from post $A$ to post $B$ in hops of $C$.",
            "2 8 3",
            "\nrequire (B-A)%C == 0",
        ),
        ("There is a way from post $A$ to post $B$ in hops of $C$.", "2 9 3", ""),
        ("There is a fair split of $A$ and $B$.", "3 7 1", "\nrequire (A+B)%2 == 0"),
    ] {
        let statement = drawn(&format!(r"$1 \le A, B, C \le 9$; {promise}"), &["A B C"], sample);
        assert_eq!(guessed(&statement), format!("A: 1..9, B: 1..9, C: 1..9{expected}"));
    }
}

#[test]
fn long_lists_that_share_no_value_reach_full_size() {
    let constraints = r"$1 \le N \le 5000$; $1 \le A_i, B_i \le 10^9$; $A_i \ne B_j$";
    let format =
        guessed(&drawn(constraints, &["N\nA_1 \\dots A_N\nB_1 \\dots B_N"], "2\n1 1\n2 3"));
    assert_eq!(format, "N: 1..5000\nA[N]: 1..1e9 into all_A\nB[N]: 1..1e9 new into all_A");
}

#[test]
fn an_empty_cell_is_a_dot() {
    let constraints = r"$1 \le N \le 9$; $S_i$ has length $N$ and consists of `#` and `.`; The yard keeps at least one empty cell.";
    let format = guessed(&drawn(constraints, &["N\nS_1\n:\nS_N"], "2\n#.\n##"));
    assert!(format.ends_with(r#"require 1 <= count(S, ".")"#), "{format}");
}
