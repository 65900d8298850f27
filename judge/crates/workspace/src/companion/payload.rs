//! What the Competitive Companion browser extension sends: one JSON object for each problem.

use anyhow::{Context, Result};
use judge_run::FileName;
use serde::Deserialize;

use crate::scaffold::PuzzleDetails;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Payload {
    pub name: String,
    #[serde(default)]
    pub url: String,
    pub interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    pub tests: Vec<Sample>,
    input: Option<Channel>,
    output: Option<Channel>,
    pub batch: Option<BatchInfo>,
}

#[derive(Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

/// A contest comes as `size` payloads with one `id`.
#[derive(Deserialize)]
pub struct BatchInfo {
    pub id: String,
    pub size: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Channel {
    file_name: Option<String>,
    #[serde(rename = "type")]
    kind: String,
}

impl Payload {
    /// A draft of the input's format, where the samples suggest one.
    pub(crate) fn guess_format(&self) -> Option<String> {
        let samples = self.tests.iter().filter(|_| self.interactive != Some(true));
        judge_format::guess(&samples.map(|sample| &sample.input).collect::<Vec<_>>())
    }

    pub fn parse(body: &[u8]) -> Result<Self> {
        serde_json::from_slice(body).context("a request was no problem from Competitive Companion")
    }

    /// A limit that makes no sense, such as the 0 of a page that gives none, is left out.
    pub fn details(&self) -> PuzzleDetails {
        // Where the input is a download, the output is an upload, and its name binds no program.
        let file = |channel: &Option<Channel>| {
            channel.as_ref().filter(|_| !self.uses_unnamed_files())?.file()
        };
        PuzzleDetails {
            title: self.name.clone(),
            url: Some(self.url.clone()).filter(|url| !url.is_empty()),
            time_limit: self
                .time_limit
                .and_then(|milliseconds| (milliseconds / 1000.0).try_into().ok()),
            memory_limit: self.memory_limit.and_then(|megabytes| megabytes.try_into().ok()),
            input_file: file(&self.input),
            output_file: file(&self.output),
        }
    }

    /// Whether it reads or writes a file that has no plain name, such as a download.
    pub(crate) fn uses_unnamed_files(&self) -> bool {
        let mut channels = self.input.iter().chain(&self.output);
        channels.any(|channel| {
            !matches!(channel.kind.as_str(), "stdin" | "stdout") && channel.file().is_none()
        })
    }
}

impl Channel {
    fn file(&self) -> Option<FileName> {
        self.file_name.as_ref().filter(|_| self.kind == "file")?.parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_whose_input_is_a_download_uses_stdin_and_stdout() {
        let body = br#"{"name": "A", "tests": [], "input": {"type": "regex", "pattern": "a_.*input[.]txt"},
            "output": {"type": "file", "fileName": "a_output.txt"}}"#;
        let details = Payload::parse(body).unwrap().details();
        assert!(details.input_file.is_none() && details.output_file.is_none());
    }

    #[test]
    fn a_damaged_payload_is_refused_with_its_place_or_has_sane_limits() {
        let sample = r#"{"name": "A. Sum", "url": "https://example.org/a", "timeLimit": 1500, "memoryLimit": 64,
            "tests": [{"input": "1\n", "output": "1\n"}], "input": {"type": "stdin"}, "batch": {"id": "x", "size": 1}}"#;
        damage::for_damaged(sample, |body| match Payload::parse(body) {
            Ok(payload) => assert!(
                payload.details().time_limit.is_none_or(|limit| !limit.duration().is_zero())
            ),
            Err(error) => assert!(format!("{error:#}").contains("at line"), "{error:#}"),
        });
    }
}
