//! What a checker is given, and what it leaves.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Result;
use judge_host::files;
use judge_run::Runner;

use crate::cases::{self, Case};

const FEEDBACK_LIMIT: u64 = 4096;

/// The files that a checker is pointed to.
pub struct CheckerFiles {
    pub input: PathBuf,
    /// An empty file where the case has no answer.
    pub answer: PathBuf,
    /// An empty folder.
    pub feedback: PathBuf,
}

impl CheckerFiles {
    pub fn prepare(runner: &Runner, case: &Case) -> Result<Self> {
        let scratch = runner.scratch();
        let feedback = runner.fresh_outbox()?.to_owned();
        let answer = match &case.answer {
            Some(answer) => clean_path(answer, scratch.join("tidy.ans"))?,
            None => {
                let empty = scratch.join("empty.ans");
                File::create(&empty)?;
                empty
            }
        };
        Ok(Self { input: clean_path(&case.input, scratch.join("tidy.in"))?, answer, feedback })
    }
}

/// The start of a file that a checker has left, escaped.
pub fn read_feedback(folder: &Path, name: &str) -> Option<String> {
    // Opening a named pipe would wait for ever.
    let path = Some(folder.join(name)).filter(|path| path.is_file())?;
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(FEEDBACK_LIMIT).read_to_end(&mut bytes).ok()?;
    Some(judge_text::escape_lines(judge_text::normalise(&bytes)))
}

/// The file itself, or else a `copy`: if it must be cleaned, or if nothing keeps a checker from it.
fn clean_path(path: &Path, copy: PathBuf) -> Result<PathBuf> {
    let mut clean = cases::open(path)?;
    if judge_run::confines() && judge_text::is_normal(File::open(path)?)? {
        return Ok(std::path::absolute(path)?);
    }
    io::copy(&mut clean, &mut files::create_afresh(&copy)?)?;
    Ok(copy)
}
