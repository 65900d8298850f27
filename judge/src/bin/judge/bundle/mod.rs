//! One source file for an online judge, which exists only once its very bytes have been judged.

mod compile;
mod crates;
mod draft;
mod merge;
mod outside;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use judge::Verdict;
use judge::run::Program;
use judge::text::count;

use self::draft::Maker;
use crate::commands::Outcome;
use crate::console;
use crate::flags::Overrides;
use crate::report::{Report, Terminal};
use crate::schedule::Plan;
use crate::sites::Profile;
use crate::suite::{self, Unbuilt};
use crate::workspace::{Puzzle, Workspace};

/// Source that fits a site, and that passed the puzzle's cases when compiled as the site would.
pub struct Bundle {
    source: String,
    /// The first of those that it was judged under.
    pub edition: u16,
    /// A place to keep it, among Cargo's products.
    pub home: PathBuf,
}

impl Bundle {
    /// Tells on stderr how it went. The inner `Err` is a verdict, which has then been shown.
    pub fn make(
        workspace: &Workspace,
        puzzle: &Puzzle,
        site: &Profile,
        rustc: Option<&Path>,
    ) -> Result<Result<Self, Outcome>> {
        // The crate is built first: its own errors read better, and its spec may hold the checker.
        let mut suites = [suite::prepare_one(workspace, puzzle, &Overrides::default())?];
        if let [Err(Unbuilt { verdict: Verdict::Error, .. })] = &suites {
            // A half-written brute force must not hold up a submission.
            console::warn("the spec does not work, so outputs must equal the stored answers");
            let overrides = Overrides { no_spec: true, ..Overrides::default() };
            suites = [suite::prepare_one(workspace, puzzle, &overrides)?];
        }
        if let [Err(unbuilt)] = &suites {
            return Ok(Err(unbuilt.report()));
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
        draft.warnings.iter().for_each(console::warn);

        let mut passed = 0;
        for (edition, program) in maker.editions.iter().zip(&draft.programs) {
            if let [Ok(suite)] = &mut suites {
                suite.program = Program::new(program);
                suite.name = format!("{}, bundled, in edition {edition}", puzzle.name);
            }
            let report = Plan::default().run(&suites)?;
            ensure!(
                report.puzzles[0].verdict != Verdict::Unchecked,
                "{} has no case with an answer, so its bundle cannot be judged; \
                 `judge add` makes one",
                puzzle.name
            );
            if report.outcome() != Outcome::Success {
                return Ok(Err(show(&report)));
            }
            let cases = report.puzzles[0].cases.iter();
            passed = cases.filter(|case| case.verdict == Verdict::Accepted).count();
        }
        let source = draft.text.as_str().to_owned();
        console::note(format!(
            "Bundled {}: {} of {} {}; passes {} in edition {}",
            puzzle.name,
            site.limit_unit.measure(&source),
            site.source_limit,
            site.limit_unit,
            count(passed, "case"),
            maker.editions.iter().sorted().join(" and "),
        ));
        Ok(Ok(Self {
            source,
            edition: maker.editions[0],
            home: folder.join(format!("{}.rs", puzzle.name)),
        }))
    }

    pub fn source(&self) -> &str {
        &self.source
    }
}

/// On stderr, since stdout may be the bundle's file.
fn show(report: &Report) -> Outcome {
    let _ = write!(anstream::stderr(), "{}", Terminal::new(report));
    report.outcome()
}
