//! One source file for an online judge, which exists only once its very bytes have been judged.

mod compile;
mod crates;
mod draft;
mod merge;
mod outside;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use judge::Verdict;
use judge::run::Program;

use self::draft::Maker;
use crate::events;
use crate::judging::overrides::Overrides;
use crate::judging::report::Report;
use crate::judging::schedule::TestRun;
use crate::judging::suite::{self, Unbuilt};
use crate::project::workspace::{Puzzle, Workspace};
use crate::sites::Profile;

/// Source that fits a site, and that passed the puzzle's cases when compiled as the site would.
pub struct Bundle {
    source: String,
    pub puzzle: String,
    pub site: Profile,
    /// Those that it was judged under. It is sent as the first.
    pub editions: Vec<u16>,
    pub cases_passed: usize,
    /// A place to keep it, among Cargo's products.
    pub home: PathBuf,
}

/// The verdict that stands in the way of a bundle.
pub enum Rejection {
    Unbuilt(Unbuilt),
    Failed(Report),
}

impl Bundle {
    pub fn make(
        workspace: &Workspace,
        puzzle: &Puzzle,
        site: &Profile,
        rustc: Option<&Path>,
    ) -> Result<Result<Self, Rejection>> {
        // The crate is built first: its own errors read better, and its spec may hold the checker.
        let mut suites = [suite::prepare_one(workspace, puzzle, &Overrides::default())?];
        if let [Err(Unbuilt { verdict: Verdict::Error, .. })] = &suites {
            // A half-written brute force must not hold up a submission.
            events::warn("the spec does not work, so outputs must equal the stored answers");
            let overrides = Overrides { no_spec: true, ..Overrides::default() };
            suites = [suite::prepare_one(workspace, puzzle, &overrides)?];
        }
        if let [Err(unbuilt)] = suites {
            return Ok(Err(Rejection::Unbuilt(unbuilt)));
        }
        let crates = crates::behind(workspace, &puzzle.package)?;
        let folder = workspace.target_folder.join("bundles");
        let scratch = fs::create_dir_all(&folder).and_then(|()| tempfile::tempdir_in(&folder));
        let scratch = scratch.with_context(|| format!("cannot write in {}", folder.display()))?;
        let maker = Maker {
            editions: site.editions_for(crates[0].edition),
            scratch: scratch.path(),
            crates,
            puzzle,
            site,
            rustc,
        };
        let draft = maker.draft()?;
        draft.warnings.iter().for_each(events::warn);

        let mut passed = 0;
        for (edition, program) in maker.editions.iter().zip(&draft.programs) {
            if let [Ok(suite)] = &mut suites {
                *suite = suite.for_program(Program::new(program));
                suite.name = format!("{}, bundled, in edition {edition}", puzzle.name);
            }
            let report = TestRun::default().run(&suites)?;
            ensure!(
                report.puzzles[0].verdict != Verdict::Unchecked,
                "{} has no case with an answer, so its bundle cannot be judged; \
                 `judge add` makes one",
                puzzle.name
            );
            if report.worst_verdict() != Verdict::Accepted {
                return Ok(Err(Rejection::Failed(report)));
            }
            let cases = report.puzzles[0].cases.iter();
            passed = cases.filter(|case| case.verdict == Verdict::Accepted).count();
        }
        Ok(Ok(Self {
            source: draft.text.as_str().to_owned(),
            puzzle: puzzle.name.clone(),
            site: site.clone(),
            editions: maker.editions,
            cases_passed: passed,
            home: folder.join(format!("{}.rs", puzzle.name)),
        }))
    }

    pub fn source(&self) -> &str {
        &self.source
    }
}
