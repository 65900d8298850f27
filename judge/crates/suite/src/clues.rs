//! Gathering the cases and the source code that a search starts from.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use judge_core::cases::Case;
use judge_core::store::CaseData;
use judge_format::Format;
use judge_host::files::files_below;
use judge_run::Program;
use judge_search::{Clues, Reference};

use crate::formats::read_input;
use crate::suite::Suite;
use crate::{marks, save};

/// In bytes, for a source file or an answer.
const LONGEST_FILE: usize = 1 << 20;

impl Suite {
    /// What cannot be read is left out: a search can do without it, and `test` reports it.
    pub fn clues(&self, format: &Format, reference: Option<Reference>) -> Clues {
        let cases = self.survey().map(|survey| survey.cases).unwrap_or_default();
        let last_saved = last_saved(&cases);
        let certain = cases.into_iter().filter(|case| !marks::rests_on_guess(&case.name));
        let samples_first = certain.sorted_by_key(|case| !case.name.contains("sample"));

        let mut files = files_of(&self.program);
        if self.program.source().is_none() {
            files.extend(rust_files(&self.folder.join("src")));
        }
        files.extend(match reference {
            Some(Reference::Program(program)) => files_of(program),
            Some(Reference::Spec(_)) => rust_files(&self.folder.join("tests")),
            None => Vec::new(),
        });
        let short = files.into_iter().unique().filter(|file| is_within(file, LONGEST_FILE));
        // An executable has zero bytes.
        let sources = short.filter_map(|file| fs::read(file).ok()).filter(|it| !it.contains(&0));
        let sources = sources.map(|text| String::from_utf8_lossy(&text).into_owned()).collect_vec();
        Clues::new(format, samples_first.filter_map(|case| read(&case)), &sources)
            .with_last_saved(last_saved)
    }
}

fn last_saved(cases: &[Case]) -> Option<Vec<u8>> {
    let is_saved = |input: &&PathBuf| {
        input.file_name().is_some_and(|name| name.to_string_lossy().starts_with(save::NAME))
    };
    let saved = cases.iter().map(|case| &case.input).filter(is_saved);
    read_input(saved.max_by_key(|input| input.metadata().and_then(|it| it.modified()).ok())?).ok()
}

fn read(case: &Case) -> Option<CaseData> {
    let read = |path: &Path, longest| is_within(path, longest).then(|| read_input(path).ok())?;
    let input = read(&case.input, Clues::LONGEST_INPUT)?;
    Some(CaseData { input, answer: case.answer.as_ref().and_then(|it| read(it, LONGEST_FILE)) })
}

fn is_within(path: &Path, length: usize) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() <= length as u64)
}

/// Its source, or else any word of its command, as in `python3 a.py`.
fn files_of(program: &Program) -> Vec<PathBuf> {
    match program.source() {
        Some(source) => vec![source.to_owned()],
        None => program.words().iter().map(PathBuf::from).collect(),
    }
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let files = files_below(folder).unwrap_or_default().into_iter();
    let files = files.filter(|file| file.extension().is_some_and(|it| it == "rs"));
    files.sorted().map(|file| folder.join(file)).collect()
}
