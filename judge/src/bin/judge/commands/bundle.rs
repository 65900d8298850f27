use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use judge::files;

use super::Outcome;
use crate::bundle::Bundle;
use crate::cargo::Package;
use crate::sites::Sites;
use crate::workspace::{Workspace, shown};

/// Make one source file for an online judge, and judge it first
#[derive(Args)]
#[command(after_help = "\
Examples:
  judge bundle sum -o sum.rs
  judge bundle sum --site domjudge --rustc /usr/bin/rustc")]
pub struct Arguments {
    /// The puzzle [default: the one whose folder you are in]
    puzzle: Option<String>,
    /// Whose edition, crates and size limit apply [default: the puzzle's site]
    #[arg(long)]
    site: Option<String>,
    /// Compile the bundle with this compiler
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let workspace = Workspace::find()?;
    let puzzle = workspace.puzzle(arguments.puzzle.as_deref())?;
    if let Some(path) = arguments.output.as_ref().and_then(|path| path.canonicalize().ok()) {
        let is_source = |package: &Package| path.starts_with(package.folder().join("src"));
        ensure!(
            !workspace.packages.iter().any(is_source),
            "-o would replace your source, {}",
            shown(&path)
        );
    }
    let sites = Sites::load(&workspace.root)?;
    let site = sites.for_puzzle(arguments.site.as_deref(), &puzzle.settings)?;
    let bundle = match Bundle::make(&workspace, &puzzle, &site, arguments.rustc.as_deref())? {
        Ok(bundle) => bundle,
        Err(outcome) => return Ok(outcome),
    };
    match &arguments.output {
        Some(path) => files::write(path, bundle.source())?,
        // Not through the console, which may drop what looks like a colour code.
        None => match io::stdout().write_all(bundle.source().as_bytes()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
            written => written.context("cannot write the bundle")?,
        },
    }
    Ok(Outcome::Success)
}
