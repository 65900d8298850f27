//! Compiles a bundle as a site would: one file, plain `rustc -O`, no Cargo.

use std::ffi::OsString;
use std::fs;
use std::iter;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use itertools::Itertools;
use judge::text::{escape_lines, shorten};
use serde::Deserialize;

use super::merge::Text;
use crate::sites::FILE_NAME;

/// Later errors mostly follow from the first few.
const ERRORS_SHOWN: usize = 3;

pub struct Compiler {
    pub rustc: PathBuf,
    /// What makes the site's crates available.
    pub flags: Vec<OsString>,
}

pub enum Compiled {
    Program(PathBuf),
    /// The compiler's errors, at the places that the user wrote.
    Errors(String),
}

impl Compiler {
    /// Works in `folder`, which holds nothing else that the bundle could lean on.
    pub fn compile(&self, text: &Text, edition: u16, folder: &Path) -> Result<Compiled> {
        let (file, program) = (folder.join(FILE_NAME), folder.join("main"));
        fs::create_dir_all(folder)?;
        fs::write(&file, text.as_str())?;
        let output = Command::new(&self.rustc)
            .args(["-O", "--error-format=json", "--edition"])
            .arg(edition.to_string())
            .args(&self.flags)
            .args([&file, Path::new("-o"), &program])
            .stdin(Stdio::null())
            .output()
            .with_context(|| format!("cannot run {}", self.rustc.display()))?;
        if output.status.success() && program.is_file() {
            return Ok(Compiled::Program(program));
        }
        let stderr = String::from_utf8_lossy(&output.stderr);
        let diagnostics = stderr.lines().map(serde_json::from_str::<Diagnostic>);
        let errors = diagnostics.flatten().filter(|it| it.level == "error");
        let errors = errors.filter(|error| !error.message.starts_with("aborting due to"));
        let described = errors.map(|error| error.describe(text, &file));
        let mut errors = described.unique().take(ERRORS_SHOWN).join("\n");
        if errors.is_empty() {
            let (rustc, status) = (self.rustc.display(), output.status);
            errors = format!("{rustc} made no program ({status})\n{stderr}");
        }
        Ok(Compiled::Errors(escape_lines(shorten(&errors, 4000))))
    }
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    spans: Vec<Span>,
    children: Vec<Diagnostic>,
}

#[derive(Deserialize)]
struct Span {
    file_name: PathBuf,
    line_start: usize,
    is_primary: bool,
    suggested_replacement: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    /// Where the macro was called.
    span: Span,
}

impl Diagnostic {
    fn describe(&self, text: &Text, file: &Path) -> String {
        let primary = self.spans.iter().find(|span| span.is_primary);
        let mut callers = iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
        let line = callers.find(|span| span.file_name == file).map(|it| it.line_start);
        let mut lines = vec![match line.and_then(|line| text.origin(line)) {
            Some(place) => format!("{place}: {}", self.message),
            None => self.message.clone(),
        }];
        let code = line.and_then(|line| text.as_str().lines().nth(line.checked_sub(1)?));
        lines.extend(code.map(|code| format!("  | {}", shorten(code.trim(), 200))));
        for child in &self.children {
            let mut spans = child.spans.iter();
            let fix = spans.find_map(|span| span.suggested_replacement.as_deref());
            let fix = fix.map(|fix| format!(": `{}`", fix.trim())).unwrap_or_default();
            lines.push(format!("  {}: {}{fix}", child.level, child.message));
        }
        lines.join("\n")
    }
}
