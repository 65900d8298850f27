//! `crates PUZZLE` solves the benchmark's inputs with the crates `pathfinding` and `dlx-rs`.
//! Searches print only the length that the solver of that name would.

use std::collections::HashMap;
use std::io;

use anyhow::{Context, Result, bail};
use pathfinding::prelude::bfs;

fn main() -> Result<()> {
    let input = io::read_to_string(io::stdin())?;
    match std::env::args().nth(1).as_deref() {
        Some("maze") => maze(&input),
        Some("cses-message-route") => message_route(&input),
        Some("word-chain") => word_chain(&input),
        Some("exact-cover") => exact_cover(&input),
        _ => bail!("usage: crates maze | cses-message-route | word-chain | exact-cover"),
    }
}

fn maze(input: &str) -> Result<()> {
    let (rows, queries) = input.split_once("*\n").context("no *")?;
    let rows: Vec<&[u8]> = rows.lines().map(str::as_bytes).collect();
    let is_open = |&(row, column): &(usize, usize)| {
        rows.get(row).and_then(|row| row.get(column)) == Some(&b'.')
    };
    for query in queries.lines() {
        let ends: Vec<usize> =
            query.split(' ').skip(1).map(str::parse).collect::<Result<_, _>>()?;
        let steps = |&(row, column): &(usize, usize)| {
            let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
            [(up, column), (row + 1, column), (row, left), (row, column + 1)]
                .into_iter()
                .filter(is_open)
        };
        print_steps(bfs(&(ends[0], ends[1]), steps, |&cell| cell == (ends[2], ends[3])));
    }
    Ok(())
}

fn message_route(input: &str) -> Result<()> {
    let numbers: Vec<u32> =
        input.split_ascii_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let mut neighbours = vec![Vec::new(); numbers[0] as usize + 1];
    for edge in numbers[2..].chunks(2) {
        neighbours[edge[0] as usize].push(edge[1]);
        neighbours[edge[1] as usize].push(edge[0]);
    }
    let steps = |&vertex: &u32| neighbours[vertex as usize].iter().copied();
    match bfs(&1, steps, |&vertex| vertex == numbers[0]) {
        Some(route) => println!("{}", route.len()),
        None => println!("IMPOSSIBLE"),
    }
    Ok(())
}

fn word_chain(input: &str) -> Result<()> {
    let (words, queries) = input.split_once("*\n").context("no *")?;
    let numbers: HashMap<&str, usize> = words.lines().zip(0..).collect();
    let mut groups: HashMap<(&str, &str), Vec<usize>> = HashMap::new();
    let mut neighbours = vec![Vec::new(); numbers.len()];
    for (number, word) in words.lines().enumerate() {
        for place in 0..word.len() {
            let group = groups.entry((&word[..place], &word[place + 1..])).or_default();
            group.iter().for_each(|&other| neighbours[other].push(number));
            neighbours[number].extend(group.iter().copied());
            group.push(number);
        }
    }
    for query in queries.lines() {
        let ends: Vec<usize> = query.split(' ').skip(1).map(|word| numbers[word]).collect();
        let steps = |&word: &usize| neighbours[word].iter().copied();
        print_steps(bfs(&ends[0], steps, |&word| word == ends[1]));
    }
    Ok(())
}

fn exact_cover(input: &str) -> Result<()> {
    let mut lines = input.lines().filter(|line| !line.starts_with('|'));
    let items = lines.next().context("no items")?.split_whitespace();
    let primary = items.clone().take_while(|&item| item != "|").count();
    let numbers: HashMap<&str, usize> = items.filter(|&item| item != "|").zip(1..).collect();
    let mut solver = dlx_rs::Solver::new_optional(primary, numbers.len() - primary);
    for (option, line) in lines.enumerate() {
        let items: Vec<usize> = line.split_whitespace().map(|item| numbers[item]).collect();
        solver.add_option(option, &items);
    }
    println!("{}", solver.count());
    Ok(())
}

fn print_steps<T>(path: Option<Vec<T>>) {
    println!("{}", path.map_or(-1, |path| path.len() as isize - 1));
}
