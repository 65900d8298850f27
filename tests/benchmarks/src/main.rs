//! Times the solvers and the judge against their peers, and prints Markdown tables.

mod bundle;
mod covers;
mod edits;
mod exact_cover;
mod hanoi;
mod inputs;
mod judge;
mod race;
mod scaling;
mod searches;
mod strategies;
mod stress;
mod table;
mod workshop;
mod zoo;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use crate::workshop::Workshop;

/// Times the solvers and the judge against their peers, and prints Markdown tables
#[derive(Parser)]
#[command(bin_name = "cargo benchmark")]
struct Options {
    /// What to measure [default: everything]
    names: Vec<Name>,
    /// How often to run each program; the median counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
    /// The folder of .dlx files for exact-cover-files [default: ../shared/data/exact-cover, if present]
    #[arg(long, value_name = "DIR")]
    instances: Option<PathBuf>,
    /// The word list for word-chain and the word squares
    #[arg(long, value_name = "FILE", default_value = "/usr/share/dict/american-english")]
    dictionary: PathBuf,
    /// The word list for strategies
    #[arg(long, value_name = "FILE", default_value = "/usr/share/dict/british-english")]
    strategy_dictionary: PathBuf,
    #[command(flatten)]
    zoo: zoo::Options,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    ExactCover,
    ExactCoverFiles,
    Maze,
    MessageRoute,
    WordChain,
    ShortestRoutes,
    CountingRooms,
    SlidingPuzzle,
    GraphBfs,
    Hanoi,
    Judge,
    Bundle,
    Edits,
    Scaling,
    Strategies,
    Formats,
    Stress,
    Zoo,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let workshop = Workshop::new(options.runs.into())?;
    let names = match &options.names[..] {
        [] => Name::value_variants(),
        names => names,
    };
    for name in names {
        match name {
            Name::ExactCover => exact_cover::generated(&workshop, &options.dictionary),
            Name::ExactCoverFiles => exact_cover::given(&workshop, options.instances.as_deref()),
            Name::Maze => searches::maze(&workshop),
            Name::MessageRoute => searches::message_route(&workshop),
            Name::WordChain => searches::word_chain(&workshop, &options.dictionary),
            Name::ShortestRoutes => searches::shortest_routes(&workshop),
            Name::CountingRooms => searches::counting_rooms(&workshop),
            Name::SlidingPuzzle => searches::sliding_puzzle(&workshop),
            Name::GraphBfs => scaling::graph_bfs(&workshop),
            Name::Hanoi => hanoi::run(&workshop),
            Name::Judge => judge::run(&workshop),
            Name::Bundle => bundle::run(&workshop),
            Name::Edits => edits::run(&workshop),
            Name::Scaling => scaling::run(&workshop),
            Name::Strategies => strategies::run(&options.strategy_dictionary),
            Name::Formats => stress::formats(&workshop),
            Name::Stress => stress::search(&workshop),
            Name::Zoo => zoo::run(&workshop, &options.zoo),
        }?;
    }
    Ok(())
}
