//! Making puzzles of what the Competitive Companion browser extension sends.

mod payload;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use judge_build::Language;
use judge_core::cases;
use judge_core::store::{Batch, CaseData};
use judge_host::{events, files};
use judge_sites::{ProblemPage, Sites};
use judge_statement::Statement;
pub use payload::Payload;

use crate::statement::{self, Gains, sample_name};
use crate::{Puzzle, Workspace, scaffold};

/// What became of a problem.
pub struct Arrival {
    pub name: String,
    /// The solver's source, unless the problem had its puzzle already.
    pub made: Option<PathBuf>,
    pub new_cases: usize,
    pub folder: PathBuf,
    /// For a new puzzle: what its page said, or why that could not be read.
    pub reading: Option<Result<(Statement, Gains)>>,
}

/// Takes problems as they come, and knows how far each contest has got.
#[derive(Default)]
pub struct Inbox {
    contests: HashMap<String, Contest>,
}

#[derive(Default)]
struct Contest {
    arrived: usize,
    puzzles: HashSet<String>,
    /// A site that has refused one page is not asked for the rest.
    is_refused: bool,
}

impl Inbox {
    pub fn take(&mut self, payload: &Payload, language: &Language) -> Result<Arrival> {
        let mut alone = Contest::default();
        let contest = match &payload.batch {
            Some(batch) => {
                let contest = self.contests.entry(batch.id.clone()).or_default();
                if contest.arrived >= batch.size {
                    *contest = Contest::default();
                }
                contest
            }
            None => &mut alone,
        };
        contest.arrived += 1;

        let workspace = Workspace::find()?;
        let details = payload.details();
        let known = puzzle_of(&workspace, payload, &contest.puzzles)?;
        let wanted = scaffold::name_for(&details.title, details.url.as_deref());
        let name = known.clone().map_or_else(|| scaffold::free_name(&workspace, &wanted), Ok)?;
        contest.puzzles.insert(name.clone());
        let new_cases = save_samples(&workspace, &name, payload)?;
        if payload.uses_unnamed_files() {
            events::warn(format!(
                "{name} reads or writes files at its site, but the judge uses stdin and stdout"
            ));
        }
        let named = [("reads", &details.input_file), ("writes", &details.output_file)];
        let mut named = named
            .iter()
            .filter_map(|(verb, file)| Some(format!("{verb} {}", file.as_ref()?)))
            .peekable();
        if named.peek().is_some() {
            events::note(format!("{name} {}.", named.join(" and ")));
        }
        let create = || scaffold::create_puzzle(&workspace, &name, language, &details, false);
        let made = known.is_none().then(create).transpose()?;
        let folder = workspace.solver_folder(&name);
        if let Some(draft) = made.as_ref().and_then(|_| payload.guess_format()) {
            files::write(&folder.join(judge_suite::formats::FILE_NAME), draft)?;
        }
        let mut read_page = || {
            ensure!(!contest.is_refused, "the site did not give this contest's first statement");
            let page = Sites::load(&workspace.root)?.fetch_page(&payload.url);
            contest.is_refused = page.is_err();
            let statement = statement::read(page?.as_bytes())?;
            let gains = statement::adopt(&statement, &folder, &workspace.case_folder(&name))?;
            Ok((statement, gains))
        };
        let reading = (made.is_some() && !payload.url.is_empty())
            .then(|| read_page().with_context(|| format!("{name} has only what its samples show")));
        Ok(Arrival { name, made, new_cases, folder, reading })
    }

    /// Whether everything that was sent together with this problem has come.
    pub fn is_complete(&self, payload: &Payload) -> bool {
        payload.batch.as_ref().is_none_or(|batch| {
            self.contests.get(&batch.id).is_some_and(|contest| contest.arrived >= batch.size)
        })
    }
}

/// The name of the puzzle that this problem already has. `siblings` came in the same batch.
fn puzzle_of(
    workspace: &Workspace,
    payload: &Payload,
    siblings: &HashSet<String>,
) -> Result<Option<String>> {
    let page = ProblemPage::at(&payload.url);
    let mut puzzles = workspace.puzzles()?;
    puzzles.retain(|puzzle| {
        ProblemPage::at(puzzle.settings.url.as_deref().unwrap_or_default()).key == page.key
    });
    let has_title = |puzzle: &&Puzzle| puzzle.settings.title.as_ref() == Some(&payload.name);
    // The title may be a translation, or one that `judge new` made up. But a page can also show
    // several problems, which then share its address.
    let is_retitled = |puzzle: &&Puzzle| {
        let is_untitled = puzzle.settings.title.as_ref().is_none_or(|title| *title == puzzle.name);
        !payload.url.is_empty()
            && !siblings.contains(&puzzle.name)
            && (page.is_single || is_untitled || has_first_sample(puzzle, payload))
    };
    let found = puzzles.iter().find(has_title).or_else(|| puzzles.iter().find(is_retitled));
    Ok(found.map(|puzzle| puzzle.name.clone()))
}

fn has_first_sample(puzzle: &Puzzle, payload: &Payload) -> bool {
    let stored = cases::Case::at(&puzzle.case_folder, &sample_name(1), true);
    let stored = CaseData {
        input: fs::read(stored.input).unwrap_or_default(),
        answer: stored.answer.and_then(|path| fs::read(path).ok()),
    };
    payload.tests.first().is_some_and(|sample| tidied(sample) == stored)
}

/// Returns how many were new.
fn save_samples(workspace: &Workspace, name: &str, payload: &Payload) -> Result<usize> {
    if payload.interactive == Some(true) {
        events::warn(format!(
            "{name} is interactive, so its samples are no cases; give it an `interactor`"
        ));
        return Ok(0);
    }
    let mut batch = Batch::new(&workspace.case_folder(name))?;
    for (sample, number) in payload.tests.iter().zip(1..) {
        batch.offer(&sample_name(number), &tidied(sample))?;
    }
    Ok(batch.commit()?.len())
}

fn tidied(sample: &payload::Sample) -> CaseData {
    let tidy = |text: &String| judge_text::normalise(text.as_bytes());
    CaseData { input: tidy(&sample.input), answer: Some(tidy(&sample.output)) }
}
