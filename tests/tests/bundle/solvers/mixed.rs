//! What a contestant writes with the three usual crates.

use ac_library::{Dsu, Max, ModInt998244353 as Mint, Segtree};
use itertools::Itertools;
use proconio::{fastout, input, marker::Usize1};

#[fastout]
fn main() {
    input! { n: usize, m: usize, values: [i64; n], edges: [(Usize1, Usize1); m] }
    let mut dsu = Dsu::new(n);
    for (a, b) in edges {
        dsu.merge(a, b);
    }
    let tree: Segtree<Max<i64>> = values.clone().into();
    let product: Mint = values.iter().map(|&value| Mint::new(value)).product();
    println!("{} {} {}", dsu.groups().len(), tree.prod(1..n), product.pow(100) / 3);
    println!("{}", values.iter().sorted().tuple_windows().map(|(a, b)| b - a).join(" "));
    println!("{}", (0..n).permutations(2).count());
}
