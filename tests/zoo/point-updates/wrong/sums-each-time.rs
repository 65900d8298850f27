// Quadratic on many long ranges.
use std::io::{self, Read};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, q) = (next(), next());
    let mut a: Vec<usize> = (0..n).map(|_| next()).collect();
    let mut out = String::new();
    for _ in 0..q {
        match (next(), next(), next()) {
            (1, k, x) => a[k - 1] = x,
            (_, l, r) => out += &format!("{}\n", a[l - 1..r].iter().sum::<usize>()),
        }
    }
    print!("{}", out);
}
