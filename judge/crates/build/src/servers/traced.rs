//! Builds that count the code that they run.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use judge_run::{Probe, Program};

use super::{JAVA, NATIVE, Runtime, ServerSource, c_compiler, install, lines};
use super::{java_server, python_server, require_servers};
use crate::cargo::{self, Metadata, Package};
use crate::template::Values;
use crate::{BuildError, Languages, Source, compile};

const NATIVE_TRACER: ServerSource = ("tracer.c", include_str!("tracer.c"));
const JAVA_TRACER: ServerSource = ("JudgeTracer.java", include_str!("JudgeTracer.java"));
const ASM_EXPORTS: [&str; 2] = [
    "--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED",
    "--add-exports=java.base/jdk.internal.org.objectweb.asm.tree=ALL-UNNAMED",
];
/// GCC has had it since version 12.
const FILLS_VARIABLES: &str = "-ftrivial-auto-var-init=pattern";
/// Has glibc fill what it allocates.
const FILLS_HEAP: &str = "MALLOC_PERTURB_=165";

pub struct Traced {
    /// For [`Runner::trace`](judge_run::Runner::trace).
    pub program: Program,
    pub source: PathBuf,
    /// Whether it is not optimised and fills unset memory, in a language where that can show.
    pub is_second_opinion: bool,
    /// `None` where a probe is known by its line.
    lines: Option<HashMap<Probe, Vec<usize>>>,
}

impl Traced {
    /// From a program that was built from a source file, or from this `source` if that is known. An
    /// error says why there is none.
    pub fn of(program: &Program, source: Option<Source>) -> Result<Self> {
        require_servers()?;
        let words = program.words();
        let runtime = Runtime::of(program).context("no server suits its command")?;
        let (server, source) = match runtime {
            Runtime::Python { script } => (python_server(words, script)?, words[script].as_ref()),
            Runtime::Java { class_path } => {
                let source = program.source().context("its source is not known")?;
                (java_server(words, class_path, &[JAVA, JAVA_TRACER], &ASM_EXPORTS)?, source)
            }
            Runtime::Native => return Self::compile(program, source),
        };
        let source = program.source().unwrap_or(source).to_owned();
        let program = program.served_by(&server).context("it needs files put in its folder")?;
        Ok(Self { program, source, is_second_opinion: false, lines: None })
    }

    /// From a crate's solver, which is `program`.
    pub fn of_crate(program: &Program, workspace: &Metadata, puzzle: &Package) -> Result<Self> {
        require_servers()?;
        let languages = Languages::load()?;
        let template = languages.named("rust").and_then(|rust| rust.tracing.as_ref());
        let flags = template.context("Rust has no `tracing`")?.fill(&tracer_values()?);
        let executable = cargo::build_traced(workspace, puzzle, &flags)?;
        Self::native(program, &executable, puzzle.solver()?.src_path.as_ref(), false)
    }

    /// The lines of [`source`](Self::source) that run with a probe.
    pub fn lines_of(&self, probe: Probe) -> Vec<usize> {
        match &self.lines {
            Some(lines) => lines.get(&probe).cloned().unwrap_or_default(),
            None => vec![probe as usize],
        }
    }

    /// Whether a probe lies in the source, and not in a library.
    pub fn owns(&self, probe: Probe) -> bool {
        self.lines.as_ref().is_none_or(|lines| lines.contains_key(&probe))
    }

    /// Those that a trace leaves out unless they are hit.
    pub fn probes(&self) -> impl Iterator<Item = Probe> {
        self.lines.iter().flat_map(HashMap::keys).copied()
    }

    fn compile(program: &Program, source: Option<Source>) -> Result<Self> {
        let main = program.source().context("its source is not known")?;
        let source = match source {
            Some(source) => source,
            None => Source::of_command(&Program::new(main))?.context("it has no language")?,
        };
        let language = &source.language;
        let Some((build, flags)) = language.build.as_ref().zip(language.tracing.as_ref()) else {
            bail!("{} has no `tracing` in languages.toml", language.title)
        };
        let flags = flags.filled(&tracer_values()?);
        let fills = flags.mentions(FILLS_VARIABLES);
        let output = match compile::cached(&source, build, Some(&flags)) {
            Err(BuildError::Rejected(said)) if said.contains(FILLS_VARIABLES) => {
                compile::cached(&source, build, Some(&flags.without(FILLS_VARIABLES)))
            }
            output => output,
        };
        Self::native(program, &output?.folder.join("program"), main, fills)
    }

    /// The executable is its own server.
    fn native(plain: &Program, executable: &Path, source: &Path, fills: bool) -> Result<Self> {
        ensure!(!plain.has_named_files(), "it needs files put in its folder");
        let command = Program::solver("env").with([FILLS_HEAP, "LD_BIND_NOW=1"]);
        let command = command.with([executable]).with(&plain.words()[1..]);
        Ok(Self {
            program: command.served_by(&command).expect("its folder is empty"),
            source: source.to_owned(),
            is_second_opinion: fills,
            lines: Some(lines::of_probes(executable, source)?),
        })
    }
}

fn tracer_values() -> Result<Values> {
    let flags = ["-O2", "-r", "-nostdlib", "-o", "tracer.o"];
    let folder = install(&[NATIVE, NATIVE_TRACER], Some((&c_compiler()?, &flags)))?;
    Ok(Values::from([("{tracer}", vec![folder.join("tracer.o").into()])]))
}
