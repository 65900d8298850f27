//! Counting exact covers against miniexact and the crate `dlx-rs`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::race::{ensure_agreement, race};
use crate::table::{Comparison, heading, skip};
use crate::workshop::Workshop;
use crate::{covers, inputs};

/// `dlx-rs` needs minutes for some instances.
const DLX_SECONDS: u32 = 2;

pub fn run(workshop: &Workshop, folder: Option<&Path>, dictionary: &Path) -> Result<()> {
    let shared = workshop.root.join("../shared/data/exact-cover");
    if let Some(folder) = folder.or(Some(&*shared).filter(|folder| folder.is_dir())) {
        heading("exact-cover, given instances");
        let entries =
            fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        let mut files =
            entries.map(|entry| entry?.path().canonicalize()).collect::<Result<Vec<_>, _>>()?;
        files.retain(|file| file.extension().is_some_and(|extension| extension == "dlx"));
        ensure!(!files.is_empty(), "{} holds no .dlx file", folder.display());
        files.sort();
        compare(workshop, &files)?;
    }

    heading("exact-cover, generated instances");
    let mut instances = covers::all();
    match inputs::words(dictionary, 3).zip(inputs::words(dictionary, 6)) {
        Some((down, across)) => {
            instances.push(("words-3x6", covers::word_rectangle(&across, &down)))
        }
        None => skip(&dictionary.display().to_string(), "apt-get install wamerican"),
    }
    let write = |(name, text)| workshop.write(&format!("{name}.dlx"), text);
    compare(workshop, &instances.into_iter().map(write).collect::<Result<Vec<_>>>()?)
}

fn compare(workshop: &Workshop, files: &[PathBuf]) -> Result<()> {
    let ours = workshop.ours("exact-cover")?;
    let miniexact = workshop.miniexact();
    let dlx = workshop.peer("crates")?.arg("exact-cover").stopped_after(DLX_SECONDS);
    let mut table = Comparison::begin("Instance", ["miniexact", "`dlx-rs`"]);
    for file in files {
        let text = fs::read_to_string(file)?;
        let has_colours = text.lines().any(|line| !line.starts_with('|') && line.contains(':'));
        let algorithm = if has_colours { "-c" } else { "-x" };
        let miniexact = miniexact
            .clone()
            .map(|it| it.arg(algorithm).arg("-e").arg(file).exiting_with(&[0, 10, 20]));
        let dlx = Some(&dlx).filter(|_| !has_colours);
        let results = race(workshop, file, [Some(&ours), miniexact.as_ref(), dlx])?;
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        ensure_agreement(&name, &results, count)?;
        table.add(&name, &results);
    }
    table.end();
    Ok(())
}

/// The number on the last line: miniexact ends with "Found N solutions!".
fn count(output: &str) -> Vec<&str> {
    let words = output.lines().last().unwrap_or_default().split(' ');
    words.filter(|word| word.parse::<u128>().is_ok()).collect()
}
