use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::process::ExitCode;

use itertools::Itertools;
use judge::spec::{Fault, Spec, Tokens, lines, require};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use spec_kit::to_lines;

/// Items by name, each with its colour if it has one.
type Choice<'a> = Vec<(&'a str, Option<&'a str>)>;

const MOST_OPTIONS: usize = 20;
const MULTIPLICITIES: &[&str] = &["", "", "", "", "", "", "2|", "0:1|", "1:3|"];

fn main() -> ExitCode {
    let problems =
        (vec(select(MULTIPLICITIES), 1..=5), vec((0..5usize, 0..32usize, 0..216usize), 0..=12));
    Spec::new()
        .reference(solve)
        .generator("agrees with trying every subset", problems.prop_map(input))
        .runs(128)
        .planted("counts the partitions of a set", (1..=10usize).prop_map(partitions))
        .runs(8)
        .main()
}

/// An option is two primary items, which may be one or none, and a way to use each of x, y and z.
fn input((times, options): (Vec<&str>, Vec<(usize, usize, usize)>)) -> String {
    let primary = times.len();
    let option = |(first, second, uses): (usize, usize, usize)| {
        let items = match second {
            0..=14 => vec![first % primary],
            15..=29 => vec![first % primary, second % primary],
            _ => Vec::new(),
        };
        let secondary = [("x", uses % 6), ("y", uses / 6 % 6), ("z", uses / 36)];
        let secondary = secondary.into_iter().filter(|&(_, kind)| kind >= 3);
        let secondary =
            secondary.map(|(item, kind)| format!("{item}{}", ["", ":red", ":blue"][kind - 3]));
        items.into_iter().unique().map(|item| format!("p{item}")).chain(secondary).join(" ")
    };
    let items = (0..primary).map(|item| format!("{}p{item}", times[item])).join(" ");
    let options = options.into_iter().map(option).filter(|option| !option.is_empty());
    format!("{items} | x y z\n{}", to_lines(options))
}

/// Every non-empty subset as an option. The count is a Bell number, from Bell's triangle.
fn partitions(size: usize) -> (String, String) {
    let subsets = (0..size).powerset().skip(1).map(|subset| subset.iter().join(" "));
    let mut row = vec![1u64];
    for _ in 0..size {
        let mut next = vec![row[row.len() - 1]];
        row.iter().for_each(|above| next.push(next[next.len() - 1] + above));
        row = next;
    }
    (to_lines([(0..size).join(" ")].into_iter().chain(subsets)), to_lines([row[0]]))
}

fn solve(input: &str) -> Result<String, Fault> {
    let mut lines = lines(input).filter(|line| !line.starts_with('|'));
    let header = Tokens::new(lines.next().unwrap_or_default());
    let primary: HashMap<_, _> = header.take_while(|&item| item != "|").map(parse_item).collect();
    let options = lines.map(parse_option);
    let options = options
        .filter(|option| option.iter().any(|(item, _)| primary.contains_key(item)))
        .collect_vec();
    require!(
        options.len() <= MOST_OPTIONS,
        "it tries the subsets of at most {MOST_OPTIONS} options"
    );
    let is_cover = |subset: &Vec<&Choice>| {
        let used = subset.iter().copied().flatten();
        let uses = |item| used.clone().filter(|(name, _)| name == item).count();
        primary.iter().all(|(item, times)| times.contains(&uses(item)))
            && used
                .clone()
                .filter(|(name, _)| !primary.contains_key(name))
                .array_combinations()
                .all(|[one, other]| one.0 != other.0 || one.1.is_some() && one.1 == other.1)
    };
    Ok(to_lines([options.iter().powerset().filter(is_cover).count()]))
}

fn parse_item(word: &str) -> (&str, RangeInclusive<usize>) {
    let (times, name) = word.split_once('|').unwrap_or(("1", word));
    let (fewest, most) = times.split_once(':').unwrap_or((times, times));
    (name, fewest.parse().unwrap()..=most.parse().unwrap())
}

fn parse_option(line: &str) -> Choice<'_> {
    let parts = Tokens::new(line).map(|word| {
        word.split_once(':').map_or((word, None), |(item, colour)| (item, Some(colour)))
    });
    parts.collect()
}
