//! One case as a web page that needs no other file and no network.

mod excerpt;
mod player;

use std::fmt::Write;
use std::fs::File;
use std::path::Path;

use anyhow::Result;
use judge::cases::{self, Case};
use judge::compare::Excerpt as Place;
use judge::picture::{Escaped, Picture};
use judge::{CaseResult, Rules, Verdict};

use excerpt::Excerpt;

/// Even a slip in escaping could not make the page fetch anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub struct Page<'a> {
    pub title: &'a str,
    pub puzzle: &'a str,
    pub case: &'a Case,
    pub rules: &'a Rules,
    pub result: &'a CaseResult,
    /// The file that holds what the program printed.
    pub output: &'a Path,
    /// `None` for a puzzle that has no drawing.
    pub picture: Result<Option<Picture>>,
}

impl Page<'_> {
    pub fn to_html(&self) -> Result<String> {
        let (title, case) = (Escaped(self.title), Escaped(&self.case.name));
        let style = include_str!("style.css");
        let mut html = format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <title>{title}: {case}</title>\n<style>\n{style}</style>\n</head>\n<body>\n"
        );
        self.write_verdict(&mut html)?;
        match &self.picture {
            Ok(Some(picture)) if !picture.frames().is_empty() => player::write(&mut html, picture)?,
            Ok(_) => {}
            Err(error) => write_note(&mut html, &format!("There is no picture: {error:#}"))?,
        }
        self.write_texts(&mut html)?;
        Ok(html + "</body>\n</html>\n")
    }

    fn write_verdict(&self, html: &mut String) -> Result<()> {
        let CaseResult { verdict, cpu_ms, memory_kib, message, .. } = self.result;
        let class = match verdict {
            Verdict::Accepted => "passed",
            Verdict::Unchecked => "unchecked",
            _ => "failed",
        };
        writeln!(
            html,
            "<header><div><h1>{}</h1><p>{} · {} · {cpu_ms:.1}&nbsp;ms · {:.1}&nbsp;MiB</p></div>\
             <span id=\"verdict\" class=\"{class}\">{verdict}</span></header>",
            Escaped(self.title),
            Escaped(self.puzzle),
            Escaped(&self.case.name),
            *memory_kib as f64 / 1024.0,
        )?;
        if !message.is_empty() {
            writeln!(
                html,
                "<section id=\"message\" class=\"{class}\"><samp>{}</samp></section>",
                Escaped(message)
            )?;
        }
        Ok(())
    }

    /// The input, and under it the output beside the answer, both from near their first difference.
    fn write_texts(&self, html: &mut String) -> Result<()> {
        let mismatch = match &self.case.answer {
            Some(answer) if self.result.verdict.is_failure() => {
                // A case that cannot be read is already the verdict.
                let compare = || -> Result<_> {
                    let (answer, output) = (cases::open(answer)?, File::open(self.output)?);
                    Ok(self.rules.comparison.compare(answer, output)?)
                };
                compare().ok().flatten()
            }
            _ => None,
        };
        let line = |place: &Place| place.first_line as usize + place.row;
        let lines = mismatch.map(|mismatch| (line(&mismatch.found), line(&mismatch.expected)));
        let mut output = Excerpt::of_file(self.output, lines.map(|lines| lines.0));
        let answer = self.case.answer.as_deref();
        let mut answer = answer.map(|answer| Excerpt::of_file(answer, lines.map(|lines| lines.1)));
        if let Some(answer) = &mut answer {
            output.mark_differences(answer, &self.rules.comparison);
        }

        writeln!(html, "<div id=\"texts\">")?;
        output.write(html, "Output", if answer.is_some() { "output" } else { "output wide" })?;
        if let Some(answer) = answer {
            let is_only_one = self.rules.checker.is_none();
            answer.write(
                html,
                if is_only_one { "Expected" } else { "One right answer" },
                "answer",
            )?;
        }
        Excerpt::of_file(&self.case.input, None).write(html, "Input", "wide")?;
        for (heading, text) in
            [("Exchange", &self.result.transcript), ("Standard error", &self.result.stderr)]
        {
            if !text.is_empty() {
                Excerpt::read(text.as_bytes(), None)?.write(html, heading, "wide")?;
            }
        }
        Ok(writeln!(html, "</div>")?)
    }
}

fn write_note(html: &mut String, note: &str) -> std::fmt::Result {
    writeln!(html, "<p class=\"note\">{}</p>", Escaped(note))
}
