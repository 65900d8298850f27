use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use clap::Args;
use itertools::Itertools;
use judge_core::Verdict;
use judge_core::settings::Seeds;
use judge_history::{Direction, Heading, History, Run, Standings};
use judge_host::{files, interrupt, shown, watch};
use judge_run::Program;
use judge_suite::Suite;
use judge_suite::formats::FormatFile;
use judge_suite::heuristic::{self, Inputs, ScoredCase, Scores, Tools};
use judge_suite::overrides::{Jobs, Overrides, parse_command};
use judge_workspace::Selection;

use super::{Exit, built};
use crate::ui::console;
use crate::ui::report::history::Listing;
use crate::ui::report::score::ScoreReport;

/// Score a heuristic solver on many inputs, and compare it with its earlier runs
#[derive(Args)]
#[command(after_help = "\
Examples:
  judge score a.cpp --minimise --note 'slower cooling'
  judge score a.cpp --seeds 0..99 --generator make.py --score-pattern 'cost: (\\d+)'
  judge score round-trip --history")]
pub struct Arguments {
    /// The puzzle, or a source file [default: the one whose folder you are in]
    puzzle: Option<String>,
    /// Run these seeds, both ends included, in place of the stored cases
    #[arg(long, value_name = "FIRST..LAST", conflicts_with = "cases")]
    seeds: Option<Seeds>,
    /// Take inputs from this program, which gets a seed as its last argument
    #[arg(long, value_name = "CMD", value_parser = parse_command, conflicts_with = "cases")]
    generator: Option<Program>,
    #[command(flatten)]
    format: FormatFile,
    /// Lower scores are better [default: as in the last run]
    #[arg(long, alias = "minimize")]
    minimise: bool,
    /// Higher scores are better
    #[arg(long, alias = "maximize", conflicts_with = "minimise")]
    maximise: bool,
    /// A few words to remember the run by
    #[arg(long, short = 'm', value_name = "TEXT", default_value = "", hide_default_value = true)]
    note: String,
    /// Compare with this run [default: the last one with the same inputs]
    #[arg(long, value_name = "RUN")]
    against: Option<usize>,
    /// Do not remember this run
    #[arg(long)]
    no_save: bool,
    /// Run nothing, and list the earlier runs
    #[arg(long)]
    history: bool,
    #[command(flatten)]
    store: Store,
    #[command(flatten)]
    jobs: Jobs,
    /// List every case with its score
    #[arg(long, short)]
    verbose: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
}

/// The flag that `score` shares with `show`.
#[derive(Args)]
pub(super) struct Store {
    /// Where scored runs are kept [default: .judge/scores, in the puzzle's folder or beside the source]
    #[arg(long, value_name = "DIR")]
    store: Option<PathBuf>,
}

impl Store {
    pub fn folder(&self, puzzle_folder: &Path) -> PathBuf {
        self.store.clone().unwrap_or_else(|| puzzle_folder.join(".judge/scores"))
    }

    /// For a command that runs nothing, and so needs no program to be named. It has a run.
    pub fn open(&self, word: Option<&str>) -> Result<History> {
        let mut folder = self.folder(".".as_ref());
        if self.store.is_none() && (word.is_some() || !folder.is_dir()) {
            folder = self.folder(&Selection::of_one(word, &Overrides::default())?.folder());
        }
        let history = History::open(&folder)?;
        let place = shown(&folder);
        ensure!(!history.runs.is_empty(), "there is no run in {place}; `judge score` makes one");
        Ok(history)
    }
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    if arguments.history {
        return arguments.list();
    }
    let selection = arguments.select()?;
    let history = History::open(&arguments.store.folder(&selection.folder()))?;
    let against = arguments.against.map(|number| history.run(number)).transpose()?;
    let (prepared, read) = watch::noting_files(|| selection.prepare_one());
    let suite = built(prepared?)?;
    let inputs = arguments.inputs(&suite)?;

