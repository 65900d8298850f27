//! The subcommands, a file each.

mod add;
mod bundle;
mod completions;
mod import;
mod init;
mod list;
mod listen;
mod login;
mod new;
mod run;
mod show;
mod stress;
mod submit;
mod test;

use std::env;

use anyhow::Result;
use clap::Parser;
use judge::Verdict;

/// The exit status. When several apply, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// The command did what was asked, and nothing failed.
    Success = 0,
    /// A verdict or a property went against the solver.
    Failure = 1,
    /// Anything else: usage, configuration, a faulty case, nothing to check, a refusal.
    Trouble = 2,
}

impl From<Verdict> for Outcome {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Success,
            Verdict::Error | Verdict::Unchecked => Self::Trouble,
            _ => Self::Failure,
        }
    }
}

/// Judge contest solutions locally, find and shrink their bugs, and submit them.
#[derive(Parser)]
#[command(
    name = "judge",
    version,
    after_help = "\
With no command it runs `test`.

Example:
  judge init contest && cd contest
  judge new sum --spec
  judge test sum

Exit status: 0 all is well, 1 a verdict went against the solver, 2 anything else."
)]
pub enum Command {
    Test(Box<test::Arguments>),
    Run(run::Arguments),
    List(list::Arguments),
    Init(init::Arguments),
    New(new::Arguments),
    Add(add::Arguments),
    Import(import::Arguments),
    Listen(listen::Arguments),
    Stress(Box<stress::Arguments>),
    Bundle(bundle::Arguments),
    Submit(submit::Arguments),
    Login(login::Arguments),
    Show(Box<show::Arguments>),
    Completions(completions::Arguments),
}

/// Reads the command line. `judge` and `judge --json` stand for `judge test` and `judge test --json`.
pub fn parse() -> Command {
    let mut arguments: Vec<_> = env::args_os().collect();
    let names_no_command = arguments.get(1).is_none_or(|first| {
        let first = first.to_string_lossy();
        first.starts_with('-') && !matches!(&*first, "-h" | "--help" | "-V" | "--version")
    });
    if names_no_command {
        arguments.insert(1, "test".into());
    }
    Command::parse_from(arguments)
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Test(arguments) => test::run(*arguments),
            Self::Run(arguments) => run::run(arguments),
            Self::List(arguments) => list::run(arguments),
            Self::Init(arguments) => init::run(arguments),
            Self::New(arguments) => new::run(arguments),
            Self::Add(arguments) => add::run(arguments),
            Self::Import(arguments) => import::run(arguments),
            Self::Listen(arguments) => listen::run(arguments),
            Self::Stress(arguments) => stress::run(*arguments),
            Self::Bundle(arguments) => bundle::run(arguments),
            Self::Submit(arguments) => submit::run(arguments),
            Self::Login(arguments) => login::run(arguments),
            Self::Show(arguments) => show::run(*arguments),
            Self::Completions(arguments) => completions::run(arguments),
        }
    }
}
