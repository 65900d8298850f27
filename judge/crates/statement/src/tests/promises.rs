//! Promises in a list of constraints that are read in full.

use super::{check, drawn};

#[test]
fn a_word_may_have_a_shape() {
    for (promise, sample, expected) in [
        ("$S$ ends with `ed`.", "fled", "require S[S-1] == \"e\"\nrequire S[S] == \"d\""),
        ("$S$ does not start with `x`.", "ox", "require S[1] != \"x\""),
        (
            "The first two characters of $S$ are `no`.",
            "note",
            "require S[1] == \"n\"\nrequire S[2] == \"o\"",
        ),
        (
            "The 2-nd and last letters are `o` and `e`, respectively.",
            "note",
            "require S[2] == \"o\"\nrequire S[S] == \"e\"",
        ),
        (
            "The other characters are `a`, `b` or `c`.",
            "zab",
            "require all j in 1..S-1: S[j+1] == \"abc\"",
        ),
        ("All letters of $S$ are different.", "note", "require kinds(S) == S"),
        ("Adjacent letters of $S$ differ.", "aba", "require all j in 1..S-1: S[j] != S[j+1]"),
        (
            "$S$ does not contain `oo` as a substring.",
            "ox",
            "require all j in 1..S-1: S[j] != \"o\" || S[j+1] != \"o\"",
        ),
        ("$S$ has at most one `q`.", "qa", "require count(S, \"q\") <= 1"),
        (
            "All letters of $S$ except one are equal.",
            "aab",
            "require kinds(S) == 2\nrequire count(S, S[1]) == 1 || count(S, S[1]) == S-1",
        ),
    ] {
        let constraints =
            format!(r"$2 \le |S| \le 9$; $S$ consists of lowercase letters.; {promise}");
        check(&drawn(&constraints, &["S"], sample), &format!("S: word 2..9 \"a-z\"\n{expected}"));
    }
}

#[test]
fn the_letters_of_a_word_may_be_counted() {
    for (promise, sample, expected) in [
        ("$S$ is an anagram of `stop`.", "post", "S: word 4 \"opst\"\nrequire kinds(S) == 4"),
        ("$S$ has $3$ digits, none of which is `7`.", "012", "S: word 3 \"0-689\""),
        (
            "$|S| = 3$; $S$ consists of two `u`s and one `v`.",
            "uvu",
            "S: word 3 \"uv\"\nrequire count(S, \"u\") == 2\nrequire count(S, \"v\") == 1",
        ),
    ] {
        check(&drawn(promise, &["S"], sample), expected);
    }
}

#[test]
fn a_count_of_letters_is_of_each_row_or_of_the_grid() {
    let board = |promise| {
        let constraints =
            format!("$S_i$ is a string of length $2$ consisting of `o` and `x`.; {promise}");
        drawn(&constraints, &["S_1\nS_2\nS_3\nS_4\nS_5"], "ox\nox\nxo\nox\nox")
    };
    check(
        &board("$S_i$ has exactly one `o`."),
        "repeat 5 {\n  S: word 2 \"ox\"\n  require count(S, \"o\") == 1\n}",
    );
    check(
        &board("At least one of $S_{i,j}$ is `o`."),
        "S: grid 5 2 \"ox\"\nrequire 1 <= count(S, \"o\")",
    );
}

#[test]
fn a_cell_may_be_picked_by_other_values() {
    check(
        &drawn(
            r"$1 \le R, C \le N \le 9$; $G_{i,j} =$ `.` or $G_{i,j} =$ `#`; $G_{R,C}$ is not `#`.",
            &["N\nG_{1,1} \\dots G_{1,N}\n:\nG_{N,1} \\dots G_{N,N}\nR C"],
            "2\n.#\n##\n1 1",
        ),
        "N: 1..9\nG: grid N N \"#.\"\nR: 1..N, C: 1..N\nrequire G[R][C] != \"#\"",
    );
}

#[test]
fn words_may_differ() {
    check(
        &drawn(
            r"$1 \le |S|, |T| \le 9$; $S$ consists of digits, and so does $T$.; $S \ne T$",
            &["S\nT"],
            "01\n00",
        ),
        "S: word 1..9 \"0-9\"\nT: word 1..9 \"0-9\"\nrequire S != T || (any j in 1..S: S[j] != T[j])",
    );
    check(
        &drawn("$P$ and $Q$ are a permutation of `L`, `R`.", &["P Q"], "R L"),
        "P: \"L\" | \"R\", Q: \"L\" | \"R\"\nrequire (P != \"L\" || Q != \"L\") && (P != \"R\" || Q != \"R\")",
    );
}