    let _deferral = interrupt::defer();
    let pending = history.begin_run()?;
    pending.keep_sources(&sources(&selection, read)?)?;
    let heading = arguments.heading(&selection, &suite, &history);
    let Scores { planned, cases, obstacle } =
        heuristic::score(&suite, &inputs, &pending.outputs(), arguments.jobs)?;
    let slowest_ms = cases.iter().map(|case| case.result.cpu_ms).fold(0.0, f64::max);
    let mut run = Run {
        number: 0,
        heading: Heading { planned, slowest_ms, ..heading },
        scores: cases.iter().map(|case| (case.input, case.result.score)).collect(),
    };
    // A run that is all `ERROR` says nothing of the solver.
    let saved = if arguments.no_save || cases.iter().all(|it| it.result.verdict == Verdict::Error) {
        Ok(())
    } else {
        history.save(pending, &mut run, &cases.iter().map(ScoredCase::record).collect_vec())
    };
    if !cases.is_empty() {
        arguments.report(&history, &run, &cases, against);
    }
    saved.context("the run is not remembered")?;
    interrupt::check()?;
    let worst = cases.iter().map(|case| Exit::from(case.result.verdict)).max();
    obstacle.map_or(Ok(worst.unwrap_or(Exit::Error)), Err)
}

/// The files that building has `read`, and those of a puzzle's own crate.
fn sources(selection: &Selection, mut read: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    read.retain(|file| !file.ends_with("languages.toml"));
    match &selection.overrides.exec {
        Some(command) => {
            // As in `python3 a.py` or `./a.sh`. An executable or a data file is no source.
            let is_text = |file: &PathBuf| {
                file.is_file() && files::read_text(file).is_ok_and(|it| !it.contains('\0'))
            };
            read.extend(command.words().iter().map(PathBuf::from).filter(is_text));
        }
        None => {
            let folder = selection.folder().join("src");
            read.extend(files::files_below(&folder)?.iter().map(|file| folder.join(file)));
        }
    }
    read.retain(|file| file.is_file());
    Ok(read)
}

impl Arguments {
    fn select(&self) -> Result<Selection> {
        let mut overrides =
            Overrides { format_file: self.format.format.clone(), ..self.overrides.clone() };
        let is_seeded = self.seeds.is_some() || self.generator.is_some();
        match &overrides.cases {
            Some(folder) => judge_suite::require_folder(folder)?,
            // A plain command needs no folder of cases then.
            None if is_seeded && overrides.exec.is_some() => overrides.cases = Some(".".into()),
            None => {}
        }
        let mut selection = Selection::of_one(self.puzzle.as_deref(), &overrides)?;
        if self.overrides.cases.is_none()
            && let Some(folder) = Tools::in_folder(&selection.folder()).and_then(|it| it.inputs())
        {
            selection.overrides.cases = Some(folder);
        }
        Ok(selection)
    }

    fn inputs(&self, suite: &Suite) -> Result<Inputs> {
        let stated = suite.keys().seeds.filter(|_| self.overrides.cases.is_none());
        Inputs::new(suite, self.seeds.clone().or(stated), self.generator.as_ref(), &self.format)
    }

    /// What is known before the run.
    fn heading(&self, selection: &Selection, suite: &Suite, history: &History) -> Heading {
        let flag = (self.minimise || self.maximise).then_some(self.minimise);
        let exec = selection.overrides.exec.as_ref();
        Heading {
            started: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            program: exec.map_or_else(|| suite.name.clone(), Program::to_string),
            note: self.note.clone(),
            direction: match flag.or(suite.keys().minimise) {
                Some(true) => Direction::Minimise,
                Some(false) => Direction::Maximise,
                None => history.direction(),
            },
            ..Heading::default()
        }
    }

    fn report(&self, history: &History, run: &Run, cases: &[ScoredCase], against: Option<&Run>) {
        let mut standings = Standings::new(run.heading.direction, &history.runs);
        let best = standings.enter(run);
        let earlier = against.or_else(|| history.last_like(run));
        let last = earlier.and_then(|earlier| Some((earlier, standings.compare(earlier, run)?)));
        if let Some(against) = against.filter(|_| last.is_none()) {
            console::warn(format!("run {} had none of these inputs", against.number));
        }
        let folder = (run.number > 0).then(|| history.folder_of(run));
        let report = ScoreReport { run, cases, standings, last, best, folder };
        if self.json {
            console::print_data(report.to_json() + "\n");
        } else {
            console::print(report.to_text(self.verbose));
        }
    }

    fn list(&self) -> Result<Exit> {
        let history = self.store.open(self.puzzle.as_deref())?;
        let direction = match (self.minimise, self.maximise) {
            (true, _) => Direction::Minimise,
            (_, true) => Direction::Maximise,
            _ => history.direction(),
        };
        let listing = Listing::new(&history, direction);
        if self.json {
            console::print_data(listing.to_json() + "\n");
        } else {
            console::print(listing.to_text());
        }
        Ok(Exit::Success)
    }
}
