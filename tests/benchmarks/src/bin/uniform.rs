//! `uniform PROBLEM SEED`: the generator that a contestant would write for a problem of the zoo.
//!
//! Every value is uniform in its range. Counts stay at 10 or less, except that one seed in 50
//! draws them from their whole range too.

use std::fmt::Write;

use anyhow::{Context, Result, bail};
use fastrand::{i64 as between, usize as index};

const BILLION: i64 = 1_000_000_000;

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let problem = arguments.next().context("which problem?")?;
    let seed = arguments.next().context("which seed?")?.parse()?;
    fastrand::seed(seed);
    let is_large = seed % 50 == 49;
    let count =
        |low: i64, high: i64| between(low..=if is_large { high } else { high.min(low + 9) });
    let n = count(1, 200_000);
    let q = count(1, 200_000);
    let input = match problem.as_str() {
        "best-offer" => format!("{n}\n{}", lines(n, |_| row(2, 1, BILLION))),
        "best-subarray" => format!("{n}\n{}", row(n, -BILLION, BILLION)),
        "bracket-partners" => format!("{n}\n{}\n", balanced(n)),
        "cheapest-boost" => {
            let n = count(1, 100);
            let item = |_| join([between(1..=BILLION), between(0..=30)]);
            format!("{n} {}\n{}", between(1..=30), lines(n, item))
        }
        "coins" => {
            let n = count(1, 100);
            let coins = permutation(100_000).into_iter().take(n as usize);
            format!("{n} {}\n{}", between(1..=100_000), join(coins))
        }
        "count-equal" => {
            let mut values: Vec<_> = (0..n).map(|_| between(-BILLION..=BILLION)).collect();
            values.sort_unstable();
            format!("{n} {q}\n{}{}", join(values), lines(q, |_| row(1, -BILLION, BILLION)))
        }
        "diameter" => format!("{n}\n{}", lines(n - 1, |i| join([between(1..=i), i + 1]))),
        "different-pairs" => format!("{n}\n{}", lines(n, |_| row(2, 1, BILLION))),
        "divisor-count" => row(1, 1, 1000 * BILLION),
        "exact-change" => {
            let n = count(1, 50);
            format!("{n}\n{}", row(n, 1, 1_000_000 * BILLION))
        }
        "fewest-swaps" => format!("{n}\n{}", join(permutation(n))),
        "film-festival" => {
            let film = |[start, end]: [i64; 2]| join([start, end + 1]);
            format!("{n}\n{}", lines(n, |_| film(span(BILLION - 1))))
        }
        "labyrinth" => labyrinth(count(1, 1000) as usize, count(2, 1000) as usize),
        "lit-runs" => {
            let n = count(1, 100_000);
            let lamps: String = (0..n).map(|_| if fastrand::bool() { '#' } else { '.' }).collect();
            format!("{n}\n{lamps}\n")
        }
        "longest-balanced" => word(count(1, 1_000_000), '(', ')'),
        "make-equal" => {
            let tests = count(1, 100_000);
            let test = |n| format!("{n}\n{}", row(n, 1, 1_000_000));
            format!("{tests}\n{}", lines(tests, |_| test(count(1, 200_000 / tests))))
        }
        "occurrences" => lines(2, |_| word(count(1, 1_000_000), 'a', 'z')),
        "on-time" => join([BILLION * BILLION, BILLION, BILLION].map(|most| between(1..=most))),
        "pair-sums" => format!("{n} {}\n{}", between(2..=2 * BILLION), row(n, 1, BILLION)),
        "path-length" => {
            let real = || between(-10_000_000..=10_000_000) as f64 / 1000.0;
            let n = count(2, 100_000);
            format!("{n}\n{}", lines(n, |_| join([real(), real()])))
        }
        "point-updates" => {
            let query = |_| match fastrand::bool() {
                true => join([1, between(1..=n), between(1..=BILLION)]),
                false => format!("2 {}", join(span(n))),
            };
            format!("{n} {q}\n{}{}", row(n, 1, BILLION), lines(q, query))
        }
        "price" => format!("{} {}\n", between(0..=10i64.pow(15)), between(0..=999) as f64 / 100.0),
        "range-updates" => {
            let query = |_| match (fastrand::bool(), span(n)) {
                (true, [l, r]) => format!("add {l} {r} {}", row(1, -BILLION, BILLION)),
                (false, [l, r]) => format!("max {l} {r}\n"),
            };
            format!("{n} {q}\n{}", lines(q, query))
        }
        "runner-up" => {
            let value = |_| join([between(1..=1000) * if fastrand::bool() { 1 } else { -1 }]);
            lines(count(1, 100), |_| lines(count(1, 1000), value) + "0\n")
        }
        "shortest-routes" => {
            let n = count(1, 100_000);
            let m = count((n - 1).max(1), 200_000);
            let flight = |i| match i < n {
                true => join([between(1..=i), i + 1, between(1..=BILLION)]),
                false => join([between(1..=n), between(1..=n), between(1..=BILLION)]),
            };
            format!("{n} {m}\n{}", lines(m, flight))
        }
        "squares-between" => join(span(BILLION * BILLION)),
        "stick-lengths" => format!("{n}\n{}", row(n, 1, BILLION)),
        "subordinates" => format!("{}\n{}", n.max(2), join((1..n.max(2)).map(|i| between(1..=i)))),
        "two-teams" => {
            let n = count(1, 100_000);
            let mut edges: Vec<_> = (1..q).map(|_| span(n)).filter(|[u, v]| u != v).collect();
            edges.sort_unstable();
            edges.dedup();
            fastrand::shuffle(&mut edges);
            format!("{n} {}\n{}", edges.len(), edges.iter().map(join).collect::<String>())
        }
        _ => bail!("no generator for {problem}"),
    };
    print!("{input}");
    Ok(())
}

