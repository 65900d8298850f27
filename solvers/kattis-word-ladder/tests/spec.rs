use std::process::ExitCode;

use itertools::{Itertools, iproduct};
use judge::spec::{Fault, Spec, Tokens};
use proptest::collection::vec;
use proptest::prelude::*;
use spec_kit::search::Search;
use spec_kit::{spell, to_lines};

fn main() -> ExitCode {
    let lists = (1..=4usize, vec(0..81usize, 2..=14));
    Spec::new()
        .reference(solve)
        .generator("agrees with trying every word", lists.prop_map(input))
        .runs(128)
        .main()
}

/// Few letters make ladders likely. The last two words see to it that there is a start and a goal.
fn input((length, numbers): (usize, Vec<usize>)) -> String {
    let words =
        numbers.into_iter().chain([0, 1]).map(|number| spell(number, length, &['B', 'M', 'Z']));
    let words = words.unique().collect_vec();
    format!("{}\n{}", words.len(), to_lines(&words))
}

fn steps(words: &[&str]) -> Option<usize> {
    let is_step = |one: &str, other: &str| {
        one.bytes().zip(other.bytes()).filter(|(a, b)| a != b).count() == 1
    };
    let neighbours = |from: usize| words.iter().positions(move |word| is_step(words[from], word));
    Search::new(words.len(), &[0], neighbours).distance(1)
}

/// A word that helps is one letter from a listed one, so those are all that need trying.
fn solve(input: &str) -> Result<String, Fault> {
    let words = Tokens::new(input).skip(1).collect_vec();
    let candidates = iproduct!(&words, 0..words[0].len(), 'A'..='Z')
        .map(|(word, at, letter)| format!("{}{letter}{}", &word[..at], &word[at + 1..]));
    let ladders = candidates
        .unique()
        .filter_map(|added| Some((steps(&[&words[..], &[&added]].concat())?, added)));
    // "0" sorts before every word, so it wins a tie.
    let present = steps(&words).map(|steps| (steps, "0".to_owned()));
    Ok(ladders
        .chain(present)
        .min()
        .map_or("0\n-1\n".to_owned(), |(steps, word)| format!("{word}\n{steps}\n")))
}
