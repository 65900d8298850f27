//! Asking a spec: the judge's side of [`judge_spec::protocol`].

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use judge_run::{Exchange, Limits, Program, Runner};
use judge_spec::picture::Picture;
use judge_spec::protocol::{self, Question, Reply};
pub use judge_spec::protocol::{Description, Entry, Move, Rejection, RunOutcome, ValueId};

use crate::check::parse_score;

/// How long a spec's own code may take over one reply.
const PATIENCE: Duration = Limits::HELPER.wall;

/// A compiled spec.
#[derive(Clone, Debug)]
pub struct Spec {
    program: Program,
    pub description: Arc<Description>,
}

impl PartialEq for Spec {
    fn eq(&self, other: &Self) -> bool {
        self.program == other.program
    }
}

/// Why a spec gave no answer. It is never the solver's fault.
#[derive(Debug, thiserror::Error)]
pub enum SpecError {
    #[error("the spec's own code ran out of time: is the input too large for its reference?")]
    TooSlow,
    /// It said so, or crashed.
    #[error("{0}")]
    Broken(String),
}

type Result<T> = std::result::Result<T, SpecError>;

/// A value of a generator or a property.
pub enum Value {
    /// To be judged like a case, against any answer that was planted in it.
    Input { input: String, answer: Option<String> },
    /// For [`Spec::test`].
    Testable,
}

/// What a checker or a property says.
pub enum Ruling {
    /// The output is right, or the property holds.
    Passed,
    /// The output is legal, and has this score.
    Scored(f64),
    /// The property does not apply to the value.
    Discarded,
    /// The solver is at fault, for this reason.
    Wrong(String),
}

impl Spec {
    /// Asks the executable what it has.
    pub fn open(runner: &Runner, executable: &Path) -> anyhow::Result<Self> {
        let program = Program::new(executable).with([protocol::FLAG]).trusted();
        let advice = "a spec needs `harness = false` and a `main` that ends in `Spec::main`";
        let description = match ask(runner, &program, &Question::Describe, PATIENCE) {
            Ok(Reply::Description(description)) => description.into(),
            other => return Err(other.err().unwrap_or_else(unfit)).context(advice),
        };
        Ok(Self { program, description })
    }

    /// The reference's answer, if it gives one within `time`.
    pub fn solve(&self, runner: &Runner, input: &Path, time: Duration) -> Result<String> {
        match ask(runner, &self.program, &Question::Solve { input: read_case(input)? }, time)? {
            Reply::Answer(answer) => Ok(answer),
            _ => Err(unfit()),
        }
    }

    /// The checker's word on an output. The stored answer is put to it first.
    pub fn check(
        &self,
        runner: &Runner,
        input: &Path,
        output: &Path,
        answer: Option<&Path>,
    ) -> Result<Ruling> {
        let answer = answer.map(read_case).transpose()?.filter(|answer| !answer.is_empty());
        let input = read_case(input)?;
        let question = Question::Check { input, output: read_output(output)?, answer };
        ruling(ask(runner, &self.program, &question, PATIENCE)?)
    }

    /// The checker's word on an output that it should reject.
    pub fn check_rejection(&self, runner: &Runner, of: &Rejection) -> Result<Ruling> {
        let Rejection { input, output, answer, .. } = of.clone();
        let question = Question::Check { input, output, answer: Some(answer) };
        ruling(ask(runner, &self.program, &question, PATIENCE)?)
    }

    pub fn draw(&self, runner: &Runner, input: &Path, output: &Path) -> Result<Picture> {
        let question = Question::Draw { input: read_case(input)?, output: read_output(output)? };
        match ask(runner, &self.program, &question, PATIENCE)? {
            Reply::Picture(picture) => Ok(picture),
            _ => Err(unfit()),
        }
    }

    /// `None` if shrinking does not lead that far.
    pub fn value(&self, runner: &Runner, id: &ValueId) -> Result<Option<Value>> {
        match ask(runner, &self.program, &Question::Make(id.clone()), PATIENCE)? {
            Reply::Input { input, answer } => Ok(Some(Value::Input { input, answer })),
            Reply::Testable => Ok(Some(Value::Testable)),
            Reply::NoSuchValue => Ok(None),
            _ => Err(unfit()),
        }
    }

    /// Tries a property on one value. Each input that it has for the solver goes to `run`.
    pub fn test(
        &self,
        runner: &Runner,
        id: &ValueId,
        run: impl FnMut(String) -> RunOutcome,
    ) -> Result<Ruling> {
        ruling(converse(runner, &self.program, &Question::Test(id.clone()), PATIENCE, run)?)
    }
}

fn ask(runner: &Runner, program: &Program, question: &Question, time: Duration) -> Result<Reply> {
    let refuse = |_| RunOutcome::Failed("only a property can run the solver".to_owned());
    converse(runner, program, question, time, refuse)
}

fn converse(
    runner: &Runner,
    program: &Program,
    question: &Question,
    time: Duration,
    mut run: impl FnMut(String) -> RunOutcome,
) -> Result<Reply> {
    let exchange = runner.talk(program, |channel| {
        protocol::send(&channel.stdin, question)?;
        loop {
            match protocol::receive(channel.reader(time))? {
                Reply::Run { input } => protocol::send(&channel.stdin, &run(input))?,
                reply => return Ok(reply),
            }
        }
    });
    match exchange.map_err(|error| SpecError::Broken(error.to_string()))? {
        Exchange::Done(Reply::Broken(reason)) => Err(SpecError::Broken(shown(&reason))),
        Exchange::Done(reply) => Ok(reply),
        Exchange::TimedOut => Err(SpecError::TooSlow),
        Exchange::CutShort(usage) => {
            let limits = Limits { cpu: Duration::MAX, ..Limits::HELPER };
            let reason = usage.failure(limits).map(|(_, reason)| reason);
            let reason = reason.as_deref().unwrap_or("it gave no reply");
            Err(SpecError::Broken(format!("the spec failed: {reason}")))
        }
    }
}

fn ruling(reply: Reply) -> Result<Ruling> {
    match reply {
        Reply::Passed => Ok(Ruling::Passed),
        Reply::Scored(score) => parse_score(&score.to_string(), None)
            .map(Ruling::Scored)
            .map_err(|error| SpecError::Broken(format!("the checker's score: {error}"))),
        Reply::Discarded => Ok(Ruling::Discarded),
        Reply::Wrong(reason) => Ok(Ruling::Wrong(shown(&reason))),
        _ => Err(unfit()),
    }
}

fn unfit() -> SpecError {
    SpecError::Broken("the spec's reply does not fit the question".to_owned())
}

/// A message may quote any amount of a solver's output.
fn shown(message: &str) -> String {
    const LONGEST_MESSAGE: usize = 2000;
    judge_text::escape_lines(judge_text::shorten(message, LONGEST_MESSAGE))
}

fn read_case(path: &Path) -> Result<String> {
    Ok(judge_text::decode(&read(path)?))
}

fn read_output(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read(path)?).into_owned())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |error| SpecError::Broken(format!("cannot read {}: {error}", path.display()));
    fs::read(path).map_err(unreadable)
}
