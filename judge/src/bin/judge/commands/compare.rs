use std::path::PathBuf;
use std::process;

use anyhow::Result;
use clap::Args;

use super::Exit;
use crate::judging::stress::comparer;

/// Act as an ICPC checker for a spec under `stress --reference`
#[derive(Args)]
pub struct Arguments {
    orders: String,
    input: PathBuf,
    _answer: PathBuf,
    feedback: PathBuf,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    // A checker's statuses are not the judge's own.
    process::exit(comparer::check(&arguments.orders, &arguments.input, &arguments.feedback)?.into())
}
