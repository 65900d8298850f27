//! ICPC problem packages, in the legacy and the 2025-09 format.

mod validator;
mod yaml;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use judge::cases::Case;
use judge::check::Checker;
use judge::compare::Mode;
use judge::run::Program;
use judge::settings::Settings;
use judge::{Rules, files};

use yaml::Yaml;

const DEFAULT_MEMORY_MIB: &str = "2048";
const DEFAULT_OUTPUT_MIB: &str = "8";

/// Where the two formats keep the same thing.
struct Format {
    validator_folder: &'static str,
    group_file: &'static str,
    flags_key: &'static str,
}

const LEGACY: Format = Format {
    validator_folder: "output_validators",
    group_file: "testdata.yaml",
    flags_key: "output_validator_flags",
};
const CURRENT: Format = Format {
    validator_folder: "output_validator",
    group_file: "test_group.yaml",
    flags_key: "output_validator_args",
};

pub struct ProblemPackage {
    folder: PathBuf,
    format: &'static Format,
    limits: Settings,
    /// Flags for every case, before those of its group.
    flags: Vec<String>,
    has_validator: bool,
    is_interactive: bool,
    validator: OnceCell<Program>,
}

impl ProblemPackage {
    /// The package in `folder`, if that has a `problem.yaml`.
    pub fn open(folder: &Path) -> Result<Option<Self>> {
        let Some(problem) = Yaml::read(&folder.join("problem.yaml"))? else {
            return Ok(None);
        };
        let is_legacy = match problem.text("problem_format_version")?.as_deref() {
            None | Some("legacy" | "legacy-icpc") => true,
            Some("2025-09" | "2023-07" | "2023-07-draft") => false,
            Some(other) => {
                bail!("{problem}: problem_format_version {other} is not legacy or 2025-09")
            }
        };
        let format = if is_legacy { &LEGACY } else { &CURRENT };

        let mut kinds = problem.words("type")?.unwrap_or_default();
        kinds.extend(problem.words("validation")?.unwrap_or_default());
        let is = |kind: &str| kinds.iter().any(|own| own == kind);
        for kind in &kinds {
            match kind.as_str() {
                "pass-fail" | "default" | "custom" | "interactive" => {}
                "scoring" | "score" => bail!("{problem}: scored problems are not supported"),
                "multi-pass" | "submit-answer" => {
                    bail!("{problem}: {kind} problems are not supported")
                }
                _ => bail!("{problem}: {kind} is no known type or validation"),
            }
        }
        let has_folder = folder.join(format.validator_folder).exists();
        let has_validator = is("custom") || is("interactive") || !is_legacy && has_folder;
        ensure!(
            has_folder || !has_validator,
            "{problem} needs {}/ beside it",
            format.validator_folder
        );

        let time_limit = problem.number("limits/time_limit")?;
        Ok(Some(Self {
            folder: folder.to_owned(),
            format,
            limits: Settings {
                time_limit: if time_limit.is_some() {
                    time_limit
                } else {
                    time_limit_file(folder)?
                },
                memory_limit: problem.number("limits/memory")?.or(DEFAULT_MEMORY_MIB.parse().ok()),
                output_limit: problem.number("limits/output")?.or(DEFAULT_OUTPUT_MIB.parse().ok()),
                ..Settings::default()
            },
            flags: problem.words("validator_flags")?.unwrap_or_default(),
            has_validator,
            is_interactive: is("interactive"),
            validator: OnceCell::new(),
        }))
    }

    pub fn data_folder(&self) -> PathBuf {
        self.folder.join("data")
    }

    /// Whether a name below `data/` is for solutions. Other folders test the validators.
    pub fn is_test_case(name: &str) -> bool {
        name.starts_with("sample/") || name.starts_with("secret/")
    }

    /// The rules for a case: the `flags` first, then the package's, then the `manifest`'s.
    pub fn rules(&self, case: &Case, flags: &Settings, manifest: &Settings) -> Result<Rules> {
        let words = self.flags_for(case)?;
        let own = if self.has_validator { Settings::default() } else { comparison(&words)? };
        let mut rules = flags.clone().or(self.limits.clone()).or(own).or(manifest.clone()).rules();
        if self.has_validator && flags.checker.is_none() && flags.interactor.is_none() {
            let validator = Some(Checker::icpc(self.validator()?.clone(), words));
            (rules.interactor, rules.checker) =
                if self.is_interactive { (validator, None) } else { (None, validator) };
        }
        Ok(rules)
    }

    /// The problem's flags, then those of the case itself or of the nearest group that has any.
    fn flags_for(&self, case: &Case) -> Result<Vec<String>> {
        let data = self.data_folder();
        let groups = case.input.ancestors().skip(1).take_while(|group| group.starts_with(&data));
        let files = groups.map(|group| group.join(self.format.group_file));
        for file in [case.input.with_extension("yaml")].into_iter().chain(files) {
            if let Some(yaml) = Yaml::read(&file)?
                && let Some(words) = yaml.words(self.format.flags_key)?
            {
                return Ok([self.flags.clone(), words].concat());
            }
        }
        Ok(self.flags.clone())
    }

    fn validator(&self) -> Result<&Program> {
        if let Some(program) = self.validator.get() {
            return Ok(program);
        }
        let folder = self.folder.join(self.format.validator_folder);
        let program = validator::prepare(&folder)
            .with_context(|| format!("cannot use the checker in {}", folder.display()))?;
        Ok(self.validator.get_or_init(|| program))
    }
}

/// Legacy packages have no key for it, so contest systems keep it in a file of its own.
fn time_limit_file(folder: &Path) -> Result<Option<judge::settings::Seconds>> {
    let path = folder.join(".timelimit");
    if !path.exists() {
        return Ok(None);
    }
    let seconds = files::read_text(&path)?.trim().parse().map_err(anyhow::Error::msg);
    seconds.map(Some).with_context(|| format!("in {}", path.display()))
}

/// What the flags of the default validator ask for.
fn comparison(flags: &[String]) -> Result<Settings> {
    let mut settings = Settings { ignore_case: Some(true), ..Settings::default() };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let value = flags.next().map_or("nothing", String::as_str).parse();
            value
                .map(Some)
                .map_err(|problem| anyhow::anyhow!("after the package's flag {flag}: {problem}"))
        };
        match flag.as_str() {
            "case_sensitive" => settings.ignore_case = Some(false),
            "space_change_sensitive" => settings.compare = Some(Mode::Exact),
            "float_absolute_tolerance" => settings.abs_tolerance = tolerance()?,
            "float_relative_tolerance" => settings.rel_tolerance = tolerance()?,
            "float_tolerance" => {
                settings.abs_tolerance = tolerance()?;
                settings.rel_tolerance = settings.abs_tolerance;
            }
            _ => bail!(
                "the package has no checker of its own, and {flag} is no flag of the default one"
            ),
        }
    }
    Ok(settings)
}
