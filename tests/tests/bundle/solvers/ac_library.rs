//! The modules of ac-library-rs that `mixed.rs` leaves out.

use ac_library::*;
struct Add;
impl MapMonoid for Add {
    type M = Max<i32>;
    type F = i32;
    fn identity_map() -> i32 {
        0
    }
    fn mapping(&f: &i32, &x: &i32) -> i32 {
        f + x
    }
    fn composition(&f: &i32, &g: &i32) -> i32 {
        f + g
    }
}
fn main() {
    let a: Vec<ModInt998244353> = vec![1.into(), 2.into()];
    println!("{:?} {:?}", convolution(&a, &a), convolution_i64(&[1, 2], &[3]));
    let mut f = FenwickTree::new(4, 0i64);
    f.add(1, 3);
    println!("{}", f.sum(..3));
    let mut l: LazySegtree<Add> = vec![1, 2, 3].into();
    l.apply_range(0..2, 5);
    println!("{} {:?}", l.all_prod(), l.max_right(0, |x| x < 7));
    println!(
        "{:?} {} {} {}",
        crt(&[1, 2], &[3, 5]),
        floor_sum(4, 10, 6, 3),
        inv_mod(3, 7),
        pow_mod(2, 10, 7)
    );
    let mut g = MfGraph::<i64>::new(2);
    g.add_edge(0, 1, 4);
    println!("{} {:?}", g.flow(0, 1), g.min_cut(0));
    let mut g = MinCostFlowGraph::<i64>::new(2);
    g.add_edge(0, 1, 4, 2);
    println!("{:?}", g.flow(0, 1, 9));
    let mut s = SccGraph::new(2);
    s.add_edge(0, 1);
    println!("{:?}", s.scc());
    let sa = suffix_array("banana");
    println!("{:?} {:?}", lcp_array("banana", &sa), z_algorithm("aab"));
    let mut t = TwoSat::new(1);
    t.add_clause(0, true, 0, true);
    println!("{} {:?}", t.satisfiable(), t.answer());
    ModInt::set_modulus(11);
    println!("{}", ModInt::new(5).inv());
}
