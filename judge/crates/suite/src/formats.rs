//! Finding a program's format, and holding cases against it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use judge_core::cases::Case;
use judge_core::settings::{Settings, lies_in};
use judge_format::{Format, Invalid};
use judge_host::{events, files, shown};

use crate::archive::CaseSource;
use crate::suite::Suite;
use crate::{marks, ownership, package, suite};

pub const FILE_NAME: &str = "format.txt";
/// Opens a comment in a format that says how to judge, for a program that has no manifest.
pub const KEY_PREFIX: &str = "# judge:";
const KEYS: [&str; 9] = [
    "time-limit",
    "memory-limit",
    "abs-tolerance",
    "rel-tolerance",
    "ignore-case",
    "any-answer",
    "minimise",
    "score-pattern",
    "seeds",
];
/// More invalid cases than this point at the format.
const MOST_WARNINGS: usize = 3;

#[derive(Args, Clone, Default)]
pub struct FormatFile {
    /// What the input looks like [default: format.txt, in the puzzle's folder or beside the source]
    #[arg(long, value_name = "FILE")]
    pub format: Option<PathBuf>,
}

impl FormatFile {
    /// The file that was named, or else the one in `folder`, if there is one.
    pub fn load(&self, folder: &Path) -> Result<Option<Format>> {
        let usual =
            || Some(PathBuf::from(shown(&folder.join(FILE_NAME)))).filter(|it| it.is_file());
        let Some(path) = self.format.clone().or_else(usual) else { return Ok(None) };
        Ok(Some(Format::parse(&path.display().to_string(), &files::read_text(&path)?)?))
    }

    pub fn require(&self, folder: &Path) -> Result<Format> {
        self.load(folder)?.with_context(|| {
            let path = shown(&folder.join(FILE_NAME));
            format!(
                "there is no {path}; `judge format` drafts one, and --format FILE names another"
            )
        })
    }
}

/// The format within the bounds of each group that has any.
pub(crate) struct GroupFormats(Vec<(String, Format)>);

impl GroupFormats {
    pub(crate) fn new(suite: &Suite, format: Option<&Format>) -> Result<Self> {
        let mut formats = Vec::new();
        for (name, _) in suite.keys().groups.into_iter().filter(|(_, it)| !it.bounds.is_empty()) {
            let bounded = suite.format_within(&name, format)?;
            formats.extend(bounded.map(|format| (name, format)));
        }
        Ok(Self(formats))
    }

    /// The group whose bounds the case's input breaks, and how.
    pub(crate) fn check(&self, case: &Case) -> Result<Option<(&str, Invalid)>> {
        for (group, format) in self.0.iter().filter(|(group, _)| lies_in(&case.name, group)) {
            if let Some(invalid) = check(format, case)? {
                return Ok(Some((group, invalid)));
            }
        }
        Ok(None)
    }
}

/// The keys that the format at `path` gives in its comments. None of them can name a program.
pub fn keys(path: &Path) -> Result<Settings> {
    // Whoever needs the format itself says why it cannot be read.
    let text = files::read_text(path).unwrap_or_default();
    parse_keys(&text).with_context(|| format!("in {}", shown(path)))
}

fn parse_keys(format: &str) -> Result<Settings> {
    let mut keys = Settings::default();
    for (line, number) in format.lines().zip(1..) {
        let Some(line) = line.trim().strip_prefix(KEY_PREFIX) else { continue };
        if line.split_once('=').is_some_and(|(key, _)| KEYS.contains(&key.trim())) {
            let unreadable = |error: toml::de::Error| anyhow!("line {number}: {}", error.message());
            keys = toml::from_str::<Settings>(line).map_err(unreadable)?.or(keys);
        }
    }
    Ok(keys)
}

/// Leaves out the cases that rest on a guess which the format in `folder` no longer makes.
pub(crate) fn without_refuted_guesses(folder: &Path, mut cases: Vec<Case>) -> Vec<Case> {
    let has_guess = cases.iter().any(|case| marks::rests_on_guess(&case.name));
    let format = has_guess.then(|| FormatFile::default().load(folder).ok()?).flatten();
    let Some(format) = format else { return cases };
    cases.retain(|case| {
        let invalid = marks::rests_on_guess(&case.name).then(|| check(&format, case).ok()?);
        let Some(invalid) = invalid.flatten() else { return true };
        events::warn(format!(
            "the case {} is left out, since it rests on a guess and {} now rules it out: {invalid}",
            case.name,
            format.file()
        ));
        false
    });
    cases
}

/// The cases of a folder, an archive or a package, for a command that only reads their inputs.
///
/// With an `owner`, those of other programs are left out.
pub fn with_cases<T>(
    path: &Path,
    owner: Option<&Path>,
    work: impl FnOnce(&[Case]) -> Result<T>,
) -> Result<T> {
    suite::require_folder(path)?;
    let source = CaseSource::open(path)?;
    let mut survey = package::survey(&source.folder)?;
    if let Some(owner) = owner {
        ownership::keep_own(&mut survey, path, owner)?;
    }
    ensure!(!survey.cases.is_empty(), "there is no case in {}", shown(path));
    work(&survey.cases)
}

/// How the case's input breaks the format, if it does.
pub fn check(format: &Format, case: &Case) -> Result<Option<Invalid>> {
    Ok(format.validate(&read_input(&case.input)?).err())
}

/// The file as a contest judge would hold it.
pub fn read_input(path: &Path) -> Result<Vec<u8>> {
    Ok(judge_text::normalise(&files::read(path)?))
}

/// The inputs of those cases that rest on no guess, as text.
pub fn certain_inputs(cases: &[Case]) -> Result<Vec<String>> {
    let certain = cases.iter().filter(|case| !marks::rests_on_guess(&case.name));
    certain
        .map(|case| Ok(String::from_utf8_lossy(&read_input(&case.input)?).into_owned()))
        .collect()
}

/// Warns of cases that break the suite's own format, or of a mistake in that.
pub(crate) fn warn_of_invalid<'a>(suite: &Suite, cases: impl Iterator<Item = &'a Case>) {
    let format = match FormatFile::default().load(&suite.folder) {
        Ok(Some(format)) => format,
        Ok(None) => return,
        Err(error) => return events::warn(format!("{error:#}")),
    };
    let bounds = GroupFormats::new(suite, Some(&format));
    let bounds = bounds.inspect_err(|error| events::warn(format!("{error:#}"))).ok();
    // A case that cannot be read gets its own verdict.
    let breach = |case: &Case| match check(&format, case).ok()? {
        Some(invalid) => Some(format!("{}: {invalid}", format.file())),
        None => {
            let (group, invalid) = bounds.as_ref()?.check(case).ok()??;
            Some(format!("the bounds of {group}: {invalid}"))
        }
    };
    for (case, breach) in cases.filter_map(|it| Some((it, breach(it)?))).take(MOST_WARNINGS) {
        events::warn(format!("the case {} breaks {breach}", case.name));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_can_say_how_to_compare_but_name_no_program() {
        let format =
            "n: 1..9\n# judge: be kind\n # judge: abs-tolerance = 1e-6\n# judge: checker = 'x'";
        let rules = parse_keys(format).unwrap().rules();
        assert!(rules.comparison.abs_tolerance == Some(1e-6) && rules.checker.is_none());
        let error = parse_keys("n: 1..9\n# judge: time-limit = 0").unwrap_err();
        assert!(error.to_string().starts_with("line 2: expected seconds"), "{error}");
    }
}
