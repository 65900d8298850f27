use std::process::ExitCode;

use itertools::Itertools;
use judge::spec::{Attempt, Fault, Spec, Tokens};
use proptest::collection::vec;
use proptest::prelude::*;
use spec_kit::random::{self, Rng};
use spec_kit::search::{Flood, verify_path};
use spec_kit::to_lines;

const RING: &str = "5 5\n1 2\n2 5\n1 3\n3 4\n4 5\n";
const ANSWER: &str = "3\n1 2 5\n";

fn main() -> ExitCode {
    let networks = (2..=16usize, vec((0..16usize, 0..15usize), 1..24));
    Spec::new()
        .reference(solve)
        .checker(check)
        .generator(
            "routes are real and shortest",
            networks.prop_map(|(computers, links)| input(computers, &links)),
        )
        .generator("100,000 computers and 200,000 links", random::fixed(largest))
        .runs(1)
        .rejects("a link that is not there", RING, ANSWER, "3\n1 3 5\n")
        .rejects("a computer that is not there", RING, ANSWER, "3\n1 9 5\n")
        .rejects("a route that ends elsewhere", RING, ANSWER, "3\n1 3 4\n")
        .rejects("a longer route", RING, ANSWER, "4\n1 3 4 5\n")
        .rejects("a truncated answer", RING, ANSWER, "3\n1 2\n")
        .rejects("a false IMPOSSIBLE", RING, ANSWER, "IMPOSSIBLE\n")
        .main()
}

/// A link is a computer and how many to skip to its other end, so that the two always differ.
fn input(computers: usize, links: &[(usize, usize)]) -> String {
    let ends = |&(from, skip): &(usize, usize)| {
        (from % computers + 1, (from + 1 + skip % (computers - 1)) % computers + 1)
    };
    let links = links.iter().map(ends).unique_by(|&(one, other)| (one.min(other), one.max(other)));
    let links = links.map(|(one, other)| format!("{one} {other}")).collect_vec();
    format!("{computers} {}\n{}", links.len(), to_lines(&links))
}

fn largest(rng: &mut Rng) -> String {
    let links = (0..200_000).map(|_| (rng.usize(..100_000), rng.usize(..100_000)));
    input(100_000, &links.collect_vec())
}

/// Each computer's neighbours. There is no computer 0.
fn parse(input: &str) -> Result<Vec<Vec<usize>>, Fault> {
    let mut tokens = Tokens::new(input);
    let mut neighbours = vec![Vec::new(); tokens.number::<usize>("n")? + 1];
    for _ in 0..tokens.number::<usize>("m")? {
        let (one, other): (usize, usize) =
            (tokens.number("a computer")?, tokens.number("a computer")?);
        neighbours[one].push(other);
        neighbours[other].push(one);
    }
    Ok(neighbours)
}

fn solve(input: &str) -> Result<String, Fault> {
    let neighbours = parse(input)?;
    let flood = Flood::new(neighbours.len(), &[1], |computer| neighbours[computer].iter().copied());
    Ok(match flood.path(neighbours.len() - 1) {
        Some(path) => format!("{}\n{}\n", path.len(), path.iter().join(" ")),
        None => "IMPOSSIBLE\n".to_owned(),
    })
}

fn check(attempt: &Attempt) -> Result<(), Fault> {
    let neighbours = parse(attempt.input)?;
    spec_kit::minimises(attempt, solve, &|output| {
        if output.trim() == "IMPOSSIBLE" {
            return Ok(None);
        }
        let mut tokens = Tokens::new(output);
        let count: usize = tokens.number("the number of computers, or IMPOSSIBLE")?;
        let path: Vec<_> = (0..count).map(|_| tokens.word("a computer")).try_collect()?;
        tokens.end()?;
        let is_link = |from: &str, to: &str| {
            let ends = from.parse::<usize>().ok().zip(to.parse().ok());
            ends.is_some_and(|(from, to)| neighbours[from].contains(&to))
        };
        verify_path(&path, ["1", &(neighbours.len() - 1).to_string()], is_link)?;
        Ok(Some(count as u64))
    })
}
