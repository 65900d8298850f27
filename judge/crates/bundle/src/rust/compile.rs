//! Compiles a bundle as a site would: one file, plain `rustc -O`, no Cargo.

use std::ffi::OsString;
use std::hash::Hash;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{fs, iter};

use anyhow::{Context, Result};
use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel, DiagnosticSpan};
use judge_build::cargo::diagnostics;
use judge_host::cache::Entry;
use judge_host::stamp;
use judge_text::{escape_lines, shorten};

use crate::place::Place;
use crate::rust::FILE_NAME;
use crate::rust::compiler::Compiler;
use crate::rust::merge::Text;

const MINIMUM_VERSION_LINT: &str = "clippy::incompatible_msrv";

pub type Compiled<Programs> = Result<Programs, Rejection>;

pub struct Rejection {
    pub edition: u16,
    pub errors: Vec<CompileError>,
}

#[derive(Clone)]
pub struct CompileError {
    /// Where the line was written.
    pub place: Option<Place>,
    pub message: String,
    /// The line itself, and the compiler's notes.
    pub details: Vec<String>,
    /// Replacements of bytes that the compiler is sure would put it right.
    pub fixes: Vec<(Range<usize>, String)>,
}

impl CompileError {
    /// About a line of the bundle, counted from 1.
    pub fn new(text: &Text, line: Option<usize>, message: String) -> Self {
        let code = line.and_then(|line| text.as_str().lines().nth(line.checked_sub(1)?));
        Self {
            place: line.and_then(|line| text.origin(line)).cloned(),
            message,
            details: Vec::from_iter(code.map(|code| format!("| {}", shorten(code.trim(), 200)))),
            fixes: Vec::new(),
        }
    }

    pub fn describe(&self) -> String {
        let place = self.place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
        let details: String = self.details.iter().map(|line| format!("\n  {line}")).collect();
        escape_lines(shorten(&format!("{place}{}{details}", self.message), 2000))
    }
}

pub struct Compilation<'a> {
    pub text: &'a Text,
    pub edition: u16,
    /// What makes the site's crates available.
    pub flags: &'a [OsString],
    /// Holds nothing else that the bundle could lean on.
    pub folder: PathBuf,
}

