//! # Exact cover
//!
//! Reads a problem in Knuth's DLX format and hands it to Algorithm X. Prints the number of
//! solutions, or with `--first` or `--all` the solutions themselves, as option numbers from 1.
//!
//! Exponential at worst.

use std::env;

use algo::exact_cover::ExactCover;
use algo::io::{self, Error, Input, Output};
use algo::names::Names;

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let mut print = |options: &[usize]| output.line(options.iter().map(|option| option + 1));
    match &arguments[..] {
        [] => writeln!(output, "{}", read_problem(input)?.count()),
        [flag] if flag == "--all" => read_problem(input)?.try_for_each(print),
        [flag] if flag == "--first" => read_problem(input)?.first().map_or(Ok(()), |it| print(&it)),
        _ => Err(Error::new("usage: exact-cover [--first | --all] < PROBLEM")),
    }
}

fn read_problem(input: &mut Input) -> io::Result<ExactCover> {
    let (items, primary) = read_items(input)?;
    let mut problem = ExactCover::new(primary, items.len() - primary);
    let mut colours = Names::new();
    let mut option = Vec::new();
    let mut is_used = vec![false; items.len()];
    while input.has_more() {
        let line = input.line("an option")?;
        if line.starts_with('|') {
            continue;
        }
        for word in line.split_ascii_whitespace() {
            let refuse = |what| input.error(format!("{}, found {:?}", what, word));
            let (name, colour) = match word.bytes().position(|byte| byte == b':') {
                Some(colon) => (&word[..colon], Some(&word[colon + 1..])),
                None => (word, None),
            };
            let item = items.find(name).ok_or_else(|| refuse("a listed item"))? as usize;
            if std::mem::replace(&mut is_used[item], true) {
                return Err(refuse("each item at most once in an option"));
            } else if colour.is_some() && item < primary {
                return Err(refuse("no colour on a primary item"));
            } else if colour == Some("") {
                return Err(refuse("a colour after the colon"));
            }
            option.push((item, colour.map(|colour| colours.add(colour))));
        }
        option.iter().for_each(|&(item, _)| is_used[item] = false);
        problem.add_coloured_option(option.drain(..));
    }
    input.end().map(|()| problem)
}

/// The items, and how many of them are primary.
fn read_items(input: &mut Input) -> io::Result<(Names, usize)> {
    let mut line = String::from("|");
    while line.starts_with('|') {
        line = input.line("the list of items")?;
    }
    let (mut items, mut primary) = (Names::new(), None);
    for name in line.split_ascii_whitespace() {
        let count = items.len();
        if name == "|" && primary.is_none() {
            primary = Some(count);
        } else if name.contains(['|', ':']) {
            return Err(input.error(format!("an item without | or :, found {:?}", name)));
        } else if (items.add(name) as usize) < count {
            return Err(input.error(format!("each item listed once, found {:?} again", name)));
        }
    }
    let primary = primary.unwrap_or(items.len());
    Ok((items, primary))
}
