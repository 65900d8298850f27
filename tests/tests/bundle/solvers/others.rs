//! Four smaller crates, and the rest of proconio.

use fixedbitset::FixedBitSet;
use num_integer::{Integer, Roots, gcd};
use proconio::{derive_readable, input, marker::*, read_value, source::once::OnceSource};
use rustc_hash::{FxHashMap, FxHashSet};
use superslice::*;
#[derive_readable]
#[derive(Debug)]
struct Edge {
    pub from: Usize1,
    w: u8,
}
#[derive_readable]
#[derive(Debug)]
struct W(Chars);
#[proconio::fastout]
fn main() {
    let mut b = FixedBitSet::with_capacity(100);
    b.insert(3);
    let c = b.clone();
    b |= &c;
    println!("{} {:?}", b.count_ones(..), b.ones().collect::<Vec<_>>());
    println!("{} {} {}", gcd(12u64, 18), 4i32.lcm(&6), Roots::sqrt(&17u32));
    let mut m = FxHashMap::default();
    m.insert(1, 2);
    let s: FxHashSet<u8> = [1, 2].iter().copied().collect();
    println!("{:?} {}", m, s.len());
    let mut v = [1, 2, 2, 3];
    println!("{}", v.lower_bound(&2));
    v.next_permutation();
    println!("{:?}", v);
    let mut src = OnceSource::from("1 2 ab 5 cd");
    input! {from &mut src, e: Edge, w: W};
    println!("{:?} {:?} {:?}", e, w, read_value!(from &mut src, (Isize1, Bytes)));
}
