//! DOMjudge, configured as its own `submit` client is.

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::*;
use itertools::Itertools;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use ureq::unversioned::multipart::{Form, Part};

use super::api::{Api, Receipt, Ruling, Standing};
use super::netrc::Account;
use super::problem::Problem;
use crate::host::user;
use crate::net::address::{Address, encode};
use crate::net::client::{Client, Reply, Setback};
use crate::sites::FILE_NAME;

/// A contest, a language or a problem.
#[derive(Deserialize)]
struct Entry {
    id: String,
    shortname: Option<String>,
    label: Option<String>,
    extensions: Option<Vec<String>>,
}

impl Entry {
    /// What a contestant calls it.
    fn name(&self) -> &str {
        let name = self.shortname.as_ref().or(self.label.as_ref());
        name.unwrap_or(&self.id)
    }
}

pub struct Session {
    pub root: Address,
    pub user: String,
    client: Client,
}

impl Session {
    pub fn load() -> Result<Self> {
        let base = user::variable("SUBMITBASEURL")
            .context("set SUBMITBASEURL to the address of the DOMjudge server")?;
        let base: Address = base.parse().context("SUBMITBASEURL")?;
        let Account { login, password } = Account::load(base.host())?;
        let basic = BASE64_STANDARD.encode(format!("{login}:{password}"));
        let mut client = Client::default();
        client.set_header("Authorization", format!("Basic {basic}"));
        client.conceal(&basic);
        client.conceal(&password);
        Ok(Self { root: base.join("api")?, user: login, client })
    }

    /// The id of the contest that `SUBMITCONTEST` names, or of the only one.
    pub fn contest(&self) -> Result<String> {
        let contests: Vec<Entry> = self.get("contests")?;
        match (user::variable("SUBMITCONTEST"), contests.as_slice()) {
            (_, []) => bail!("the server has no contest that {} can see", self.user),
            (Some(wanted), _) => self.choose("contest", &wanted, &contests),
            (None, [only]) => Ok(only.id.clone()),
            (None, _) => bail!("set SUBMITCONTEST to one of {}", self.names(&contests)),
        }
    }

    fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        let reply = self.client.get(&self.root.join(path)?)?;
        ensure!(reply.status != 401, DENIED);
        self.client.json(&reply)
    }

    /// A name wins over an id: problem `2` of a contest need not have the id 2.
    fn choose(&self, kind: &str, wanted: &str, entries: &[Entry]) -> Result<String> {
        let is_wanted = |text: &str| text.to_lowercase() == wanted.to_lowercase();
        let named = entries.iter().find(|entry| is_wanted(entry.name()));
        match named.or_else(|| entries.iter().find(|entry| is_wanted(&entry.id))) {
            Some(entry) => Ok(entry.id.clone()),
            None => bail!("no {kind} is named {wanted:?}; there are: {}", self.names(entries)),
        }
    }

    fn names(&self, entries: &[Entry]) -> String {
        let names = entries.iter().map(Entry::name).join(", ");
        self.client.quote(&names)
    }
}

const DENIED: Setback = Setback::Denied("DOMjudge does not accept the credentials in ~/.netrc");

pub struct Domjudge {
    session: Session,
    wanted: String,
    /// The server's own ids, which `prepare` looks up.
    contest_path: String,
    language: String,
    problem: String,
}

impl Domjudge {
    pub fn new(problem: &Problem) -> Result<Self> {
        let wanted = problem.id.as_deref().or(problem.segment_after("problems"));
        Ok(Self {
            session: Session::load()?,
            // A guess is safe here, because it is checked against the contest's own list.
            wanted: wanted.unwrap_or(&problem.puzzle).to_owned(),
            contest_path: String::new(),
            language: String::new(),
            problem: String::new(),
        })
    }
}

