//! What the sites with an API have in common: send once, then ask until the verdict is in.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Error, Result, anyhow};

use crate::net::address::Address;
use crate::net::client::{Client, Setback};

/// One problem at one site.
pub trait Api {
    /// The problem and the account, for the user to confirm.
    fn describe(&self) -> String;

    /// Everywhere that credentials will go; first, where the submission will.
    fn addresses(&self) -> Vec<&Address>;

    fn client(&mut self) -> &mut Client;

    /// Whatever comes before the submission, such as logging in. Sends no source.
    fn prepare(&mut self) -> Result<()> {
        Ok(())
    }

    /// Makes exactly one request. After an error other than a [`Setback`], the source may have arrived.
    fn send(&self, source: &str) -> Result<Receipt>;

    /// Asks once; `None` while the submission is being judged.
    fn poll(&self, id: &str) -> Result<Option<Ruling>>;

    /// Where a person can see the submission.
    fn page(&self, _id: &str) -> Option<Address> {
        None
    }
}

pub enum Receipt {
    Taken { id: String },
    Refused { reason: String },
}

#[derive(Debug, PartialEq)]
pub enum Standing {
    Accepted,
    Rejected,
    /// The site failed, or said something that we cannot read as either.
    Undecided,
}

/// A verdict as the site gave it.
pub struct Ruling {
    pub standing: Standing,
    pub words: String,
    /// Such as the compiler's output.
    pub details: String,
}

/// Asks for the verdict, ever less often, until it comes or `patience` runs out.
pub fn follow(api: &mut dyn Api, id: &str, patience: Duration) -> Result<Ruling> {
    let deadline = Instant::now() + patience;
    api.client().deadline = Some(deadline);
    let mut trouble = None;
    let ruling = keep_asking(deadline, || match api.poll(id) {
        Err(error) if !matches!(error.downcast_ref(), Some(Setback::Denied(_))) => {
            trouble = Some(error);
            Ok(None)
        }
        answer => {
            trouble = None;
            answer
        }
    })?;
    ruling.ok_or_else(|| {
        let message = format!("no verdict within {} s", patience.as_secs_f64());
        match trouble {
            Some(trouble) => Error::context(trouble, message),
            None => anyhow!(message),
        }
    })
}

/// Calls `ask` with growing pauses until it has an answer; `None` if it has none by `deadline`.
pub fn keep_asking<T>(
    deadline: Instant,
    mut ask: impl FnMut() -> Result<Option<T>>,
) -> Result<Option<T>> {
    let mut pause = Duration::from_millis(250);
    loop {
        let answer = ask()?;
        let left = deadline.saturating_duration_since(Instant::now());
        if answer.is_some() || left.is_zero() {
            return Ok(answer);
        }
        thread::sleep(pause.min(left));
        pause = pause.mul_f64(1.5).min(Duration::from_secs(5));
    }
}
