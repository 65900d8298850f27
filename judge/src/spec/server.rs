//! A spec's side of the protocol.

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::fault::blame_spec;
use super::protocol::{Greeting, Request, VERSION};
use super::{Attempt, Capabilities, Spec};
use crate::check::{ICPC_ACCEPT, ICPC_MESSAGE_FILE, ICPC_REJECT};
use crate::run::{Limits, Runner};
use crate::{Verdict, text};

/// Acts as an ICPC checker.
pub(super) fn check(spec: &Spec, input: &Path, answer: &Path, feedback: &Path) -> Result<ExitCode> {
    let checker = spec.checker.as_deref().context("this spec has no checker")?;
    let (input, answer) = (read_tidy(input)?, read_tidy(answer)?);
    let mut output = Vec::new();
    std::io::copy(&mut std::io::stdin(), &mut output)?;
    let attempt = Attempt {
        input: &input,
        output: &String::from_utf8_lossy(&output),
        answer: Some(&*answer).filter(|answer| !answer.is_empty()),
    };
    let Err(fault) = attempt.submit_to(checker) else {
        return Ok(ICPC_ACCEPT.into());
    };
    fs::write(feedback.join(ICPC_MESSAGE_FILE), &fault.message)?;
    Ok(if fault.verdict == Verdict::Error { ExitCode::FAILURE } else { ICPC_REJECT.into() })
}

/// Answers one request.
pub(super) fn answer(spec: &Spec, request: &Path, reply: &Path) -> Result<ExitCode> {
    let request = serde_json::from_slice(&fs::read(request)?)
        .context("this workspace's copy of the judge library does not know that request")?;
    let json = match request {
        Request::Greeting => serde_json::to_vec(&Greeting {
            version: Some(VERSION),
            capabilities: Capabilities {
                has_checker: spec.checker.is_some(),
                has_reference: spec.reference.is_some(),
                has_picture: spec.picture.is_some(),
                properties: spec.properties.iter().map(|property| property.info.clone()).collect(),
            },
            planted: Some(spec.planted.clone()),
        }),
        Request::Search { property, search } => {
            let property = spec.properties.get(property).context("there is no such property")?;
            let runner = Runner::new()?;
            limit_own_time()?;
            serde_json::to_vec(&property.search(spec, &runner, &search))
        }
        Request::Solve { input } => serde_json::to_vec(&spec.solve(&read_tidy(&input)?)?),
        Request::Draw { input, output } => {
            let draw = spec.picture.as_deref().context("this spec has no picture")?;
            let (input, output) = (read_tidy(&input)?, fs::read(output)?);
            let output = String::from_utf8_lossy(&output);
            serde_json::to_vec(&blame_spec("the picture failed", || draw(&input, &output))?)
        }
    };
    fs::write(reply, json?)?;
    Ok(ExitCode::SUCCESS)
}

/// Ends a reference that loops. The judge cannot, since the time it sees includes the solver's.
fn limit_own_time() -> Result<()> {
    let maximum = getrlimit(Resource::Cpu).maximum;
    let seconds = Limits::HELPER.cpu.as_secs().min(maximum.unwrap_or(u64::MAX));
    Ok(setrlimit(Resource::Cpu, Rlimit { current: Some(seconds), maximum })?)
}

fn read_tidy(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(String::from_utf8_lossy(&text::normalise(bytes)?).into_owned())
}