#[test]
fn an_array_may_keep_further_promises() {
    for (promise, expected) in [
        ("$A_i$ is between $1$ and $N$, or $0$.", "A[N]: 0 | 1..N"),
        ("$A_v$ is either $-1$ or an integer from $1$ to $7$.", "A[N]: -1 | 1..7"),
        (r"$1 \le A_i \le 7$; $p \ne p' \Rightarrow A_p \ne A_{p'}$", "A[N]: 1..7 distinct"),
        (
            r"$1 \le A_i \le 7$; There is exactly one $i$ with $A_i = N$.",
            "A[N]: 1..7\nrequire count(A, N) == 1",
        ),
        (
            r"$1 \le A_i \le 7$; $(A_1, \dots, A_N) \ne (1, \dots, N)$",
            "A[N]: 1..7\nrequire any j in 1..N: A[j] != j",
        ),
        (
            r"$1 \le A_i \le 7$; $A_1, \dots, A_N$ are not all the same.",
            "A[N]: 1..7\nrequire 2 <= kinds(A)",
        ),
        (
            r"$1 \le A_i \le 7$; $A_i$ is not a multiple of $3$.",
            "A[N]: 1..7\nrequire all j in 1..N: A[j]%3 != 0",
        ),
        (
            r"$1 \le A_i \le 7$; $A_i + i \equiv 1 \pmod 2$",
            "A[N]: 1..7\nrequire all j in 1..N: (A[j]+j)%2 == 1",
        ),
        (
            r"$0 \le A_i \le 7$; $A_i \ne A_j$ if $i \ne j$ and $A_i \ne 0$.",
            "A[N]: 0..7\nrequire all i in 1..N: all j in 1..N: i == j || A[i] == 0 || A[i] != A[j]",
        ),
    ] {
        let statement =
            drawn(&format!(r"$2 \le N \le 5$; {promise}"), &["N\nA_1 \\dots A_N"], "2\n2 1");
        check(&statement, &format!("N: 2..5\n{expected}"));
    }
}

#[test]
fn values_may_differ_across_rows_and_columns() {
    let bounds = r"$1 \le N \le 50$; $1 \le A_i, B_i, C_i \le 999$";
    let rows = "{ A: 1..999, B: 1..999, C: 1..999 }";
    for (promise, expected) in [
        (r"$(A_i, C_i) \ne (A_j, C_j)$ if $i \ne j$.", format!("repeat N distinct(A, C) {rows}")),
        (
            r"$A_1, \dots, A_N, B_1, \dots, B_N$ are all different.",
            "repeat N { A: 1..999 new into all_A_B, B: 1..999 new into all_A_B, C: 1..999 }"
                .to_owned(),
        ),
        (
            r"$A_i \notin \{B_1, \dots, B_N\}$",
            format!("repeat N {rows}\nrequire all i in 1..N: all j in 1..N: A[i] != B[j]"),
        ),
    ] {
        let statement = drawn(
            &format!("{bounds}; {promise}"),
            &["N\nA_1 B_1 C_1\n:\nA_N B_N C_N"],
            "2\n1 2 3\n4 5 3",
        );
        check(&statement, &format!("N: 1..50\n{expected}"));
    }
    for (promise, expected) in [
        (r"$M_{i,j} \ne M_{k,l}$ if $(i, j) \ne (k, l)$.", "1..99 new into all_M"),
        (r"$M_{i,j} \ne M_{i,k}$ if $j \ne k$.", "1..99 distinct"),
    ] {
        let constraints = format!(r"$1 \le N \le 9$; $1 \le M_{{i,j}} \le 99$; {promise}");
        let statement = drawn(
            &constraints,
            &["N\nM_{1,1} \\dots M_{1,N}\n:\nM_{N,1} \\dots M_{N,N}"],
            "2\n1 2\n3 4",
        );
        check(&statement, &format!("N: 1..9\nrepeat N {{ M[N]: {expected} }}"));
    }
    check(
        &drawn(r"$1 \le D_i \le 6$; $D_i \ne D_j$ $(i \ne j)$", &["D_1 D_2 D_3"], "1 2 3"),
        "D1: 1..6, D2: 1..6, D3: 1..6\nrequire D1 != D2 && D1 != D3 && D2 != D3",
    );
}

