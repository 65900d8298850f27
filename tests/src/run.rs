//! A finished process, and assertions that show all of its output when they fail.

use std::fmt;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

pub struct Run {
    /// `None` after a signal.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Runs `command` to its end on this input.
    pub fn of(command: &mut Command, stdin: impl AsRef<[u8]>) -> Self {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(stdin.as_ref()).unwrap();
        file.rewind().unwrap();
        let output =
            command.stdin(file).output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{self}");
        self
    }

    /// Asserts that stdout or stderr holds `text`.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.stdout.contains(text) || self.stderr.contains(text), "no {text:?} in {self}");
        self
    }

    /// Stdout as the one JSON document that it must be.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self}"))
    }

    /// Runs a snapshot's assertion with times and memory filtered out, since they change.
    pub fn steadily(&self, assert: impl FnOnce(&str)) {
        let filters = vec![(r" +[0-9.]+ m?s ", " [time] "), (r" +[0-9.]+ [KM]iB", " [memory]")];
        insta::with_settings!({ filters => filters }, { assert(&self.stdout) });
    }
}

impl fmt::Display for Run {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { code, stdout, stderr } = self;
        write!(formatter, "exit {code:?}\n--- stdout\n{stdout:.8000}\n--- stderr\n{stderr:.8000}")
    }
}

/// A path as one word of a CMD.
pub fn quoted(path: impl AsRef<Path>) -> String {
    format!("'{}'", path.as_ref().to_str().unwrap().replace('\'', r"'\''"))
}

/// Waits for something that another process brings about. The deadline only keeps a test from hanging.
#[track_caller]
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !has_happened() {
        assert!(started.elapsed() < Duration::from_secs(120), "still waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}
