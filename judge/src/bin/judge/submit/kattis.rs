//! Kattis, as its own `submit.py` speaks to it.

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use serde::Deserialize;
use ureq::unversioned::multipart::{Form, Part};

use super::api::{Api, Receipt, Ruling, Standing};
use super::kattisrc::Kattisrc;
use super::problem::Problem;
use crate::net::address::Address;
use crate::net::client::{Client, Reply, Setback};
use crate::net::html;
use crate::sites::FILE_NAME;

pub struct Session {
    pub account: Kattisrc,
    client: Client,
}

impl Session {
    pub fn load() -> Result<Self> {
        let account = Kattisrc::load()?;
        let mut client = Client::default();
        client.set_header("User-Agent", "kattis-cli-submit");
        client.conceal(&account.secret);
        Ok(Self { account, client })
    }

    pub fn log_in(&mut self) -> Result<()> {
        let Self { account, client } = self;
        let fields = [
            ("user", account.username.as_str()),
            ("script", "true"),
            (account.secret_field, &account.secret),
        ];
        let reply = client.post(&account.login, |request| request.send_form(fields))?;
        match reply.status {
            200 => {}
            401 | 403 => bail!(DENIED),
            _ => bail!("cannot log in to Kattis: {}", client.explain(&reply)),
        }
        let headers = reply.headers.get_all("set-cookie").iter();
        let cookies = headers.filter_map(|header| header.to_str().ok()?.split(';').next());
        let cookies = cookies.collect_vec();
        for (_, value) in cookies.iter().filter_map(|cookie| cookie.split_once('=')) {
            // A short one is a preference such as the language, and would blot out ordinary words.
            if value.len() >= 8 {
                client.conceal(value);
            }
        }
        client.set_header("Cookie", cookies.join("; "));
        Ok(())
    }
}

const DENIED: Setback =
    Setback::Denied("Kattis does not accept the credentials in ~/.kattisrc: download it again");

pub struct Kattis {
    session: Session,
    problem: String,
    contest: Option<String>,
}

impl Kattis {
    pub fn new(problem: &Problem) -> Result<Self> {
        let id = problem.id.as_deref().or(problem.segment_after("problems"));
        Ok(Self {
            problem: id.with_context(|| problem.unnamed("hello"))?.to_owned(),
            contest: problem.segment_after("contests").map(str::to_owned),
            session: Session::load()?,
        })
    }
}

impl Api for Kattis {
    fn describe(&self) -> String {
        let contest = self.contest.iter().map(|it| format!(" of contest {it}"));
        let (contest, user) = (contest.format(""), &self.session.account.username);
        format!("problem {}{contest}, as {user}", self.problem)
    }

    fn addresses(&self) -> Vec<&Address> {
        let account = &self.session.account;
        vec![&account.submit, &account.login, &account.submissions]
    }

    fn client(&mut self) -> &mut Client {
        &mut self.session.client
    }

    fn prepare(&mut self) -> Result<()> {
        self.session.log_in()
    }

    fn send(&self, source: &str) -> Result<Receipt> {
        let Session { account, client } = &self.session;
        let mut form = Form::new()
            .text("submit", "true")
            .text("submit_ctr", "2")
            .text("language", "Rust")
            .text("problem", &self.problem)
            .text("script", "true");
        if let Some(contest) = &self.contest {
            form = form.text("contest", contest);
        }
        let file = Part::bytes(source.as_bytes()).file_name(FILE_NAME);
        let form = form.part("sub_file[]", file.mime_str("application/octet-stream")?);
        let reply = client.post(&account.submit, |request| request.send(form))?;
        receipt(client, &reply)
    }

    fn poll(&self, id: &str) -> Result<Option<Ruling>> {
        let Session { account, client } = &self.session;
        let reply = client.get(&account.submissions.join(&format!("{id}?json"))?)?;
        ruling(client, &reply)
    }

    fn page(&self, id: &str) -> Option<Address> {
        self.session.account.submissions.join(id).ok()
    }
}

pub(super) fn receipt(client: &Client, reply: &Reply) -> Result<Receipt> {
    let (_, rest) = reply.text.split_once("Submission ID: ").unwrap_or_default();
    let id: String = rest.chars().take_while(char::is_ascii_digit).collect();
    let reason = client.explain(reply);
    match reply.status {
        200 if !id.is_empty() => Ok(Receipt::Taken { id }),
        401 => bail!(DENIED),
        200 | 400..500 => Ok(Receipt::Refused { reason }),
        _ => bail!("the site answered: {reason}"),
    }
}

pub(super) fn ruling(client: &Client, reply: &Reply) -> Result<Option<Ruling>> {
    #[derive(Deserialize)]
    struct Status {
        status_id: u32,
        testcase_index: Option<u32>,
        feedback_html: Option<String>,
    }

    if matches!(reply.status, 401 | 403) {
        bail!(DENIED);
    }
    let status: Status = client.json(reply)?;
    let (standing, words) = match status.status_id {
        ..=5 => return Ok(None),
        6 => (Standing::Undecided, "Judge Error"),
        8 => (Standing::Rejected, "Compile Error"),
        9 => (Standing::Rejected, "Run-Time Error"),
        10 => (Standing::Rejected, "Memory Limit Exceeded"),
        11 => (Standing::Rejected, "Output Limit Exceeded"),
        12 => (Standing::Rejected, "Time Limit Exceeded"),
        13 => (Standing::Rejected, "Illegal Function"),
        14 => (Standing::Rejected, "Wrong Answer"),
        16 => (Standing::Accepted, "Accepted"),
        other => (Standing::Undecided, &*format!("unknown status {other}")),
    };
    let words = match (status.status_id, status.testcase_index) {
        (9..=14, Some(case @ 1..)) => format!("{words} on test case {case}"),
        _ => words.to_owned(),
    };
    let feedback = status.feedback_html.as_deref().and_then(html::preformatted);
    Ok(Some(Ruling { standing, words, details: client.quote(&feedback.unwrap_or_default()) }))
}
