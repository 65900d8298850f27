//! # Word chain
//!
//! Words are vertices, and words that differ in one letter are neighbours. Breadth-first search
//! and A* both find a shortest chain; A* heads for the goal, since each differing letter needs a
//! step. Depth-first search finds some chain.
//!
//! A query costs O(the words and links that it meets). Where there are many `bfs` queries, 256
//! searches share each pass over the links.

use std::borrow::Cow;

use algo::io::{self, Input, Output};
use algo::names::Names;
use algo::queries;
use algo::words::WordGraph;

const MAX_WORDS: usize = 2_000_000;
const MAX_LETTERS: usize = 64;
/// The `bfs` queries among so many are searched together.
const BATCH: usize = 4096;
const VERBS: [&str; 5] = ["bfs", "astar", "dfs", "count", "list"];

enum Query {
    Bfs(u32, u32),
    Astar(u32, u32),
    Dfs(u32, u32),
    Count(u32, u32),
    List(u32, u32),
}

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let words = read_words(input)?;
    let queries = queries::read(input, &VERBS, |verb, line| read_query(verb, line, &words))?;
    let graph = WordGraph::new(&words);
    let mut searcher = graph.searcher();
    for batch in queries.chunks(BATCH) {
        let ends = batch.iter().filter_map(|query| match *query {
            Query::Bfs(from, to) => Some((from, to)),
            _ => None,
        });
        let mut shortest = searcher.shortest_chains(&ends.collect::<Vec<_>>()).into_iter();
        for query in batch {
            match *query {
                Query::Bfs(..) => write_chain(output, &words, shortest.next().flatten())?,
                Query::Astar(from, to) => {
                    write_chain(output, &words, graph.astar_chain(&words, from, to))?
                }
                Query::Dfs(from, to) => write_chain(output, &words, graph.dfs_chain(from, to))?,
                Query::Count(from, steps) => {
                    writeln!(output, "{}", searcher.distances(from, steps).len() - 1)?
                }
                Query::List(from, steps) => {
                    let found = searcher.distances(from, steps);
                    let mut others: Vec<&str> = found[1..].iter().map(|it| &words[it.0]).collect();
                    others.sort_unstable();
                    output.line(others)?
                }
            }
        }
    }
    Ok(())
}

/// No chain has -1 steps.
fn write_chain(output: &mut Output, words: &Names, chain: Option<Vec<u32>>) -> io::Result<()> {
    let chain = chain.unwrap_or_default();
    write!(output, "{}", chain.len() as i64 - 1)?;
    for word in chain {
        output.bytes(b" ")?;
        output.bytes(words[word].as_bytes())?;
    }
    output.bytes(b"\n")
}

fn read_words(input: &mut Input) -> io::Result<Names> {
    let mut words = Names::new();
    while input.line_with("words of up to 64 letters, or a line holding *", |line| {
        // Most lines are one plain word.
        if line.len() <= MAX_LETTERS && is_lower_case(line) {
            words.add(line);
            return Some(true);
        }
        for word in line.split_ascii_whitespace().filter(|_| line != "*") {
            let fits = word.len() <= MAX_LETTERS || word.chars().count() <= MAX_LETTERS;
            fits.then(|| words.add(&lower_case(word)))?;
        }
        Some(line != "*")
    })? {
        if words.len() > MAX_WORDS {
            return Err(input.error(format!("at most {} words", MAX_WORDS)));
        }
    }
    Ok(words)
}

fn read_query(verb: &str, line: &mut Input, words: &Names) -> io::Result<Query> {
    let word =
        |line: &mut Input| line.word_with("a listed word", |word| words.find(&lower_case(word)));
    let steps = |line: &mut Input| {
        let steps: u64 = line.number("a number of steps", 0..)?;
        Ok(steps.min(MAX_WORDS as u64) as u32)
    };
    Ok(match verb {
        "bfs" => Query::Bfs(word(line)?, word(line)?),
        "astar" => Query::Astar(word(line)?, word(line)?),
        "dfs" => Query::Dfs(word(line)?, word(line)?),
        "count" => Query::Count(word(line)?, steps(line)?),
        _ => Query::List(word(line)?, steps(line)?),
    })
}

fn lower_case(word: &str) -> Cow<'_, str> {
    if is_lower_case(word) { Cow::Borrowed(word) } else { Cow::Owned(word.to_lowercase()) }
}

fn is_lower_case(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_lowercase())
}
