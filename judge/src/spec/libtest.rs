//! As much of libtest's command line and output as `cargo test` and nextest rely on.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;

use crate::text;

/// Options whose value is a separate argument, and so no filter.
const OPTIONS_WITH_VALUES: [&str; 5] = ["--color", "--format", "--logfile", "--test-threads", "-Z"];

/// A test that did not fail.
pub(super) enum Passed {
    Checked,
    /// It ran, but for this reason it shows little.
    Unchecked(String),
}

/// A test's name, and how to run it.
pub(super) type Named<'a> = (String, Box<dyn Fn() -> Result<Passed> + 'a>);

pub(super) fn run(mut tests: Vec<Named>, arguments: &[OsString]) -> ExitCode {
    let options = Options::parse(arguments);
    tests.retain(|(name, _)| options.selects(name));
    if options.has("--list") {
        tests.iter().for_each(|(name, _)| println!("{name}: test"));
        return ExitCode::SUCCESS;
    }
    println!("\nrunning {}", text::count(tests.len(), "test"));
    let (mut failed, mut ignored) = (0, 0);
    for (name, test) in &tests {
        match test() {
            Ok(Passed::Checked) => println!("test {name} ... ok"),
            Ok(Passed::Unchecked(reason)) => {
                ignored += 1;
                println!("test {name} ... ignored, {reason}");
            }
            Err(error) => {
                failed += 1;
                println!("test {name} ... FAILED\n{}\n", text::escape_lines(format!("{error:#}")));
            }
        }
    }
    let (word, status) = if failed == 0 { ("ok", 0) } else { ("FAILED", 101) };
    let passed = tests.len() - failed - ignored;
    println!("\ntest result: {word}. {passed} passed; {failed} failed; {ignored} ignored\n");
    ExitCode::from(status)
}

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
