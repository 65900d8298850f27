//! Exact covers against miniexact and the crate `dlx-rs`.
//!
//! miniexact cannot count without printing each solution, so a second table has ours print them too.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::race::{ensure_agreement, race};
use crate::table::{Comparison, heading, skip};
use crate::workshop::Workshop;
use crate::{covers, inputs};

/// `dlx-rs` needs minutes for some instances.
const DLX_SECONDS: u32 = 2;

/// The `.dlx` files of a folder.
pub fn given(workshop: &Workshop, folder: Option<&Path>) -> Result<()> {
    let shared = workshop.root.join("../shared/data/exact-cover");
    let Some(folder) = folder.or(Some(&*shared).filter(|folder| folder.is_dir())) else {
        println!("\nSkipped exact-cover-files: name a folder with `--instances DIR`.");
        return Ok(());
    };
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut files =
        entries.map(|entry| entry?.path().canonicalize()).collect::<Result<Vec<_>, _>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "dlx"));
    ensure!(!files.is_empty(), "{} holds no .dlx file", folder.display());
    files.sort();
    compare(workshop, "exact-cover, given instances", &files)
}

pub fn generated(workshop: &Workshop, dictionary: &Path) -> Result<()> {
    let mut instances = covers::all();
    match inputs::words(dictionary, 3).zip(inputs::words(dictionary, 6)) {
        Some((down, across)) => {
            instances.push(("words-3x6", covers::word_rectangle(&across, &down)))
        }
        None => skip(&dictionary.display().to_string(), "apt-get install wamerican"),
    }
    let write = |(name, text)| workshop.write(&format!("{name}.dlx"), text);
    let files = instances.into_iter().map(write).collect::<Result<Vec<_>>>()?;
    compare(workshop, "exact-cover, generated instances", &files)
}

fn compare(workshop: &Workshop, title: &str, files: &[PathBuf]) -> Result<()> {
    heading(&format!("{title}: counting"));
    let ours = workshop.ours("exact-cover")?;
    let listing = ours.clone().arg("--all");
    let miniexact = workshop.miniexact();
    let dlx = workshop.peer("crates")?.arg("exact-cover").stopped_after(DLX_SECONDS);
    let mut table = Comparison::begin("Instance", &["miniexact", "`dlx-rs`"]);
    let mut listings = Vec::new();
    for file in files {
        let text = fs::read_to_string(file)?;
        let has_colours = text.lines().any(|line| !line.starts_with('|') && line.contains(':'));
        let algorithm = if has_colours { "-c" } else { "-x" };
        let miniexact = miniexact
            .clone()
            .map(|it| it.arg(algorithm).arg("-e").arg(file).exiting_with(&[0, 10, 20]));
        let dlx = Some(&dlx).filter(|_| !has_colours);
        let programs = [Some(&listing), Some(&ours), miniexact.as_ref(), dlx];
        let [mut listed, counted @ ..] = race(workshop, file, programs)?;
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        ensure_agreement(&name, &counted, count)?;
        table.add(&name, &counted);
        if let Some(run) = &mut listed {
            run.output = run.output.lines().count().to_string();
        }
        let [_, peer, _] = counted;
        let results = [listed, peer];
        ensure_agreement(&name, &results, count)?;
        listings.push((name, results));
    }
    table.end();

    heading(&format!("{title}: printing every solution"));
    let mut table = Comparison::begin("Instance", &["miniexact"]);
    listings.iter().for_each(|(name, results)| table.add(name, results));
    table.end();
    Ok(())
}

/// The number on the last line: miniexact ends with "Found N solutions!".
fn count(output: &str) -> Vec<&str> {
    let words = output.lines().last().unwrap_or_default().split(' ');
    words.filter(|word| word.parse::<u128>().is_ok()).collect()
}
