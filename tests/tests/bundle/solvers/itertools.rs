//! The commonly used methods and macros of itertools.

use itertools::{Either, EitherOrBoth, Itertools, MinMaxResult, chain, iproduct, izip};
fn main() {
    let v = vec![3, 1, 2, 3];
    println!("{:?}", v.iter().unique().collect_vec());
    println!("{:?}", v.iter().dedup_with_count().collect_vec());
    println!(
        "{:?}",
        v.iter().combinations(2).count()
            + v.iter().combinations_with_replacement(2).count()
            + v.iter().powerset().count()
    );
    println!("{:?}", v.iter().tuple_combinations::<(_, _)>().count());
    println!(
        "{:?}",
        iproduct!(0..2, 0..2, 0..2).count() + izip!(&v, &v, &v).count() + chain!(&v, &v).count()
    );
    println!("{:?}", v.iter().counts().len());
    for (k, g) in &v.iter().chunk_by(|x| **x > 1) {
        println!("{k} {}", g.format(","));
    }
    if let MinMaxResult::MinMax(a, b) = v.iter().minmax() {
        println!("{a} {b}");
    }
    println!("{:?}", (0..2).map(|_| 0..2).multi_cartesian_product().count());
    println!("{:?} {:?}", v.iter().position_max(), v.iter().all_equal());
    let (a, b): (Vec<i32>, Vec<i32>) =
        v.iter().partition_map(|&x| if x > 1 { Either::Left(x) } else { Either::Right(x) });
    println!(
        "{:?}",
        a.iter().zip_longest(&b).filter(|x| matches!(x, EitherOrBoth::Both(..))).count()
    );
    println!("{:?}", v.iter().sorted_by_key(|x| -**x).collect_tuple::<(_, _, _, _)>());
    println!("{:?}", vec![a, b].into_iter().kmerge().tuples::<(_, _)>().collect_vec());
}