/// One line.
fn join(values: impl IntoIterator<Item: std::fmt::Display>) -> String {
    let mut line = String::new();
    for value in values {
        let _ = write!(line, "{}{value}", if line.is_empty() { "" } else { " " });
    }
    line + "\n"
}

fn row(count: i64, low: i64, high: i64) -> String {
    join((0..count).map(|_| between(low..=high)))
}

/// `line` gets its number, from 1.
fn lines(count: i64, line: impl Fn(i64) -> String) -> String {
    (1..=count).map(line).collect()
}

fn word(length: i64, first: char, last: char) -> String {
    (0..length).map(|_| fastrand::char(first..=last)).chain(['\n']).collect()
}

/// Two values from 1 to `high`, the smaller first.
fn span(high: i64) -> [i64; 2] {
    let a = between(1..=high);
    let b = between(1..=high);
    [a.min(b), a.max(b)]
}

fn permutation(count: i64) -> Vec<i64> {
    let mut values: Vec<_> = (1..=count).collect();
    fastrand::shuffle(&mut values);
    values
}

fn balanced(pairs: i64) -> String {
    let mut unopened = pairs;
    let mut open = 0;
    let bracket = |_| {
        let opens = open == 0 || unopened > 0 && fastrand::bool();
        unopened -= i64::from(opens);
        open += if opens { 1 } else { -1 };
        if opens { '(' } else { ')' }
    };
    (0..2 * pairs).map(bracket).collect()
}

fn labyrinth(rows: usize, columns: usize) -> String {
    let mut cells: Vec<_> = (0..rows * columns).map(|_| ['.', '#'][index(..2)]).collect();
    cells[..2].copy_from_slice(&['A', 'B']);
    fastrand::shuffle(&mut cells);
    let text = cells.chunks(columns).flat_map(|row| row.iter().chain(&['\n']));
    format!("{rows} {columns}\n{}", text.collect::<String>())
}
