//! Promises that tie several lists, or a list and a table, together.

use super::{check, drawn};

#[test]
fn points_differ_across_lists_and_from_the_origin() {
    let constraints = r"$1 \le N, M \le 9$; $0 \le X_i, Y_i, P_i, Q_i \le 9$; $(0,0)$, $(X_i,Y_i)$ and $(P_i,Q_i)$ are distinct.";
    let template = "N M\nX_1 Y_1\n:\nX_N Y_N\nP_1 Q_1\n:\nP_M Q_M";
    let list = |count, [x, y]: [&str; 2]| {
        format!(
            "repeat {count} distinct {{\n  {x}: 0..9, {y}: 0..9\n  require 0 != {x} || 0 != {y}\n}}"
        )
    };
    check(
        &drawn(constraints, &[template], "1 1\n1 2\n2 1"),
        &format!(
            "N: 1..9, M: 1..9\n{}\n{}\nrequire all i in 1..N: all j in 1..M: X[i] != P[j] || Y[i] != Q[j]",
            list("N", ["X", "Y"]),
            list("M", ["P", "Q"])
        ),
    );
}

#[test]
fn a_cell_of_a_table_bounds_a_query() {
    let constraints = r"$1 \le N, Q \le 9$; $1 \le F_{i,j} \le 99$; $1 \le R_i, C_i \le N$; $1 \le Y_i \le F_{R_i,C_i}$";
    let template =
        "N Q\nF_{1,1} \\dots F_{1,N}\n:\nF_{N,1} \\dots F_{N,N}\nR_1 C_1 Y_1\n:\nR_Q C_Q Y_Q";
    check(
        &drawn(constraints, &[template], "2 1\n1 2\n3 4\n2 1 3"),
        "N: 1..9, Q: 1..9\nrepeat N { F[N]: 1..99 }\nrepeat Q { R: 1..N, C: 1..N, Y: 1..F[R][C] }",
    );
}

#[test]
fn an_array_may_be_named_in_capitals_or_hold_something_once() {
    for (promise, expected) in [
        ("The sequence $A$ is non-decreasing.", "0..9 sorted"),
        (r"$a_i \le 2$ for some $1 \le i \le N$.", "0..9\nrequire any j in 1..N: a[j] <= 2"),
    ] {
        let constraints = format!(r"$1 \le N \le 9$; $0 \le a_i \le 9$; {promise}");
        check(
            &drawn(&constraints, &["N\na_1 \\dots a_N"], "2\n1 5"),
            &format!("N: 1..9\na[N]: {expected}"),
        );
    }
}

#[test]
fn a_graph_without_loops_keeps_its_repeated_edges() {
    let constraints = r"$2 \le N, M \le 9$; $1 \le u_i, v_i \le N$; The graph is connected and has no self-loops.";
    check(
        &drawn(constraints, &["N M\nu_1 v_1\n:\nu_M v_M"], "3 2\n1 2\n3 2"),
        "N: 2..9, M: 2..9\ngraph N M loopless connected",
    );
}

#[test]
fn the_edges_are_the_rows_that_a_count_bounds() {
    let constraints = r"$2 \le N, M \le 9$; $1 \le A_i, B_i \le 99$; $1 \le u_i, v_i \le N$; The graph is simple.";
    let template = "N M\nA_1 B_1\n:\nA_N B_N\nu_1 v_1\n:\nu_M v_M";
    check(
        &drawn(constraints, &[template], "3 2\n5 6\n7 8\n9 1\n1 2\n3 2"),
        "N: 2..9, M: 2..9\nrepeat N { A: 1..99, B: 1..99 }\ngraph N M simple",
    );
}

#[test]
fn two_words_share_their_letters_and_a_promise() {
    let constraints = r"$1 \le |S|, |T| \le 9$; Each character of $S$ and $T$ is one of `wxyz`.; Each of $S$ and $T$ contains at least one `z`.";
    check(
        &drawn(constraints, &["S\nT"], "xz\nzzy"),
        "S: word 1..9 \"w-z\"\nrequire 1 <= count(S, \"z\")\nT: word 1..9 \"w-z\"\nrequire 1 <= count(T, \"z\")",
    );
}

#[test]
fn the_row_bounds_the_array_in_it() {
    let constraints = r"$1 \le N \le 9$; $0 \le K_i < i$; $1 \le A_{i,j} < i$";
    let template = "N\nK_1 A_{1,1} \\dots A_{1,K_1}\n:\nK_N A_{N,1} \\dots A_{N,K_N}";
    check(
        &drawn(constraints, &[template], "3\n0\n1 1\n1 2"),
        "N: 1..9\nrepeat N as i { K: 0..i-1, A[K]: 1..i-1 }",
    );
}

#[test]
fn the_story_lists_the_queries_that_a_template_leaves_blank() {
    let story = "- `1 u v`: tie two kites together.\n- `2 v`: cut a kite loose.\n\n";
    let constraints = r"$2 \le N, Q \le 9$; $1 \le u, v \le N$";
    check(
        &(story.to_owned() + &drawn(constraints, &["N Q\nquery_1\n:\nquery_Q"], "3 2\n1 1 2\n2 1")),
        "N: 2..9, Q: 2..9\nrepeat Q {\n  choose {\n    \"1\", u: 1..N, v: 1..N\n    \"2\", v: 1..N\n  }\n}",
    );
}
