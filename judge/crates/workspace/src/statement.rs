//! Giving a puzzle what its statement says: samples, limits, a tolerance and a format.
//!
//! The statement itself is not kept, since it is not the user's to publish.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::iproduct;
use judge_core::cases::Survey;
use judge_core::settings::{Mebibytes, Seconds};
use judge_core::store::{Batch, CaseData};
use judge_host::{files, shown};
use judge_sites::Sites;
use judge_statement::{Basis, Draft, MOST_BYTES, Statement};
use judge_suite::formats;
use toml_edit::Value;

use crate::manifest;
use crate::scaffold::number;

/// A draft is held against so many stored inputs, of up to this size.
const MOST_INPUTS: usize = 20;
const LARGEST_INPUT: usize = 16 << 10;

/// What a puzzle has gained from its statement.
pub struct Gains {
    pub samples: usize,
    /// As lines of the manifest.
    pub keys: Vec<String>,
    pub format: FormatOutcome,
}

pub enum FormatOutcome {
    Written(Basis),
    /// The puzzle has one that may be the user's work.
    Kept,
    /// Neither the statement nor the samples gave one.
    Unknown,
}

/// Reads a statement in any encoding that has a byte-order mark, or else in UTF-8.
pub fn read(text: impl Read) -> Result<Statement> {
    let mut bytes = Vec::new();
    // Enough for the reader to see that it is too much, even in UTF-16.
    text.take(2 * MOST_BYTES as u64 + 4).read_to_end(&mut bytes)?;
    Ok(judge_statement::read(&judge_text::decode(&bytes))?)
}

pub fn read_file(path: &Path) -> Result<Statement> {
    let read = || read(File::open(path)?);
    read().with_context(|| format!("cannot read the statement {}", shown(path)))
}

pub fn fetch(sites: &Sites, url: &str) -> Result<Statement> {
    let fetch = || read(sites.fetch_page(url)?.as_bytes());
    fetch().with_context(|| format!("cannot read the statement at {}", judge_text::escape(url)))
}

/// The English statement of the ICPC package in `folder`, in either generation's place.
pub(crate) fn file_in_package(folder: &Path) -> Option<PathBuf> {
    let names = ["problem.en.tex", "problem.en.md", "problem.tex", "problem.md"];
    let places = iproduct!(["statement", "problem_statement"], names);
    places.map(|(below, name)| folder.join(below).join(name)).find(|path| path.is_file())
}

/// The manifest keys for what the statement says of judging.
pub fn keys(statement: &Statement) -> Vec<(&'static str, Value)> {
    let seconds = statement.time_limit.and_then(|time| Seconds::try_from(time.as_secs_f64()).ok());
    let mebibytes = statement.memory_limit.and_then(|size| Mebibytes::try_from(size as f64).ok());
    let flag = |is_set: bool| is_set.then(|| Value::from(true));
    let keys = [
        ("time-limit", seconds.map(number)),
        ("memory-limit", mebibytes.map(number)),
        ("abs-tolerance", statement.tolerance.map(number)),
        ("rel-tolerance", statement.tolerance.map(number)),
        ("ignore-case", flag(statement.ignores_case)),
        ("any-answer", flag(statement.accepts_any_answer)),
    ];
    keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

/// The statement's format, which the first few small `inputs` satisfy too.
pub fn draft(statement: &Statement, inputs: &[String]) -> Option<Draft> {
    let small = inputs.iter().map(String::as_str).filter(|input| input.len() <= LARGEST_INPUT);
    statement.draft(&small.take(MOST_INPUTS).collect::<Vec<_>>())
}

/// Fills in what the puzzle in `folder` lacks. Nothing that the user has set is changed.
pub fn adopt(statement: &Statement, folder: &Path, case_folder: &Path) -> Result<Gains> {
    // Before the samples, so that an earlier guess is still known for one.
    let format = adopt_format(statement, folder, case_folder)?;
    let samples = adopt_samples(statement, case_folder)?;
    Ok(Gains { samples, keys: adopt_keys(statement, folder)?, format })
}

/// Writes the format, unless there is one that is more than the guess from the samples.
pub(crate) fn adopt_format(
    statement: &Statement,
    folder: &Path,
    case_folder: &Path,
) -> Result<FormatOutcome> {
    let path = folder.join(formats::FILE_NAME);
    let inputs = stored_inputs(case_folder)?;
    if path.exists() && judge_format::guess(&inputs) != Some(files::read_text(&path)?) {
        return Ok(FormatOutcome::Kept);
    }
    let Some(draft) = draft(statement, &inputs) else { return Ok(FormatOutcome::Unknown) };
    files::write(&path, &draft.text)?;
    Ok(FormatOutcome::Written(draft.basis))
}

/// A puzzle that has cases has its samples.
fn adopt_samples(statement: &Statement, case_folder: &Path) -> Result<usize> {
    if statement.is_interactive || !Survey::of(case_folder)?.cases.is_empty() {
        return Ok(0);
    }
    let mut batch = Batch::new(case_folder)?;
    for (sample, number) in statement.samples.iter().zip(1..) {
        let answer = (!sample.output.is_empty()).then(|| sample.output.clone().into());
        batch.offer(
            &sample_name(number),
            &CaseData { input: sample.input.clone().into(), answer },
        )?;
    }
    Ok(batch.commit()?.len())
}

pub(crate) fn sample_name(number: usize) -> String {
    format!("sample-{number}")
}

fn adopt_keys(statement: &Statement, folder: &Path) -> Result<Vec<String>> {
    let path = manifest::in_folder(folder).context("the puzzle has no manifest")?;
    let mut manifest = manifest::read(&path)?;
    let table = manifest::keys(&mut manifest);
    let mut lines = Vec::new();
    for (key, value) in keys(statement) {
        if table.get(key).is_none() {
            lines.push(format!("{key} = {value}"));
            table[key] = value.into();
        }
    }
    if !lines.is_empty() {
        files::write(&path, manifest.to_string())?;
    }
    Ok(lines)
}

fn stored_inputs(case_folder: &Path) -> Result<Vec<String>> {
    formats::certain_inputs(&Survey::of(case_folder)?.cases)
}
