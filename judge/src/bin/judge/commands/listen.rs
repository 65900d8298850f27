use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use judge::text::{self, count, escape};

use super::Exit;
use crate::host::shown;
use crate::intake::companion::Payload;
use crate::intake::scaffold;
use crate::net::loopback::{Request, Response, Server};
use crate::project::store::{Batch, CaseData};
use crate::project::workspace::Workspace;
use crate::ui::console;

/// A contest has no end marker, so with `--once` a silence this long ends it.
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

/// Make puzzles from what the Competitive Companion browser extension sends
#[derive(Args)]
#[command(after_help = "\
Example:
  judge listen --once     then press the extension's button on a problem or a contest")]
pub struct Arguments {
    /// One of the ports that the extension sends to
    #[arg(long, value_name = "N", default_value_t = 27121)]
    port: u16,
    /// End after one problem or contest
    #[arg(long)]
    once: bool,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    Workspace::find()?;
    let server = Server::start(arguments.port, answer).with_context(|| {
        format!("cannot listen on port {}; --port takes another", arguments.port)
    })?;
    console::say(format!(
        "Listening on port {}. Press Competitive Companion's button.",
        server.port
    ));

    let mut exit = Exit::Success;
    let mut arrivals = HashMap::<String, usize>::new();
    loop {
        let timeout =
            if arguments.once && !arrivals.is_empty() { LONGEST_SILENCE } else { Duration::MAX };
        let payload = match server
            .events
            .recv_timeout(timeout)
            .context("the rest of the contest never came")?
        {
            Ok(payload) => payload,
            Err(error) => {
                console::warn(format!("{error:#}"));
                continue;
            }
        };
        if let Err(error) = take(&payload) {
            console::error(&error.context(format!("cannot take {}", escape(&payload.name))));
            exit = Exit::Error;
        }
        let is_complete = payload.batch.is_none_or(|batch| {
            *arrivals.entry(batch.id).and_modify(|arrived| *arrived += 1).or_insert(1) >= batch.size
        });
        if arguments.once && is_complete {
            return Ok(exit);
        }
    }
}

fn answer(request: Request) -> (Response, Option<Result<Payload>>) {
    // cph-submit polls this same port.
    if request.method != "POST" {
        return (Response::empty(405), None);
    }
    let payload = Payload::parse(&request.body);
    (Response::empty(if payload.is_ok() { 200 } else { 400 }), Some(payload))
}

fn take(payload: &Payload) -> Result<()> {
    let workspace = Workspace::find()?;
    let (name, is_new) = choose_name(&workspace, payload)?;
    let mut batch = Batch::new(&workspace.case_folder(&name))?;
    if payload.interactive == Some(true) {
        console::warn(format!(
            "{name} is interactive, so its samples are no cases; give it an `interactor`"
        ));
    } else {
        for (sample, number) in payload.tests.iter().zip(1..) {
            let [input, answer] =
                [&sample.input, &sample.output].map(|text| text::normalise(text.clone().into()));
            batch.offer(
                &format!("sample-{number}"),
                &CaseData { input: input?, answer: Some(answer?) },
            )?;
        }
    }
    let cases = count(batch.commit()?.len(), "new case");
    if payload.uses_files() {
        console::warn(format!(
            "{name} reads or writes files at its site, but the judge uses stdin and stdout"
        ));
    }
    if is_new {
        let source = scaffold::create_puzzle(&workspace, &name, &payload.problem(), false)?;
        console::say(format!("Made {} with {cases}.", shown(&source)));
    } else {
        console::say(format!("Kept {name} as it is, with {cases}."));
    }
    Ok(())
}

/// The puzzle that this problem already has, or else a free name; and whether it is the latter.
fn choose_name(workspace: &Workspace, payload: &Payload) -> Result<(String, bool)> {
    let url = payload.problem().url;
    let base = scaffold::name_for(&payload.name, &payload.url);
    for puzzle in workspace.puzzles()? {
        // Several problems on one page share its address, and a puzzle made by `new` has no title.
        let title = puzzle.settings.title.as_ref().unwrap_or(&puzzle.name);
        let is_named_by_hand = *title == puzzle.name && url.is_some();
        if puzzle.settings.url == url && (*title == payload.name || is_named_by_hand) {
            return Ok((puzzle.name, false));
        }
    }
    let mut names =
        [base.clone()].into_iter().chain((2..).map(|number| format!("{base}-{number}")));
    let free = names.find(|name| scaffold::check_name(workspace, name).is_ok());
    Ok((free.expect("numbers do not run out"), true))
}
