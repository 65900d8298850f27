// The sum is an i32, which wraps silently in a release build.
use std::io::{self, Read};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut a: Vec<i32> = text.split_whitespace().skip(1).map(|x| x.parse().unwrap()).collect();
    a.sort();
    let median = a[a.len() / 2];
    let mut cost = 0;
    for x in a {
        cost += (x - median).abs();
    }
    println!("{}", cost);
}
