//! A program's source files, and the command that runs what is made of them.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use judge_core::settings::WorkspaceSettings;
use judge_host::{tools, watch};
use judge_run::{Program, has_separator};

use crate::debug::Debugging;
use crate::folder::Files;
use crate::template::{Template, Values, to_program};
use crate::{BuildError, Compiled, Language, Languages, Options, compile, heap, java};

/// Reports keep to a frame's file and line, so that the user's own frame fits in what is kept of
/// stderr. A leak is no fault in a contest.
const SANITIZER_SETTINGS: [&str; 2] = [
    "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:malloc_context_size=0:print_legend=0:stack_trace_format='#%n %s:%l'",
    "UBSAN_OPTIONS=print_stacktrace=1:stack_trace_format='#%n %s:%l'",
];

#[derive(Clone)]
pub struct Source {
    pub language: Language,
    /// The file that it starts in, as the user named it.
    pub main: PathBuf,
    /// The other files that the compiler is given.
    pub(super) others: Vec<PathBuf>,
    /// The class to start, if the source is not to be searched for it.
    pub(super) class: Option<String>,
    pub(super) arguments: Vec<OsString>,
    /// Whether its compiler is confined, as for a package's programs, which may have build scripts.
    pub(super) is_foreign: bool,
    /// The folder of a program that has several files, which it starts in a copy of.
    pub(super) working_files: Option<PathBuf>,
    /// The folders of its workspace's library.
    pub library: Vec<PathBuf>,
    pub(super) debugging: Option<Debugging>,
}

impl Source {
    /// The command's first word, if that is a source file, or a folder of them as in `checker/`.
    pub fn of_command(command: &Program) -> Result<Option<Self>> {
        let (first, arguments) = command.words().split_first().expect("a command has a first word");
        let path = Path::new(first);
        if has_separator(first) && path.is_dir() {
            let files = Files::read(path)?;
            let languages = Languages::load()?;
            let language = files.language(&languages)?;
            let language =
                language.with_context(|| format!("{} holds no source", path.display()))?;
            return Ok(Some(Self {
                arguments: arguments.to_vec(),
                ..files.into_source(language, None)?
            }));
        }
        if path.extension().is_none() {
            return Ok(None);
        }
        let Some(language) = Languages::load()?.of_file(path).cloned() else { return Ok(None) };
        if !path.exists() && tools::find(first).is_some() {
            return Ok(None);
        }
        ensure!(path.is_file(), "there is no file {}", path.display());
        // A compiler would take `-a.cpp` for an option.
        let is_like_option = first.as_encoded_bytes().starts_with(b"-");
        let main = if is_like_option { Path::new(".").join(path) } else { path.to_owned() };
        Ok(Some(Self {
            language,
            main,
            others: Vec::new(),
            class: None,
            arguments: arguments.to_vec(),
            is_foreign: false,
            working_files: None,
            library: WorkspaceSettings::around(path)?.library,
            debugging: None,
        }))
    }

    /// Whether [`Options::has_checks`] makes a difference to it.
    pub fn has_checks(&self) -> bool {
        self.language.checks.is_some() && !tools::is_script(&self.main)
    }

    pub fn build(&self, options: Options) -> Result<Compiled, BuildError> {
        self.watch();
        let mut warnings = String::new();
        if tools::is_script(&self.main) && self.language.owns(&self.main) {
            let script = Program::new(std::path::absolute(&self.main)?);
            return Ok(Compiled { program: self.started_by(script.words(), &[])?, warnings });
        }
        let checks = self.language.checks.as_ref().filter(|_| options.has_checks);
        let mut values = self.values()?;
        if let Some(build) = &self.language.build {
            let output = compile::cached(self, build, checks)?;
            values.extend(compile::output_values(&output.folder));
            warnings = output.warnings;
        }
        values.insert("{main}", vec![std::path::absolute(&self.main)?.into()]);
        values.extend(heap::values(options.memory_kib / 1024));
        if self.language.run.mentions("{class}") {
            let class = self.class.clone().or(java::outline(&fs::read(&self.main)?).main_class);
            let missing =
                || BuildError::Rejected(format!("{} has no method main", self.main.display()));
            values.insert("{class}", vec![class.ok_or_else(missing)?.into()]);
        }

        let mut words = self.language.run.fill(&values);
        if !self.language.run.tool().contains('{') {
            words[0] = self.locate(&self.language.run)?.into();
        }
        let is_sanitized = checks.is_some_and(|checks| checks.mentions("-fsanitize"));
        let settings = if is_sanitized { &SANITIZER_SETTINGS[..] } else { &[] };
        Ok(Compiled { program: self.started_by(&words, settings)?, warnings })
    }

    /// The program that these words start, with these variables and that of the library set.
    fn started_by(&self, words: &[OsString], settings: &[&str]) -> Result<Program> {
        let settings = settings.iter().map(OsString::from).chain(self.library_setting()?);
        let program = match settings.collect::<Vec<_>>() {
            settings if settings.is_empty() => to_program(words),
            settings => Program::new("env").with(settings).with(words),
        };
        let program = program.with(&self.arguments).made_from(&self.main);
        Ok(match &self.working_files {
            Some(folder) => program.in_copy_of(folder),
            None => program,
        })
    }

    fn watch(&self) {
        watch::also(self.files().cloned().chain(self.possible_imports()));
    }

    /// What its library and its debug output add to the language's `build`.
    pub(super) fn added_flags(&self) -> Result<Vec<OsString>> {
        let library = self.language.library.as_ref().filter(|_| !self.library.is_empty());
        let debug = self.language.debug.as_ref().filter(|_| self.debugging.is_some());
        let mut values = self.values()?;
        values.extend(self.library_values()?);
        Ok(library.into_iter().chain(debug).flat_map(|flags| flags.fill(&values)).collect())
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.main].into_iter().chain(&self.others)
    }

    pub(super) fn values(&self) -> Result<Values> {
        let folder = std::path::absolute(&self.main)?.parent().map(OsString::from);
        Ok(Values::from([
            ("{main}", vec![self.main.clone().into()]),
            ("{sources}", self.files().map(OsString::from).collect()),
            ("{folder}", folder.into_iter().collect()),
        ]))
    }

    /// The program that a command starts. pyenv's wrapper takes longer than most solutions do.
    pub(super) fn locate(&self, command: &Template) -> Result<PathBuf, BuildError> {
        let missing = || BuildError::MissingTool {
            tool: self.language.names_of_tool(command).join(" or "),
            language: self.language.title.clone(),
        };
        let found = self.language.find_tool(command).ok_or_else(missing)?;
        let behind_wrapper = || {
            let arguments =
                self.language.locate.as_ref().filter(|_| tools::may_be_wrapper(&found))?;
            let mut ask = Program::new(&found).with(arguments.fill(&Values::new())).command();
            let reply = String::from_utf8(ask.stdin(Stdio::null()).output().ok()?.stdout).ok()?;
            Some(PathBuf::from(reply.trim())).filter(|path| tools::is_executable(path))
        };
        Ok(behind_wrapper().unwrap_or(found))
    }
}
