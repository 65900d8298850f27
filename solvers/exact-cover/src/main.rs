//! # Exact cover
//!
//! Reads a problem in Knuth's DLX format and hands it to Algorithm X. Prints the number of
//! solutions, or with `--first` or `--all` the solutions themselves, as option numbers from 1.
//!
//! Exponential at worst.

use std::collections::HashMap;
use std::env;

use algo::all_covers;
use algo::exact_cover::ExactCover;
use algo::io::{self, Error, Input, Output};

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let mut print = |options: &[usize]| output.line(options.iter().map(|option| option + 1));
    match &arguments[..] {
        [] => match all_covers::count(&read_problem(input)?) {
            u128::MAX => Err(input.error("a problem with fewer than 2^128 - 1 solutions")),
            count => writeln!(output, "{}", count),
        },
        [flag] if flag == "--all" => all_covers::try_for_each(&read_problem(input)?, print),
        [flag] if flag == "--first" => first(&read_problem(input)?).map_or(Ok(()), |it| print(&it)),
        _ => Err(Error::new("usage: exact-cover [--first | --all] < PROBLEM")),
    }
}

/// Restarts find most solutions sooner, but the full search is quicker to show that there is none.
fn first(problem: &ExactCover) -> Option<Vec<usize>> {
    let exhaust = |_| all_covers::try_for_each(problem, |it| Err(it.to_vec())).err();
    problem.first_within(50_000_000).unwrap_or_else(exhaust)
}

fn read_problem(input: &mut Input) -> io::Result<ExactCover> {
    let mut line = String::from("|");
    while line.starts_with('|') {
        line = input.line("the list of items")?;
    }
    let (items, primary) = number_items(&line).map_err(|what| input.error(what))?;
    let mut problem = ExactCover::new(primary, items.len() - primary);
    let mut colours = HashMap::new();
    let mut option = Vec::new();
    let mut is_used = vec![false; items.len()];
    while input.has_more() {
        let line = input.line("an option")?;
        if line.starts_with('|') {
            continue;
        }
        for word in line.split_ascii_whitespace() {
            let refuse = |what| input.error(format!("{}, found {:?}", what, word));
            let colon = word.bytes().position(|byte| byte == b':');
            let name = &word[..colon.unwrap_or(word.len())];
            let colour = colon.map(|colon| &word[colon + 1..]);
            let item = *items.get(name).ok_or_else(|| refuse("a listed item"))?;
            if std::mem::replace(&mut is_used[item], true) {
                return Err(refuse("each item at most once in an option"));
            } else if colour.is_some() && item < primary {
                return Err(refuse("no colour on a primary item"));
            } else if colour == Some("") {
                return Err(refuse("a colour after the colon"));
            }
            let next = colours.len() as u32;
            let number = |colour: &str| *colours.entry(colour.to_owned()).or_insert(next);
            option.push((item, colour.map(number)));
        }
        option.iter().for_each(|&(item, _)| is_used[item] = false);
        problem.add_coloured_option(option.drain(..));
    }
    input.end().map(|()| problem)
}

/// The items, and how many of them are primary.
fn number_items(line: &str) -> Result<(HashMap<&str, usize>, usize), String> {
    let (mut items, mut primary) = (HashMap::new(), None);
    for name in line.split_ascii_whitespace() {
        let count = items.len();
        if name == "|" && primary.is_none() {
            primary = Some(count);
        } else if name.contains(['|', ':']) || items.insert(name, count).is_some() {
            return Err(format!("a new item without | or :, found {:?}", name));
        }
    }
    let primary = primary.unwrap_or(items.len());
    Ok((items, primary))
}
