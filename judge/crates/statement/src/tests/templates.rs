//! Statements that draw their input, and list its constraints.

use super::{check, drawn};

#[test]
fn chains_of_bounds_are_shared_out() {
    check(
        &drawn(
            r"$1 \le K \le N \le 2.5 \times 10^5$; $0 \le A_i < 2^{30}$; $1 \le L_i < R_i \le N$; All input values are integers.",
            &["N K\nA_1 A_2 \\ldots A_{2N}\nL_1 R_1\n\\vdots\nL_K R_K"],
            "2 1\n0 1 2 3\n1 2",
        ),
        "N: 2..25e4, K: 1..N\nA[2*N]: 0..2^30-1\nrepeat K { L: 1..N-1, R: L+1..N }",
    );
}

#[test]
fn order_and_distinctness_hold_for_arrays_and_columns() {
    let bounds = r"$1 \le N \le 50$; ";
    let cases = [
        (
            r"$1 \le X_1 < X_2 < \dots < X_N \le 99$",
            "X[N]: 1..99 distinct sorted",
            "repeat N { X: previous(X, 0)+1..99 }",
        ),
        (
            r"$|X_i| \le 99$; $X_i \ne X_j$ if $i \ne j$.",
            "X[N]: -99..99 distinct",
            "repeat N distinct { X: -99..99 }",
        ),
        (
            r"$(X_1, \dots, X_N)$ is a permutation of $(1, 2, \dots, N)$.",
            "X[N]: permutation",
            "repeat N distinct { X: 1..N }",
        ),
        (r"$X_i = -1$ or $1 \le X_i \le N$", "X[N]: -1 | 1..N", "repeat N { X: -1 | 1..N }"),
    ];
    for (claim, array, column) in cases {
        let constraints = format!("{bounds}{claim}");
        check(
            &drawn(&constraints, &["N\nX_1 \\dots X_N"], "2\n1 2"),
            &format!("N: 1..50\n{array}"),
        );
        check(&drawn(&constraints, &["N\nX_1\n:\nX_N"], "2\n1\n2"), &format!("N: 1..50\n{column}"));
    }
}

#[test]
fn a_second_template_draws_each_test() {
    check(
        &drawn(
            r"$1 \le T, N \le 1000$; $S$ is a string of length $N$ consisting of `o` and `x`.; The sum of $N$ over all test cases is at most $5000$.",
            &["T\n\\mathrm{case}_1\n\\vdots\n\\mathrm{case}_T", "N\nS"],
            "1\n2\nox",
        ),
        "T: 1..1000\nrepeat T {\n  N: 1..1000\n  S: word N \"ox\"\n}\nsum N <= 5000",
    );
}

#[test]
fn further_templates_are_kinds_of_query() {
    check(
        &drawn(
            r"$1 \le Q \le 99$; $1 \le x \le y \le 7$; There is at least one query of the second type.",
            &["Q\n\\text{query}_1\n\\vdots\n\\text{query}_Q", "1 x", "2 x y"],
            "2\n1 5\n2 3 4",
        ),
        "Q: 1..99\nrepeat Q {\n  choose {\n    kind: 1, x: 1..7\n    kind: 2, x: 1..7, y: x..7\n  }\n}\nrequire count(kind, 2) >= 1",
    );
}

#[test]
fn rows_may_be_a_grid_a_matrix_or_a_triangle() {
    check(
        &drawn(
            r"$2 \le H, W \le 9$; $C_{i,j}$ is `.`, `#` or `S`.; There is exactly one `S` among $C_{i,j}$.; $C_{1,1} = $ `.`",
            &["H W\nC_{11}C_{12}\\ldots C_{1W}\n:\nC_{H1}C_{H2}\\ldots C_{HW}"],
            "2 2\n.#\nS.",
        ),
        "H: 2..9, W: 2..9\nC: grid H W \"#.S\" one \"S\"\nrequire C[1][1] == \".\"",
    );
    check(
        &drawn(
            r"$2 \le N \le 9$; $1 \le D_{i,j} \le 5$ $(i \ne j)$; $D_{i,j} = D_{j,i}$; $D_{i,i} = 0$",
            &["N\nD_{1,1} \\ldots D_{1,N}\n:\nD_{N,1} \\ldots D_{N,N}"],
            "2\n0 3\n3 0",
        ),
        "N: 2..9\nD: matrix N N 1..5 symmetric diagonal 0",
    );
    check(
        &drawn(
            r"$2 \le N \le 9$; $1 \le D_{i,j} \le 9$",
            &["N\nD_{1,2} D_{1,3} \\ldots D_{1,N}\n\\vdots\nD_{N-1,N}"],
            "4\n5 6 7\n8 9\n3",
        ),
        "N: 2..9\nrepeat N-1 as i { D[N-i]: 1..9 }",
    );
}

#[test]
fn edges_become_a_tree_or_a_graph() {
    check(
        &drawn(
            r"$2 \le N \le 99$; $1 \le u_i < v_i \le N$; The given graph is a tree.",
            &["N\nu_1 v_1\n:\nu_{N-1} v_{N-1}"],
            "2\n1 2",
        ),
        "N: 2..99\ntree N ordered",
    );
    check(
        &drawn(
            r"$2 \le N, M \le 99$; $1 \le u_i, v_i \le N$; $u_i \ne v_i$; $(u_i, v_i) \ne (u_j, v_j)$ if $i \ne j$.; $1 \le w_i \le 9$",
            &["N M\nu_1 v_1 w_1\n:\nu_M v_M w_M"],
            "2 2\n1 2 5\n2 1 5",
        ),
        "N: 2..99, M: 2..99\ngraph N M directed simple, w: 1..9",
    );
    check(
        &drawn(r"$2 \le N \le 99$; $1 \le P_i < i$", &["N\nP_2 \\dots P_N"], "3\n1 1"),
        "N: 2..99\ntree N parents",
    );
}

#[test]
fn numbers_may_be_prime_even_or_very_long() {
    check(
        &drawn(
            r"$2 \le P \le 99$; $P$ is a prime.; $1 \le E \le 99$; $E$ is even.; $1 \le X < 10^{100}$",
            &["P E X"],
            "7 4 123",
        ),
        "P: 2..99 prime, E: 2..99 step 2, X: word 1..100 \"0-9\" first \"1-9\"",
    );
}

#[test]
fn a_cell_may_have_i_and_j_in_its_names() {
    let constraints = r"$1 \le H, W \le 9$; $1 \le P_i \le H$; $1 \le P_j \le W$";
    check(
        &drawn(constraints, &["H W\nP_i P_j"], "2 3\n1 1"),
        "H: 1..9, W: 1..9\nP_i: 1..H, P_j: 1..W",
    );
}

#[test]
fn a_chain_may_lack_the_sign_before_its_dots() {
    let constraints = r"$1 \le N \le 9$; $5 \le X_1 < X_2 \dots < X_N \le 99$";
    check(
        &drawn(constraints, &["N\nX_1 \\dots X_N"], "2\n5 7"),
        "N: 1..9\nX[N]: 5..99 distinct sorted",
    );
}
