use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use judge::files;
use judge::settings::Seconds;

use super::Exit;
use super::bundle::announce;
use crate::bundle::Bundle;
use crate::host::shown;
use crate::project::workspace::Workspace;
use crate::sites::Sites;
use crate::submit::{Problem, Route};
use crate::ui::console;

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
    let problem = Problem {
        puzzle: puzzle.name.clone(),
        id: arguments.problem,
        address: url.map(str::parse).transpose().context("the puzzle's `url`")?,
    };
    // Before the slow part. A dry run is of use even without an account.
    let route = match Route::find(&site, problem) {
        Err(error) if !arguments.dry_run => return Err(error),
        route => route,
    };

    let bundle = match announce(Bundle::make(&workspace, &puzzle, &site, None)?) {
        Ok(bundle) => bundle,
        Err(exit) => {
            console::note("Nothing was sent.");
            return Ok(exit);
        }
    };
    files::write(&bundle.home, bundle.source())?;
    console::say(format!("File: {}", shown(&bundle.home)));
    match &route {
        Ok(route) => route.announce(),
        Err(error) => console::warn(format!("it cannot be sent as things are: {error:#}")),
    }
    if arguments.dry_run {
        console::say("This was a dry run: nothing was sent.");
        return Ok(Exit::Success);
    }
    ensure!(
        arguments.yes || console::confirm("Send it?")?,
        "nothing was sent; answer y, or give --yes"
    );
    route?.deliver(&bundle, arguments.wait.duration())
}
