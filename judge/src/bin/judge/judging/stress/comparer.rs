//! A reference program as the source of answers for a spec's generators.
//!
//! A spec keeps its inputs to itself, but lets a checker overrule its own answers. So the judge
//! offers itself as that checker, which works with a spec of any age.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Result, bail};
use judge::cases::Case;
use judge::check::Checker;
use judge::run::{Limits, Program, Runner};
use judge::{Rules, Verdict};

use crate::judging::reference::Reference;

/// The hidden command that calls [`check`].
pub const COMMAND: &str = "compare-with-reference";
const ACCEPT: u8 = 42;
const REJECT: u8 = 43;

/// A checker that judges an output under `rules`, against what `reference` prints.
pub(super) fn checker(reference: &Program, rules: &Rules) -> Result<Checker> {
    let orders = serde_json::to_string(&(reference, rules))?;
    Ok(Checker::icpc(Program::new(std::env::current_exe()?).with([COMMAND, &orders]), Vec::new()))
}

/// Acts as that checker, and returns its exit status.
pub fn check(orders: &str, input: &Path, feedback: &Path) -> Result<u8> {
    let (reference, rules): (Program, Rules) = serde_json::from_str(orders)?;
    let runner = Runner::new()?;
    let [output, answer] = ["output", "answer"].map(|name| runner.scratch().join(name));
    io::copy(&mut io::stdin(), &mut File::create(&output)?)?;
    fs::write(
        &answer,
        Reference::Program(&reference).solve(&runner, input, Limits::HELPER.wall / 2)?,
    )?;
    let case = Case { name: String::new(), input: input.to_owned(), answer: Some(answer) };
    let result = rules.judge(&runner, &Program::new("cat").with([output]), &case)?;
    fs::write(feedback.join("judgemessage.txt"), &result.message)?;
    match result.verdict {
        Verdict::Accepted => Ok(ACCEPT),
        Verdict::WrongAnswer => Ok(REJECT),
        _ => bail!("{}", result.message),
    }
}
