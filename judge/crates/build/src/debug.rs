//! A build in which the macros under `#ifndef ONLINE_JUDGE` print. No verdict rests on it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use crate::template::Values;
use crate::{Source, inputs};

/// Such blocks often send stdin and stdout to files too. Linked in, this keeps them where they are.
const IDLE_FREOPEN: &str = r#"
#ifdef __cplusplus
extern "C"
#endif
void *freopen(const char *path, const char *mode, void *stream) {
    (void)path, (void)mode;
    return stream;
}
"#;

#[derive(Clone, Copy, Hash)]
pub(super) struct Debugging {
    ignores_freopen: bool,
}

impl Source {
    /// The same with its debug output on. `None` if neither it nor its headers have any.
    pub fn for_debugging(&self, uses_named_files: bool) -> Option<Self> {
        let flags = self.language.debug.as_ref()?.fill(&Values::new());
        let flags = flags.iter().filter_map(|flag| flag.to_str());
        let macros = flags.filter_map(|it| it.strip_prefix("-U").or(it.strip_prefix("-D")));
        let macros = macros.filter_map(|it| it.split('=').next()).collect_vec();
        let mut command = self.language.build.as_ref()?.fill(&self.values().ok()?);
        command.extend(self.added_flags().ok()?);
        let files = inputs::own_files(&self.main, &command);
        let text = files.iter().filter_map(|file| fs::read(file).ok()).collect_vec().join(&b'\n');
        let text = String::from_utf8_lossy(&text);
        let ignores_freopen = !uses_named_files && text.contains("freopen");
        let debugging = Some(Debugging { ignores_freopen });
        tests_any(&text, &macros).then(|| Self { debugging, ..self.clone() })
    }
}

/// Writes a further source for the compiler into `folder`, if this build needs one.
pub(super) fn write_helper(source: &Source, folder: &Path) -> Result<Option<PathBuf>> {
    if !source.debugging.is_some_and(|it| it.ignores_freopen) {
        return Ok(None);
    }
    let path = folder.join("freopen").with_extension(source.main.extension().unwrap_or_default());
    fs::write(&path, IDLE_FREOPEN)?;
    Ok(Some(path))
}

/// Whether a line of the preprocessor names one of the macros.
fn tests_any(text: &str, macros: &[&str]) -> bool {
    let lines = text.lines().map(|line| line.trim_start_matches([' ', '\t', '\u{feff}']));
    let directives = lines.filter(|line| line.starts_with('#'));
    let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '_';
    directives.flat_map(|line| line.split(is_gap)).any(|word| macros.contains(&word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_name_in_a_directive_counts() {
        for (text, is_tested) in [
            ("\u{feff}#ifndef ONLINE_JUDGE\r\n", true),
            ("int x;\n  # if defined(LOCAL) && 1", true),
            ("#ifdef LOCALE\n#define MY_LOCAL 1", false),
            ("// ONLINE_JUDGE\nint LOCAL;", false),
        ] {
            assert_eq!(tests_any(text, &["ONLINE_JUDGE", "LOCAL"]), is_tested, "{text}");
        }
    }
}