#[test]
fn edges_are_plain_rows_where_a_graph_would_leave_something_out() {
    for (promise, expected) in [
        (r"$u_i \ne v_i$; $\{u_i, v_i\} \ne \{u_j, v_j\}$ if $i \ne j$.", "graph N M simple"),
        (
            r"$u_i < v_i$; There is a path from vertex $1$ to vertex $N$.",
            "graph N M reaches N ordered",
        ),
        (
            r"$u_i + 1 < v_i$; $(u_i, v_i) \ne (u_j, v_j)$ if $i \ne j$.",
            "repeat M distinct { u: 1..N, v: u+2..N }",
        ),
    ] {
        let constraints = format!(r"$1 \le N, M \le 9$; $1 \le u_i, v_i \le N$; {promise}");
        let statement = drawn(&constraints, &["N M\nu_1 v_1\n:\nu_M v_M"], "3 1\n1 3");
        check(&statement, &format!("N: 1..9, M: 1..9\n{expected}"));
    }
}

#[test]
fn each_kind_of_query_has_its_own_bounds() {
    check(
        &drawn(
            r"$1 \le Q \le 9$; In queries of the first and third kinds, $1 \le x \le 5$.; $0 \le x \le 99$ for each type 2 query.",
            &["Q\n\\text{query}_1\n:\n\\text{query}_Q", "1 x", "2 x", "3 x"],
            "2\n1 5\n2 3",
        ),
        "Q: 1..9\nrepeat Q {\n  choose {\n    \"1\", x: 1..5\n    \"2\", x: 0..99\n    \"3\", x: 1..5\n  }\n}",
    );
}

#[test]
fn a_bound_may_be_for_all_values_and_a_real_number_has_its_decimals() {
    check(
        &drawn("All input values are integers between $-5$ and $5$.", &["A B"], "1 2"),
        "A: -5..5, B: -5..5",
    );
    check(
        &drawn(r"$0 \le X \le 9$; $X$ is given to the second decimal place.", &["X"], "1.50"),
        "X: 0..9 decimals 2",
    );
}

#[test]
fn numbers_may_divide_one_another() {
    check(
        &drawn(
            r"$1 \le A, B, C \le 99$; $A$ and $B$ are coprime.; $B$ divides $C$.",
            &["A B C"],
            "3 5 10",
        ),
        "A: 1..99, B: 1..99, C: 1..99\nrequire gcd(A, B) == 1\nrequire C%B == 0",
    );
}

#[test]
fn whole_arrays_may_differ_and_one_cell_may_be_fixed() {
    let bounds = r"$1 \le N \le 9$; $0 \le A_i, B_i \le 1$";
    check(
        &drawn(
            &format!(r"{bounds}; $A \ne B$"),
            &["N\nA_1 \\dots A_N\nB_1 \\dots B_N"],
            "2\n0 1\n0 0",
        ),
        "N: 1..9\nA[N]: 0..1\nB[N]: 0..1\nrequire any j in 1..N: A[j] != B[j]",
    );
    check(
        &drawn(
            r"$1 \le N \le 9$; $0 \le M_{i,j} \le 9$; $M_{1,N} = 0$",
            &["N\nM_{1,1} \\dots M_{1,N}\n:\nM_{N,1} \\dots M_{N,N}"],
            "2\n1 0\n3 4",
        ),
        "N: 1..9\nrepeat N as i {\n  M[N]: 0..9\n  require i != 1 || M[N] == 0\n}",
    );
}

#[test]
fn the_lengths_of_words_may_add_up_within_a_formula() {
    check(
        &drawn(
            r"$1 \le N \le 9$; $1 \le |S_i| \le 9$; $S_i$ consists of digits.; $N + \sum |S_i| \le 20$",
            &["N\nS_1\n:\nS_N"],
            "1\n07",
        ),
        "N: 1..9\nrepeat N { S: word 1..9 \"0-9\" }\nrequire N+sum(S) <= 20",
    );
}

#[test]
fn a_promise_may_name_several_sequences_or_a_graph() {
    let rows = ["N\nA_1 \\dots A_N\nB_1 \\dots B_N"];
    let constraints = r"$1 \le N \le 9$; $0 \le A_i, B_i \le 9$; The sequences $A$ and $B$ are non-decreasing.; All numerical values are integers.";
    check(
        &drawn(constraints, &rows, "2\n1 2\n3 3"),
        "N: 1..9\nA[N]: 0..9 sorted\nB[N]: 0..9 sorted",
    );
    let constraints = r"$1 \le N, M \le 9$; $1 \le u_i, v_i \le N$; $G$ is connected.";
    let statement = drawn(constraints, &["N M\nu_1 v_1\n:\nu_M v_M"], "2 1\n1 2");
    check(&statement, "N: 1..9, M: 1..9\ngraph N M connected");
}