impl Api for Domjudge {
    fn describe(&self) -> String {
        let contest = user::variable("SUBMITCONTEST");
        let contest = contest.map_or("the only contest".into(), |it| format!("contest {it}"));
        let user = &self.session.user;
        format!("problem {} of {contest}, as {user}", self.wanted)
    }

    fn addresses(&self) -> Vec<&Address> {
        vec![&self.session.root]
    }

    fn client(&mut self) -> &mut Client {
        &mut self.session.client
    }

    fn prepare(&mut self) -> Result<()> {
        let session = &self.session;
        let contest = format!("contests/{}", encode(&session.contest()?));
        let languages: Vec<Entry> = session.get(&format!("{contest}/languages"))?;
        let is_rust = |entry: &Entry| entry.extensions.iter().flatten().any(|it| it == "rs");
        let rust = languages.into_iter().find(is_rust).context(
            "this contest does not take Rust: it is switched off until the jury enables it",
        )?;
        let problems: Vec<Entry> = session.get(&format!("{contest}/problems"))?;
        let problem = session.choose("problem", &self.wanted, &problems);
        self.problem = problem.context("name the problem with `--problem`")?;
        (self.contest_path, self.language) = (contest, rust.id);
        Ok(())
    }

    fn send(&self, source: &str) -> Result<Receipt> {
        let Session { root, client, .. } = &self.session;
        let file = Part::bytes(source.as_bytes()).file_name(FILE_NAME);
        let form = Form::new()
            .text("problem", &self.problem)
            .text("language", &self.language)
            .part("code[]", file.mime_str("application/octet-stream")?);
        let address = root.join(&format!("{}/submissions", self.contest_path))?;
        let reply = client.post(&address, |request| request.send(form))?;
        receipt(client, &reply)
    }

    fn poll(&self, id: &str) -> Result<Option<Ruling>> {
        let Session { root, client, .. } = &self.session;
        let (contest, query) = (&self.contest_path, encode(id));
        let address = root.join(&format!("{contest}/judgements?submission_id={query}"))?;
        ruling(client, &client.get(&address)?, id)
    }
}

pub(super) fn receipt(client: &Client, reply: &Reply) -> Result<Receipt> {
    ensure!(reply.status != 401, DENIED);
    if reply.is_refusal() {
        let reason = client.explain(reply);
        return Ok(Receipt::Refused { reason });
    }
    let Entry { id, .. } = client.json(reply)?;
    Ok(Receipt::Taken { id })
}

pub(super) fn ruling(client: &Client, reply: &Reply, id: &str) -> Result<Option<Ruling>> {
    #[derive(Deserialize)]
    struct Judgement {
        submission_id: Option<String>,
        judgement_type_id: Option<String>,
        current: Option<bool>,
    }

    ensure!(reply.status != 401, DENIED);
    let judgements: Vec<Judgement> = client.json(reply)?;
    let ours = judgements.into_iter().rfind(|judgement| {
        let is_ours = judgement.submission_id.as_ref().is_none_or(|it| it == id);
        is_ours && judgement.current != Some(false)
    });
    let Some(code) = ours.and_then(|judgement| judgement.judgement_type_id) else {
        return Ok(None);
    };
    let (standing, meaning) = match code.as_str() {
        "AC" => (Standing::Accepted, "Accepted"),
        "WA" => (Standing::Rejected, "Wrong Answer"),
        "TLE" => (Standing::Rejected, "Time Limit Exceeded"),
        "RTE" => (Standing::Rejected, "Run-Time Error"),
        "MLE" => (Standing::Rejected, "Memory Limit Exceeded"),
        "OLE" => (Standing::Rejected, "Output Limit Exceeded"),
        "NO" => (Standing::Rejected, "No Output"),
        "CE" => (Standing::Rejected, "Compile Error"),
        "JE" => (Standing::Undecided, "Judge Error"),
        _ => (Standing::Rejected, "Not accepted"),
    };
    Ok(Some(Ruling {
        standing,
        words: format!("{meaning} ({})", client.quote(&code)),
        details: String::new(),
    }))
}
