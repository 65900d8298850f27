//! Runs on disk: a numbered folder each.
//!
//! A run is written in a hidden folder, and renamed to the first number that is free. So two at
//! once need no lock, no reader meets half a run, and no stored file is ever written again.

use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use judge_host::files::RealPath;
use judge_host::{events, files, shown};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::{CaseRecord, Direction, Heading, InputId, Run};

const VERSION: u32 = 1;
const HEADING_FILE: &str = "run.json";
/// A line for each case: its input's id, a tab, and its score or `-`. Only this and the heading
/// are read of every run.
const SCORES_FILE: &str = "scores.tsv";
const CASES_FILE: &str = "cases.json";
const SOURCE_FOLDER: &str = "source";
const OUTPUTS_FOLDER: &str = "outputs";
/// So many of the latest runs keep their outputs.
const RUNS_WITH_OUTPUTS: usize = 3;

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct StoredHeading {
    version: u32,
    /// Shows whether the scores have been cut short.
    finished: usize,
    #[serde(flatten)]
    heading: Heading,
}

pub struct History {
    pub folder: PathBuf,
    /// The oldest first.
    pub runs: Vec<Run>,
}

/// A run under way. Unless it is saved, its files go when it does.
pub struct PendingRun(TempDir);

impl History {
    /// Warns of each run that cannot be read, and leaves it as it is.
    pub fn open(folder: &Path) -> Result<Self> {
        let read = |number: usize| {
            let warn = |error: &anyhow::Error| {
                events::warn(format!("run {number} is left out: {error:#}"));
            };
            read_run(&folder.join(number.to_string()), number).inspect_err(warn).ok()
        };
        let runs = numbers_in(folder)?.into_iter().filter_map(read).collect();
        Ok(Self { folder: folder.to_owned(), runs })
    }

    /// The input of a generated case, if one of the latest runs still has it.
    pub fn kept_input(folder: &Path, case: &str) -> Option<PathBuf> {
        let path = |number| folder.join(format!("{number}/{OUTPUTS_FOLDER}/{case}.in"));
        numbers_in(folder).ok()?.into_iter().rev().map(path).find(|path| path.is_file())
    }

    /// That of the latest run.
    pub fn direction(&self) -> Direction {
        self.runs.last().map(|run| run.heading.direction).unwrap_or_default()
    }

    pub fn run(&self, number: usize) -> Result<&Run> {
        let found = self.runs.iter().find(|run| run.number == number);
        found.with_context(|| format!("there is no run {number} in {}", shown(&self.folder)))
    }

    /// The latest run that had all the inputs of `run`, or else the latest that had any.
    pub fn last_like(&self, run: &Run) -> Option<&Run> {
        let inputs: HashSet<_> = run.scores.iter().map(|&(input, _)| input).collect();
        let shared = |other: &Run| {
            let others = other.scores.iter().map(|(input, _)| input);
            others.filter(|input| inputs.contains(input)).unique().count()
        };
        let latest = || self.runs.iter().rev();
        let mut large_enough = latest().filter(|other| other.scores.len() >= inputs.len());
        large_enough
            .find(|other| shared(other) == inputs.len())
            .or_else(|| latest().find(|other| shared(other) > 0))
    }

    pub fn folder_of(&self, run: &Run) -> PathBuf {
        self.folder.join(run.number.to_string())
    }

    pub fn cases_of(&self, run: &Run) -> Result<Vec<CaseRecord>> {
        let path = self.folder_of(run).join(CASES_FILE);
        let cases: Vec<CaseRecord> = read_json(&path)?;
        ensure!(cases.len() == run.scores.len(), "{} is damaged: it lacks cases", shown(&path));
        Ok(cases)
    }

    pub fn begin_run(&self) -> Result<PendingRun> {
        let is_new = !self.folder.exists();
        let pending = PendingRun(files::staging_folder(&self.folder)?);
        fs::create_dir(pending.outputs())?;
        if is_new {
            files::write(&self.folder.join(".gitignore"), "*\n")?;
        }
        Ok(pending)
    }