impl Compilation<'_> {
    /// `submit` after `bundle` finds the program in the cache.
    pub fn compile(&self, compiler: &Compiler) -> Result<Compiled<PathBuf>> {
        let Compiler { path: rustc, version } = compiler;
        let entry = self.cache_entry((rustc, version))?;
        let program = judge_host::tools::executable(&entry.folder, "main");
        if entry.load::<()>().is_some() && program.is_file() {
            return Ok(Ok(program));
        }
        let mut command = Command::new(rustc);
        // Nine tenths of the file would be the debugging information of `std`.
        command.args((compiler.minor_version() >= Some(59)).then_some("-Cstrip=debuginfo"));
        let output = self.run(command.arg("-O").arg("-o").arg(&program))?;
        if output.status.success() && program.is_file() {
            judge_host::tools::widen_stack(&program)?;
            entry.save(&())?;
            return Ok(Ok(program));
        }
        let mut errors = self.errors(&output, |diagnostic| {
            diagnostic.level == DiagnosticLevel::Error
                && !diagnostic.message.starts_with("aborting due to")
        });
        if errors.is_empty() {
            let rustc = rustc.display();
            let stderr = String::from_utf8_lossy(&output.stderr);
            let message = format!("{rustc} made no program ({})\n{stderr}", output.status);
            errors.push(CompileError::new(self.text, None, message));
        }
        Ok(Err(Rejection { edition: self.edition, errors }))
    }

    /// What Clippy finds of `std` that came after Rust 1.`minor`. `None` if it does not run.
    pub fn too_new_for(&self, minor: u32) -> Option<Vec<CompileError>> {
        let passed = self.cache_entry(minor).ok()?;
        if passed.load::<()>().is_some() {
            return Some(Vec::new());
        }
        fs::create_dir_all(&self.folder).ok()?;
        fs::write(self.folder.join("clippy.toml"), format!("msrv = \"1.{minor}\"\n")).ok()?;
        let mut clippy = Command::new("clippy-driver");
        clippy.env("CLIPPY_CONF_DIR", &self.folder).env_remove("CARGO_PKG_RUST_VERSION");
        clippy.args(["--emit=metadata", "-Aclippy::all", "--cap-lints=allow", "--force-warn"]);
        let output = self.run(clippy.arg(MINIMUM_VERSION_LINT).arg("--out-dir").arg(&self.folder));
        let output = output.ok().filter(|output| output.status.success())?;
        let mut errors = self.errors(&output, |it| is_lint(it, MINIMUM_VERSION_LINT));
        for error in &mut errors {
            if let Some((_, since)) = error.message.split_once(" but this item is ") {
                error.message = format!("this is {}", since.replace('`', ""));
            }
            error.details.truncate(1);
        }
        if errors.is_empty() {
            let _ = passed.save(&());
        }
        Some(errors)
    }

    /// What the compiler, which knows types, finds that nothing uses: each name, with its place.
    pub fn unused_names(&self, rustc: &Path) -> Result<Vec<(Place, String)>> {
        let mut command = Command::new(rustc);
        command.args(["--emit=metadata", "--force-warn=dead_code", "--out-dir"]).arg(&self.folder);
        let found = diagnostics(&self.run(&mut command)?.stderr).into_iter();
        let found = found.filter(|it| is_lint(it, "dead_code"));
        let spans = found.flat_map(|it| it.spans).filter(|span| span.is_primary);
        let named = |span: DiagnosticSpan| {
            let name = self.text.as_str().get(bytes_of(&span))?;
            Some((self.text.origin(span.line_start)?.clone(), name.to_owned()))
        };
        Ok(spans.filter_map(named).collect())
    }

    /// Where the outcome is kept of one `check` on these very bytes.
    fn cache_entry(&self, check: impl Hash) -> Result<Entry> {
        let key = (self.text.as_str(), self.edition, self.flags, check);
        Entry::open("bundles", stamp::digest(key))
    }

    fn run(&self, command: &mut Command) -> Result<Output> {
        let file = self.folder.join(FILE_NAME);
        fs::create_dir_all(&self.folder)?;
        fs::write(&file, self.text.as_str())?;
        command.args(["--error-format=json", "--edition", &self.edition.to_string()]);
        let output = command.args(self.flags).arg(file).stdin(Stdio::null()).output();
        output.with_context(|| format!("cannot run {}", command.get_program().display()))
    }

    fn errors(&self, output: &Output, counts: impl Fn(&Diagnostic) -> bool) -> Vec<CompileError> {
        let found = diagnostics(&output.stderr).into_iter().filter(counts);
        found.map(|diagnostic| self.error(diagnostic)).collect()
    }

    fn error(&self, diagnostic: Diagnostic) -> CompileError {
        let is_ours =
            |span: &&DiagnosticSpan| self.folder.join(FILE_NAME) == Path::new(&span.file_name);
        let sure_fix = |span: &DiagnosticSpan| {
            let is_sure = span.suggestion_applicability == Some(Applicability::MachineApplicable);
            Some((bytes_of(span), span.suggested_replacement.clone().filter(|_| is_sure)?))
        };
        let primary = diagnostic.spans.iter().find(|span| span.is_primary);
        let mut callers = iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
        let line = callers.find(is_ours).map(|span| span.line_start);
        let mut error = CompileError::new(self.text, line, diagnostic.message);
        for child in &diagnostic.children {
            let fix = child.spans.iter().find_map(|span| span.suggested_replacement.as_deref());
            let fix = fix.map(|fix| format!(": `{}`", fix.trim())).unwrap_or_default();
            let level = if child.level == DiagnosticLevel::Help { "help" } else { "note" };
            error.details.push(format!("{level}: {}{fix}", child.message));
            if error.fixes.is_empty() {
                error.fixes.extend(child.spans.iter().filter(is_ours).filter_map(sure_fix));
            }
        }
        error
    }
}

fn is_lint(diagnostic: &Diagnostic, name: &str) -> bool {
    diagnostic.code.as_ref().is_some_and(|it| it.code == name)
}

fn bytes_of(span: &DiagnosticSpan) -> Range<usize> {
    span.byte_start as usize..span.byte_end as usize
}
