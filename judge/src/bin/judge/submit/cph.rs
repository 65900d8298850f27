//! Codeforces, through the cph-submit browser extension, which keeps asking us for work.

use std::io;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::problem::Problem;
use crate::net::address::Address;
use crate::net::loopback::{Response, Server};

const DOMAIN: &str = "codeforces.com";

pub struct Codeforces {
    pub address: Address,
    /// Contest and index, such as `954G`.
    pub name: String,
}

impl Codeforces {
    pub fn new(problem: &Problem) -> Result<Self> {
        let unnamed = || problem.unnamed("954G");
        if let Some(id) = &problem.id {
            let name = id.to_uppercase();
            let index = name.trim_start_matches(|it: char| it.is_ascii_digit());
            let contest = &name[..name.len() - index.len()];
            let is_index = !index.is_empty() && index.chars().all(|it| it.is_ascii_alphanumeric());
            ensure!(
                is_index && !contest.is_empty(),
                "{id:?} is not a contest and an index, such as 954G"
            );
            // Codeforces numbers its gyms from here.
            let kind = if contest.len() >= 6 { "gym" } else { "contest" };
            let address = format!("https://{DOMAIN}/{kind}/{contest}/problem/{index}").parse()?;
            return Ok(Self { address, name });
        }
        let address = problem.address.clone().with_context(unnamed)?;
        // The extension pastes the source into whatever page it is given.
        ensure!(
            address.is_within(DOMAIN),
            "{address} is not at {DOMAIN}, so it is not handed to cph-submit"
        );
        let name = match problem.segments()[..] {
            [.., "contest" | "gym", contest, "problem", index]
            | ["problemset", "problem" | "gymProblem", contest, index] => {
                format!("{contest}{index}")
            }
            _ => anyhow::bail!(unnamed()),
        };
        Ok(Self { address, name })
    }

    /// Holds the source out on `port`, for the first request of the extension only.
    pub fn offer(&self, source: &str, language_id: u32, port: u16) -> io::Result<Offer> {
        let mut work = Some(json!({
            "empty": false,
            "url": self.address.to_string(),
            "problemName": self.name,
            "sourceCode": source,
            "languageId": language_id,
        }));
        let server = Server::start(port, move |request| {
            if (&*request.method, &*request.path) != ("GET", "/getSubmit") {
                return (Response::empty(404), None);
            }
            if request.header("cph-submit") != Some("true") {
                return (Response::empty(403), None);
            }
            let picked_up = work.is_some().then_some(());
            let body = work.take().unwrap_or(json!({"empty": true})).to_string();
            (Response { status: 200, body }, picked_up)
        });
        server.map(Offer)
    }
}

pub struct Offer(Server<()>);

impl Offer {
    pub fn port(&self) -> u16 {
        self.0.port
    }

    /// Whether the extension took the source in time. Either way the offer ends here.
    pub fn await_pickup(self, patience: Duration) -> bool {
        self.0.events.recv_timeout(patience).is_ok() || self.0.stop().next().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(id: Option<&str>, url: &str) -> Result<Codeforces> {
        Codeforces::new(&Problem {
            puzzle: "sum".into(),
            id: id.map(Into::into),
            address: url.parse().ok(),
        })
    }

    #[test]
    fn every_form_of_address_names_the_problem() {
        for path in [
            "contest/954/problem/G1",
            "problemset/problem/954/G1?locale=en",
            "group/abc/contest/954/problem/G1/",
        ] {
            let found = find(None, &format!("https://codeforces.com/{path}"));
            assert_eq!(found.unwrap().name, "954G1");
        }
        let address = find(Some("954g1"), "").unwrap().address.to_string();
        assert_eq!(address, "https://codeforces.com/contest/954/problem/G1");
    }

    #[test]
    fn nothing_but_a_codeforces_problem_is_handed_over() {
        assert!(find(None, "https://codeforces.com.test/contest/1/problem/A").is_err());
        assert!(find(Some("1/../A"), "").is_err());
        assert!(find(Some("A"), "").is_err());
    }
}