    /// Stores the run, and gives it its number.
    pub fn save(&self, pending: PendingRun, run: &mut Run, cases: &[CaseRecord]) -> Result<()> {
        let staged = pending.0.path();
        let line = |&(InputId(id), score): &(InputId, Option<f64>)| match score {
            Some(score) => format!("{id:016x}\t{score}\n"),
            None => format!("{id:016x}\t-\n"),
        };
        let heading = run.heading.clone();
        let heading = StoredHeading { version: VERSION, finished: run.scores.len(), heading };
        files::write(&staged.join(HEADING_FILE), serde_json::to_vec_pretty(&heading)?)?;
        files::write(&staged.join(SCORES_FILE), run.scores.iter().map(line).join(""))?;
        files::write(&staged.join(CASES_FILE), serde_json::to_vec(cases)?)?;

        run.number = numbers_in(&self.folder)?.last().map_or(1, |last| last + 1);
        while let Err(error) = fs::rename(staged, self.folder_of(run)) {
            if !self.folder_of(run).exists() {
                return Err(error).context(format!("cannot write in {}", shown(&self.folder)));
            }
            run.number += 1;
        }
        for old in self.runs.iter().rev().skip(RUNS_WITH_OUTPUTS - 1) {
            let _ = fs::remove_dir_all(self.folder_of(old).join(OUTPUTS_FOLDER));
        }
        Ok(())
    }
}

impl PendingRun {
    /// The folder for what the solver prints, and for generated inputs.
    pub fn outputs(&self) -> PathBuf {
        self.0.path().join(OUTPUTS_FOLDER)
    }

    /// Copies these files, by their paths below the deepest folder that holds them all.
    pub fn keep_sources(&self, sources: &[PathBuf]) -> Result<()> {
        let sources = sources.iter().filter_map(|file| file.real_path().ok()).collect_vec();
        let mut folders = sources.iter().take(1).flat_map(|first| first.ancestors().skip(1));
        let Some(top) = folders.find(|it| sources.iter().all(|file| file.starts_with(it))) else {
            return Ok(());
        };
        sources.iter().try_for_each(|file| {
            let text = files::read(file)?;
            files::write(&self.0.path().join(SOURCE_FOLDER).join(file.strip_prefix(top)?), text)
        })
    }
}

/// In rising order, damaged runs included.
fn numbers_in(folder: &Path) -> Result<Vec<usize>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot read {}", shown(folder)))?,
    };
    let numbers = entries.flatten().filter_map(|it| it.file_name().to_str()?.parse::<u32>().ok());
    Ok(numbers.map(|number| number as usize).sorted().dedup().collect())
}

fn read_run(folder: &Path, number: usize) -> Result<Run> {
    let path = folder.join(HEADING_FILE);
    let Versioned { version } = read_json(&path)?;
    ensure!(version <= VERSION, "{} is of version {version}; update the judge", shown(&path));
    let StoredHeading { finished, heading, .. } = read_json(&path)?;

    let path = folder.join(SCORES_FILE);
    let text = read(&path)?;
    let mut scores = Vec::new();
    for line in text.lines() {
        let Some(score) = parse_score(line) else {
            bail!("{} is damaged at line {}", shown(&path), scores.len() + 1);
        };
        scores.push(score);
    }
    let is_whole = scores.len() == finished && text.ends_with('\n');
    ensure!(is_whole, "{} is damaged: it should have {finished} whole lines", shown(&path));
    Ok(Run { number, heading, scores })
}

fn parse_score(line: &str) -> Option<(InputId, Option<f64>)> {
    let (id, rest) = line.split_at_checked(16)?;
    let score = match rest.strip_prefix('\t')? {
        "-" => None,
        number => Some(number.parse().ok().filter(|score| (0.0..=f64::MAX).contains(score))?),
    };
    Some((InputId(u64::from_str_radix(id, 16).ok()?), score))
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_str(&read(path)?).with_context(|| format!("{} is damaged", shown(path)))
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", shown(path)))
}
