//! CSES, through the API that its own command-line client uses.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::*;
use serde::Deserialize;
use serde_json::json;

use super::api::{Api, Receipt, Ruling, Standing, keep_asking};
use super::problem::Problem;
use super::tokens;
use crate::host::user;
use crate::net::address::{Address, encode};
use crate::net::client::{Client, Reply, Setback};
use crate::sites::FILE_NAME;

const TOKEN_HEADER: &str = "X-Auth-Token";

/// Where the API is.
pub fn root() -> Result<Address> {
    let root = user::variable("CSES_API_URL");
    let root = root.as_deref().unwrap_or("https://cses.fi/api");
    root.trim_end_matches('/').parse().context("CSES_API_URL")
}

fn client_with(token: &str) -> Client {
    let mut client = Client::default();
    client.set_header(TOKEN_HEADER, token);
    client.conceal(token);
    client
}

const DENIED: Setback =
    Setback::Denied("CSES does not accept the stored token: run `judge login cses`");

/// A token that is of no use until the user approves it on a page.
#[derive(Deserialize)]
pub struct Login {
    #[serde(rename = "X-Auth-Token")]
    pub token: String,
    pub authentication_url: String,
}

impl Login {
    pub fn begin(root: &Address) -> Result<Self> {
        let client = Client::default();
        let reply = client.post(&root.join("login")?, |request| request.send_empty())?;
        if !reply.is_success() {
            bail!("cannot log in to CSES: {}", client.explain(&reply));
        }
        // Not quoted, since it may hold a token.
        serde_json::from_str(&reply.text)
            .ok()
            .context("cannot log in to CSES: the reply is not the expected JSON")
    }

    pub fn wait_for_approval(&self, root: &Address, patience: Duration) -> Result<()> {
        let (mut client, address) = (client_with(&self.token), root.join("login")?);
        let deadline = Instant::now() + patience;
        client.deadline = Some(deadline);
        let approval = keep_asking(deadline, || match client.get(&address) {
            Ok(reply) if reply.is_success() => Ok(Some(())),
            Ok(reply) if reply.is_refusal() && !reply.text.contains("pending_api_key") => {
                bail!("CSES refused the login: {}", client.explain(&reply))
            }
            _ => Ok(None),
        })?;
        let seconds = patience.as_secs_f64();
        approval.with_context(|| format!("the login was not approved within {seconds} s"))
    }
}

pub struct Cses {
    root: Address,
    scope: String,
    task: String,
    client: Client,
}

impl Cses {
    pub fn new(problem: &Problem) -> Result<Self> {
        let task = problem.id.as_deref().or(problem.segment_after("task"));
        let task = task.with_context(|| problem.unnamed("1068"))?.to_owned();
        let scope = match problem.segments().first().map(|first| first.parse::<u64>()) {
            Some(Ok(contest)) => format!("contests/{contest}"),
            _ => "courses/problemset".to_owned(),
        };
        let root = root()?;
        let token = tokens::load(&root)?;
        let token = token.with_context(|| format!("no login to {root}: run `judge login cses`"))?;
        let client = client_with(&token);
        Ok(Self { root, scope, task, client })
    }
}

#[derive(Deserialize)]
struct Submission {
    id: u64,
    status: String,
    pending: bool,
    result: Option<String>,
    compiler: Option<String>,
}

impl Api for Cses {
    fn describe(&self) -> String {
        format!("task {} of {}", self.task, self.scope)
    }

    fn addresses(&self) -> Vec<&Address> {
        vec![&self.root]
    }

    fn client(&mut self) -> &mut Client {
        &mut self.client
    }

    fn send(&self, source: &str) -> Result<Receipt> {
        let body = json!({
            "language": {"name": "Rust", "option": null},
            "filename": FILE_NAME,
            "content": BASE64_STANDARD.encode(source),
        });
        let path = format!("{}/submissions?task={}", self.scope, encode(&self.task));
        let reply = self.client.post(&self.root.join(&path)?, |request| {
            let request = request.content_type("application/json");
            request.send(body.to_string())
        })?;
        receipt(&self.client, &reply)
    }

    fn poll(&self, id: &str) -> Result<Option<Ruling>> {
        let path = format!("{}/submissions/{id}?poll=true", self.scope);
        ruling(&self.client, &self.client.get(&self.root.join(&path)?)?)
    }
}

pub(super) fn receipt(client: &Client, reply: &Reply) -> Result<Receipt> {
    ensure!(reply.status != 401, DENIED);
    if reply.is_refusal() {
        let reason = client.explain(reply);
        return Ok(Receipt::Refused { reason });
    }
    let id = client.json::<Submission>(reply)?.id.to_string();
    Ok(Receipt::Taken { id })
}

pub(super) fn ruling(client: &Client, reply: &Reply) -> Result<Option<Ruling>> {
    ensure!(reply.status != 401, DENIED);
    let submission: Submission = client.json(reply)?;
    if submission.pending {
        return Ok(None);
    }
    let result = submission.result.filter(|result| !result.trim().is_empty());
    let words = result.as_deref().unwrap_or(&submission.status);
    let standing = match words.trim().to_uppercase().as_str() {
        "ACCEPTED" => Standing::Accepted,
        "COMPILE ERROR" => Standing::Rejected,
        "INTERNAL ERROR" | "JUDGE ERROR" => Standing::Undecided,
        // A contest may keep the result to itself.
        _ if result.is_none() => Standing::Undecided,
        _ => Standing::Rejected,
    };
    // Beside an accepted solution, the compiler's output is only warnings.
    let compiler = submission.compiler.filter(|_| standing != Standing::Accepted);
    Ok(Some(Ruling {
        standing,
        words: client.quote(words),
        details: client.quote(&compiler.unwrap_or_default()),
    }))
}
