//! A spec under `cargo test`: the puzzle's cases, properties and checker tests, in libtest's manner.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::protocol::as_checker;
use super::{Attempt, DEFAULT_SEED, Rejection, Search, Spec};
use crate::cases::{self, Case};
use crate::run::{Program, Runner};
use crate::settings::Settings;
use crate::{Rules, Verdict, files, text};

/// libtest's options whose value is a separate argument, and so no filter.
const OPTIONS_WITH_VALUES: [&str; 5] = ["--color", "--format", "--logfile", "--test-threads", "-Z"];

type Test<'a> = (String, Box<dyn Fn() -> Result<()> + 'a>);

pub(super) fn run(spec: &Spec, arguments: &[OsString]) -> Result<ExitCode> {
    let variable = |name| env::var(name).context("run a spec with `cargo test` or the judge");
    let (name, folder) =
        (variable("CARGO_PKG_NAME")?, PathBuf::from(variable("CARGO_MANIFEST_DIR")?));
    let settings = Settings::read(&folder.join("Cargo.toml"))?;
    let search = Search {
        program: Program::new(solver_executable(&name)?),
        rules: settings.context("the manifest has no [package.metadata.judge]")?.rules(),
        seed: DEFAULT_SEED,
        time: None,
    };
    let mut rules = search.rules.clone();
    if rules.checker.is_none() && spec.checker.is_some() {
        rules.checker = Some(as_checker(&Program::new(env::current_exe()?)));
    }
    let (runner, rules, search) = (&Runner::new()?, &rules, &search);

    let mut tests: Vec<Test> = Vec::new();
    for case in cases::find(&workspace_root(&folder)?.join("cases").join(&name))?.cases {
        let name = format!("case {}", text::escape(&case.name));
        tests.push((name, Box::new(move || test_case(runner, rules, &search.program, &case))));
    }
    for property in &spec.properties {
        let test = move || {
            let result = property.search(spec, runner, search);
            let input = result.counterexample.map(|example| example.input).unwrap_or_default();
            let input = text::shorten(&input, 2000);
            ensure!(result.passed, "{}: {}\ninput:\n{input}", result.verdict, result.message);
            Ok(())
        };
        tests.push((format!("property {}", property.info.name), Box::new(test)));
    }
    for rejection in &spec.rejections {
        let name = format!("checker rejects {}", rejection.name);
        tests.push((name, Box::new(move || test_checker(spec, rejection))));
    }
    Ok(run_tests(tests, &Options::parse(arguments)))
}

fn test_case(runner: &Runner, rules: &Rules, program: &Program, case: &Case) -> Result<()> {
    let result = rules.judge(runner, program, case)?;
    ensure!(
        !result.verdict.is_failure(),
        "{}: {}\n{}",
        result.verdict,
        result.message,
        result.stderr
    );
    Ok(())
}

fn test_checker(spec: &Spec, Rejection { input, answer, output, .. }: &Rejection) -> Result<()> {
    let checker = spec.checker.as_deref().context("this spec has no checker")?;
    let outcome = Attempt { input, output, answer: Some(answer) }.submit_to(checker);
    let fault = outcome.err().context("the checker accepts it")?;
    ensure!(fault.verdict == Verdict::WrongAnswer, "{}: {fault}", fault.verdict);
    Ok(())
}

/// Cargo builds a package's binary before its tests, one folder above them.
fn solver_executable(name: &str) -> Result<PathBuf> {
    if let Some(path) = env::var_os(format!("CARGO_BIN_EXE_{name}")) {
        return Ok(path.into());
    }
    Ok(env::current_exe()?.ancestors().nth(2).context("cannot find the solver")?.join(name))
}

fn workspace_root(folder: &Path) -> Result<&Path> {
    let is_root = |folder: &&Path| {
        let manifest = files::read_text(&folder.join("Cargo.toml")).unwrap_or_default();
        manifest.parse::<toml::Table>().is_ok_and(|table| table.contains_key("workspace"))
    };
    folder.ancestors().find(is_root).context("the puzzle is in no workspace")
}

fn run_tests(mut tests: Vec<Test>, options: &Options) -> ExitCode {
    tests.retain(|(name, _)| options.selects(name));
    if options.has("--list") {
        tests.iter().for_each(|(name, _)| println!("{name}: test"));
        return ExitCode::SUCCESS;
    }
    println!("\nrunning {}", text::count(tests.len(), "test"));
    let mut failed = 0;
    for (name, test) in &tests {
        match test() {
            Ok(()) => println!("test {name} ... ok"),
            Err(error) => {
                failed += 1;
                println!("test {name} ... FAILED\n{}\n", text::escape_lines(format!("{error:#}")));
            }
        }
    }
    let (word, status) = if failed == 0 { ("ok", 0) } else { ("FAILED", 101) };
    println!(
        "\ntest result: {word}. {} passed; {failed} failed; 0 ignored\n",
        tests.len() - failed
    );
    ExitCode::from(status)
}

/// As much of libtest's command line as `cargo test` and nextest rely on.
#[derive(Default)]
struct Options {
    flags: Vec<String>,
    filters: Vec<String>,
    skipped: Vec<String>,
}

impl Options {
    fn parse(arguments: &[OsString]) -> Self {
        let mut options = Self::default();
        let mut arguments =
            arguments.iter().map(|argument| argument.to_string_lossy().into_owned());
        while let Some(argument) = arguments.next() {
            match argument.as_str() {
                "--skip" => options.skipped.extend(arguments.next()),
                option if OPTIONS_WITH_VALUES.contains(&option) => drop(arguments.next()),
                flag if flag.starts_with('-') => options.flags.push(argument),
                _ => options.filters.push(argument),
            }
        }
        options
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|given| given == flag)
    }

    fn selects(&self, name: &str) -> bool {
        let matches = |filter: &String| {
            if self.has("--exact") { name == filter } else { name.contains(filter) }
        };
        !self.has("--ignored")
            && (self.filters.is_empty() || self.filters.iter().any(matches))
            && !self.skipped.iter().any(matches)
    }
}
