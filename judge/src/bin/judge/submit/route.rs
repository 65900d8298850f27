//! Takes a bundle to its site by whichever way the site allows, and says what happened.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use itertools::Itertools;
use judge::text::escape;

use super::Problem;
use super::api::{self, Api, Receipt, Standing};
use super::cph::Codeforces;
use super::cses::Cses;
use super::domjudge::Domjudge;
use super::kattis::Kattis;
use crate::bundle::Bundle;
use crate::commands::Exit;
use crate::events;
use crate::host::shown;
use crate::net::address::Address;
use crate::net::client::Setback;
use crate::sites::{Profile, Protocol};
use crate::ui::console::{self, BAD, CAUTION, GOOD};
use crate::ui::desktop;

enum Way {
    Direct(Box<dyn Api>),
    Extension(Codeforces),
    Clipboard,
}

pub struct Route<'a> {
    site: &'a Profile,
    way: Way,
    /// The problem's page.
    page: Option<Address>,
}

impl<'a> Route<'a> {
    /// Reads the credentials that the site needs, but contacts nobody.
    pub fn find(site: &'a Profile, problem: Problem) -> Result<Self> {
        let way = match site.protocol {
            Protocol::Clipboard => Way::Clipboard,
            Protocol::CphSubmit => Way::Extension(Codeforces::new(&problem)?),
            Protocol::Cses => Way::Direct(Box::new(Cses::new(&problem)?)),
            Protocol::Domjudge => Way::Direct(Box::new(Domjudge::new(&problem)?)),
            Protocol::Kattis => Way::Direct(Box::new(Kattis::new(&problem)?)),
        };
        let page = match &way {
            Way::Extension(codeforces) => Some(codeforces.address.clone()),
            // With `--problem`, the puzzle's own page may be that of another problem.
            _ => problem.address.filter(|_| problem.id.is_none()),
        };
        Ok(Self { site, way, page })
    }

    /// Shows where the source would go.
    pub fn announce(&self) {
        let title = &self.site.title;
        let destination = match (&self.way, &self.page) {
            (Way::Direct(api), _) => {
                format!("{title} at {}, {}", api.addresses()[0].origin(), api.describe())
            }
            (Way::Extension(problem), _) => {
                format!("{title}, problem {}, through the cph-submit extension", problem.name)
            }
            (Way::Clipboard, Some(page)) => format!("the clipboard, for {page}"),
            (Way::Clipboard, None) => "the clipboard".to_owned(),
        };
        console::say(format!("To:   {destination}"));
        if let Way::Direct(api) = &self.way {
            let addresses = api.addresses();
            warn_of_plain_http(addresses.iter().copied());
            if let Some(page) = self.page.as_ref().filter(|it| !it.is_within(addresses[0].host())) {
                console::warn(format!("the puzzle is from another host, {}", page.host()));
            }
        }
    }

    pub fn deliver(self, bundle: &Bundle, patience: Duration) -> Result<Exit> {
        let Self { site, way, page } = self;
        let trouble = match way {
            Way::Clipboard => {
                hand_over(bundle, page.as_ref());
                return Ok(Exit::Success);
            }
            Way::Direct(mut api) => match send(&mut *api, bundle)? {
                Receipt::Taken { id } => return follow(&mut *api, &id, patience),
                Receipt::Refused { reason } => {
                    let refusal = anyhow!("{} refused the submission: {reason}", site.title);
                    // Its API may not take what its pages do.
                    if site.protocol != Protocol::Cses {
                        return Err(refusal);
                    }
                    refusal
                }
            },
            Way::Extension(problem) => match offer(site, &problem, bundle, patience) {
                Ok(()) => return Ok(Exit::Success),
                Err(error) => error,
            },
        };
        console::error(&trouble);
        hand_over(bundle, page.as_ref());
        Ok(Exit::Error)
    }
}

pub fn warn_of_plain_http<'a>(addresses: impl IntoIterator<Item = &'a Address>) {
    let exposed = addresses.into_iter().filter(|address| address.is_exposed());
    for origin in exposed.map(Address::origin).unique() {
        console::warn(format!("{origin} is plain HTTP: your credentials can be read on the way"));
    }
}

fn send(api: &mut dyn Api, bundle: &Bundle) -> Result<Receipt> {
    let _progress = events::task("sending");
    api.prepare().context("nothing was sent")?;
    api.send(bundle.source()).map_err(|error| match error.is::<Setback>() {
        true => error.context("nothing was submitted"),
        false => error.context(
            "the submission may or may not have arrived, so look at the site before sending again",
        ),
    })
}

fn follow(api: &mut dyn Api, id: &str, patience: Duration) -> Result<Exit> {
    let shown_id = api.client().quote(id);
    let page = api.page(id).map(|page| format!(": {page}"));
    console::say(format!("Sent as submission {shown_id}{}", page.unwrap_or_default()));
    let progress = events::task("waiting for the verdict");
    let ruling = api::follow(api, id, patience);
    drop(progress);
    let ruling = ruling.context("the submission was sent, so look for its verdict at the site")?;
    let (style, outcome) = match ruling.standing {
        Standing::Accepted => (GOOD, Exit::Success),
        Standing::Rejected => (BAD, Exit::Failure),
        Standing::Undecided => (CAUTION, Exit::Error),
    };
    console::print(format!("Verdict: {style}{}{style:#}\n", escape(&ruling.words)));
    if !ruling.details.is_empty() {
        console::say(ruling.details);
    }
    Ok(outcome)
}

fn offer(site: &Profile, problem: &Codeforces, bundle: &Bundle, patience: Duration) -> Result<()> {
    let edition = &bundle.editions[0];
    let language = site.language_id(*edition);
    let language = language
        .with_context(|| format!("`language-ids` of {} has no entry for {edition}", site.name))?;
    let offer = problem.offer(bundle.source(), language, site.port).with_context(|| {
        format!(
            "cph-submit asks on port {}, which is taken (by `judge listen` or an editor?)",
            site.port
        )
    })?;
    console::say(format!("Waiting for cph-submit on port {}", offer.port()));
    if !offer.await_pickup(patience) {
        let seconds = patience.as_secs_f64();
        bail!("cph-submit did not ask within {seconds} s; is the extension installed?");
    }
    console::say("Picked up by cph-submit. It sends no verdict back: look in your browser.");
    Ok(())
}

/// Leaves the last step to the user.
fn hand_over(bundle: &Bundle, page: Option<&Address>) {
    console::say(match desktop::copy(bundle.source()) {
        true => "Copied to the clipboard.".to_owned(),
        false => format!("There is no clipboard here. The file is {}", shown(&bundle.home)),
    });
    if let Some(page) = page {
        let verb = if desktop::open(page.to_string()) { "Opened" } else { "The problem is at" };
        console::say(format!("{verb} {page}"));
    }
    console::say("It is not submitted yet: paste it into the site's form.");
}
