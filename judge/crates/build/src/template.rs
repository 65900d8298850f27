//! The commands of `languages.toml`, and filling in their placeholders.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};

use anyhow::{Context, Result, bail, ensure};
use judge_run::{Program, os};
use serde::Deserialize;

const PLACEHOLDERS: [&str; 15] = [
    "{class}",
    "{folder}",
    "{headers}",
    "{heap}",
    "{includes}",
    "{inputs}",
    "{library}",
    "{main}",
    "{memory}",
    "{oldspace}",
    "{output}",
    "{program}",
    "{semispace}",
    "{sources}",
    "{tracer}",
];

/// The words of a command, with placeholders in them. Never empty.
#[derive(Clone, Debug, Deserialize, Hash)]
#[serde(try_from = "String")]
pub(super) struct Template(pub(super) Vec<String>);

/// What placeholders stand for. One that is a word of its own may stand for several.
pub(super) type Values = BTreeMap<&'static str, Vec<OsString>>;

impl Default for Template {
    fn default() -> Self {
        Self(vec!["{program}".to_owned()])
    }
}

impl TryFrom<String> for Template {
    type Error = anyhow::Error;

    fn try_from(line: String) -> Result<Self> {
        let words = os::split_command(&line).context("the command has an unclosed quote")?;
        ensure!(!words.is_empty(), "the command is empty");
        for word in &words {
            let opened = word.match_indices('{').filter(|&(at, _)| !word[..at].ends_with('$'));
            for name in opened.filter_map(|(at, _)| word[at..].split_inclusive('}').next()) {
                let is_name = name.trim_matches(['{', '}']).chars().all(char::is_alphabetic);
                if is_name && name.len() > 2 && !PLACEHOLDERS.contains(&name) {
                    bail!("{name} is none of {}", PLACEHOLDERS.join(", "));
                }
            }
        }
        Ok(Self(words))
    }
}

impl Template {
    /// The name of the program that it starts.
    pub(super) fn tool(&self) -> &str {
        &self.0[0]
    }

    pub(super) fn mentions(&self, placeholder: &str) -> bool {
        self.0.iter().any(|word| word.contains(placeholder))
    }

    /// The same with these values put in.
    pub(super) fn filled(&self, values: &Values) -> Self {
        Self(self.fill(values).iter().map(|word| word.to_string_lossy().into_owned()).collect())
    }

    pub(super) fn without(&self, word: &str) -> Self {
        Self(self.0.iter().filter(|own| *own != word).cloned().collect())
    }

    pub(super) fn fill(&self, values: &Values) -> Vec<OsString> {
        let fill = |word: &String| match values.get(word.as_str()) {
            Some(words) => words.clone(),
            None => vec![fill_word(word, values)],
        };
        self.0.iter().flat_map(fill).collect()
    }
}

/// One pass, so that braces in a file's name stay what they are.
fn fill_word(word: &str, values: &Values) -> OsString {
    let mut filled = OsString::new();
    for piece in word.split_inclusive('}') {
        let (before, name) = piece.split_at(piece.rfind('{').unwrap_or(0));
        filled.push(before);
        filled.push(values.get(name).map_or_else(|| name.into(), |it| it.join(OsStr::new(" "))));
    }
    filled
}

pub(super) fn to_program(words: &[OsString]) -> Program {
    Program::new(&words[0]).with(&words[1..])
}

#[test]
fn a_name_with_spaces_and_braces_stays_one_word() {
    let values =
        Values::from([("{output}", vec!["a {main}".into()]), ("{main}", vec!["b".into()])]);
    let template = Template::try_from("cc -d{output}/x {main}".to_owned()).unwrap();
    assert_eq!(template.fill(&values), ["cc", "-da {main}/x", "b"]);
}
