use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use judge::files;
use judge::settings::Seconds;

use super::Exit;
use super::bundle::announce;
use crate::bundle::Bundle;
use crate::project::workspace::Workspace;
use crate::sites::Sites;
use crate::submit::{Decision, Delivery, ProblemChoice, Route, Source};
use crate::ui::{console, submission};

/// Bundle, judge the bundle, send it, and report the site's verdict
#[derive(Args)]
#[command(after_help = "\
Examples:
  judge submit sum
  judge submit sum --site kattis --problem hello --dry-run")]
pub struct Arguments {
    /// The puzzle [default: the one whose folder you are in]
    puzzle: Option<String>,
    /// Where to send it [default: the puzzle's site]
    #[arg(long)]
    site: Option<String>,
    /// The problem's id at the site [default: from the puzzle's url]
    #[arg(long, value_name = "ID", value_parser = NonEmptyStringValueParser::new())]
    problem: Option<String>,
    /// The contest or course that the problem is in [default: from the puzzle's url]
    #[arg(long, value_name = "ID", value_parser = NonEmptyStringValueParser::new())]
    contest: Option<String>,
    /// The Kattis assignment that the problem is in [default: from the puzzle's url]
    #[arg(long, value_name = "ID", conflicts_with = "contest", value_parser = NonEmptyStringValueParser::new())]
    assignment: Option<String>,
    /// The site's own name or number for the language [default: from sites.toml]
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    language: Option<String>,
    /// Send without asking
    #[arg(short, long)]
    yes: bool,
    /// Show what would go where, and stop
    #[arg(long)]
    dry_run: bool,
    /// How long to wait for the verdict, or for the browser extension
    #[arg(long, value_name = "SECONDS", default_value = "120")]
    wait: Seconds,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let workspace = Workspace::find()?;
    let puzzle = workspace.puzzle(arguments.puzzle.as_deref())?;
    let sites = Sites::load(&workspace.root)?;
    let site = sites.for_puzzle(arguments.site.as_deref(), &puzzle.settings)?;
    let url = puzzle.settings.url.as_deref();
    let url = url.filter(|url| sites.at_address(url).is_none_or(|it| it.name == site.name));
    let choice = ProblemChoice {
        puzzle: puzzle.name.clone(),
        id: arguments.problem,
        contest: arguments.contest,
        assignment: arguments.assignment,
        address: url.map(str::parse).transpose().context("the puzzle's `url`")?,
    };
    // Before the slow part. A dry run is of use even without an account.
    let route = Route::find(&site, choice, arguments.language);
    if !arguments.dry_run {
        route.as_ref().map_err(|error| anyhow!("{error:#}"))?.check_credentials()?;
    }

    let bundle = match announce(Bundle::make(&workspace, &puzzle, &site, None)?) {
        Ok(bundle) => bundle,
        Err(exit) => {
            console::note("Nothing was sent.");
            return Ok(exit);
        }
    };
    files::write(&bundle.home, bundle.source())?;
    let source = Source::from(bundle);
    if let Err(error) = preview(&source, &route) {
        ensure!(arguments.dry_run, error);
        console::warn(format!("it cannot be sent as things are: {error:#}"));
    }
    if arguments.dry_run {
        console::say("This was a dry run: nothing was sent.");
        return Ok(Exit::Success);
    }
    ensure!(
        arguments.yes || console::confirm("Send it?")?,
        "nothing was sent; answer y, or give --yes"
    );
    send(&source, route?, arguments.wait.duration())
}

/// Shows as much as is known of what would go where, and fails if that is not enough.
fn preview(source: &Source, route: &Result<Route>) -> Result<()> {
    let route = match route {
        Ok(route) => route,
        Err(error) => {
            submission::show_source(source, None);
            bail!("{error:#}");
        }
    };
    let language = route.language(source);
    submission::show_source(source, language.as_ref().ok().and_then(Option::as_deref));
    submission::show_destination(&route.destination());
    route.warn_of_risks();
    language.and(route.check_credentials())
}

fn send(source: &Source, route: Route, timeout: Duration) -> Result<Exit> {
    let page = route.page.clone();
    let failure = match route.deliver(source)? {
        Delivery::Sent(mut sent) => {
            submission::show_receipt(&mut sent);
            let place = sent.page().map_or("the site".to_owned(), |page| page.to_string());
            let verdict = sent.await_verdict(timeout).with_context(|| {
                format!("the submission was sent, so look for its verdict at {place}")
            })?;
            submission::show_verdict(&verdict);
            return Ok(match verdict.decision {
                Decision::Accepted => Exit::Success,
                Decision::Rejected => Exit::Failure,
                Decision::Undecided => Exit::Error,
            });
        }
        Delivery::Offered(offer) => {
            console::say(format!("Waiting for cph-submit on port {}", offer.port));
            let Err(error) = offer.await_pickup(timeout) else {
                console::say(
                    "Picked up by cph-submit. It sends no verdict back: look in your browser.",
                );
                return Ok(Exit::Success);
            };
            Some(error)
        }
        Delivery::ByHand(failure) => failure,
    };
    failure.iter().for_each(console::error);
    submission::hand_over(source, page.as_ref());
    Ok(if failure.is_some() { Exit::Error } else { Exit::Success })
}
