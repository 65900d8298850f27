//! The user's own flags: which folders they add, and a language's commands without them.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::Language;
use crate::template::{Template, Values};

/// Each takes a value, in the same word or the next.
const HOME_FLAGS: [&str; 8] =
    ["-I", "-iquote", "-isystem", "-idirafter", "-include", "-imacros", "-D", "-U"];
/// They make a compiler take, or a program survive, what fails without them.
const LENIENT_FLAGS: [&str; 2] = ["-fpermissive", "-fwrapv"];
const CLASS_FLAGS: [&str; 5] =
    ["-cp", "-classpath", "--class-path", "-sourcepath", "--source-path"];
const USUAL_MACRO: &str = "ONLINE_JUDGE";

/// Where a C compiler is told to look, in its order.
pub struct HeaderFolders {
    /// Only for `#include "name"`.
    pub quoted: Vec<PathBuf>,
    pub before_system: Vec<PathBuf>,
    pub after_system: Vec<PathBuf>,
}

impl Language {
    pub fn header_folders(&self, source: &Path, library: &[PathBuf]) -> Result<HeaderFolders> {
        let words = self.build_words(source)?;
        let named = |flag| values_of(&words, flag).map(PathBuf::from);
        let own_variable = if self.name == "c" { "C_INCLUDE_PATH" } else { "CPLUS_INCLUDE_PATH" };
        let early = named("-I").chain(library.to_vec()).chain(listed_in("CPATH"));
        Ok(HeaderFolders {
            quoted: named("-iquote").collect(),
            before_system: early.chain(named("-isystem")).chain(listed_in(own_variable)).collect(),
            after_system: named("-idirafter").collect(),
        })
    }

    /// Where Java's packages may be.
    pub fn class_folders(&self, source: &Path) -> Result<Vec<PathBuf>> {
        let words = self.build_words(source)?;
        let lists = CLASS_FLAGS.iter().flat_map(|flag| values_of(&words, flag));
        Ok(lists.flat_map(env::split_paths).chain(listed_in("CLASSPATH")).collect())
    }

    /// As a site has it: with the same tools, but with the site's `macros` and `flags` in place of
    /// the user's, and with nothing to be found outside the source's folder.
    pub fn on_site(&self, macros: &[String], flags: &[String]) -> Self {
        let mut language = Self { is_alone: true, ..self.clone() };
        let (stack, flags): (Vec<_>, Vec<_>) = flags.iter().partition(|it| it.starts_with("-Xss"));
        let has_usual_macro = macros.iter().any(|it| it == USUAL_MACRO);
        let is_c = self.extensions.iter().any(|it| it == "c" || it == "cpp");
        if let Some(Template(words)) = &mut language.build {
            if is_c {
                HOME_FLAGS.iter().for_each(|flag| remove(words, flag, |_| true));
                words.retain(|word| !LENIENT_FLAGS.contains(&word.as_str()));
                words.extend(["-idirafter".into(), "{folder}".into()]);
                words.extend(macros.iter().map(|name| format!("-D{name}")));
            }
            remove(words, "--cfg", |name| name != USUAL_MACRO || !has_usual_macro);
            // Of two standards, the later counts.
            words.extend(flags.into_iter().cloned());
        }

        let Template(run) = &mut language.run;
        run.retain(|word| has_usual_macro || !word.starts_with(&format!("-D{USUAL_MACRO}")));
        for word in run.iter_mut().filter(|word| word.starts_with("-Xss")) {
            stack.iter().for_each(|size| word.clone_from(size));
        }
        for Template(words) in language.build.iter_mut().chain([&mut language.run]) {
            for at in 1..words.len() {
                if CLASS_FLAGS.contains(&words[at - 1].as_str()) && self.extensions == ["java"] {
                    words[at] = "{output}".into();
                }
            }
        }
        language
    }

    fn build_words(&self, source: &Path) -> Result<Vec<String>> {
        let folder = std::path::absolute(source)?.parent().map(Into::into);
        let values = Values::from([("{folder}", Vec::from_iter(folder))]);
        let words = self.build.iter().flat_map(|build| build.fill(&values));
        Ok(words.map(|word| word.to_string_lossy().into_owned()).collect())
    }
}

fn values_of<'a>(words: &'a [String], flag: &'a str) -> impl Iterator<Item = &'a str> {
    words.iter().enumerate().filter_map(move |(at, word)| match word.strip_prefix(flag)? {
        "" => words.get(at + 1).map(String::as_str),
        joined => Some(joined),
    })
}

fn remove(words: &mut Vec<String>, flag: &str, is_unwanted: impl Fn(&str) -> bool) {
    let mut at = 1;
    while at < words.len() {
        let length = if words[at] == flag { 2 } else { 1 };
        if words[at].starts_with(flag)
            && values_of(&words[at..], flag).next().is_some_and(&is_unwanted)
        {
            words.drain(at..at + length);
        } else {
            at += 1;
        }
    }
}

fn listed_in(variable: &str) -> Vec<PathBuf> {
    let list = env::var_os(variable).filter(|list| !list.is_empty());
    list.iter().flat_map(env::split_paths).collect()
}

#[test]
fn a_site_has_its_own_flags_and_none_of_the_users() {
    let on_site = |keys: &str, flag: &str| {
        let languages = crate::Languages::parse(&format!("[own]\n{keys}")).unwrap();
        let language = languages.named("own").unwrap().on_site(&[], &[flag.into()]);
        [language.build.unwrap(), language.run].map(|command| command.0.join(" "))
    };
    let cpp =
        "extensions = ['cpp']\nbuild = 'cc -Ia -I b -O2 -D LOCAL -include c -fwrapv {sources}'";
    assert_eq!(on_site(cpp, "-std=c++17")[0], "cc -O2 {sources} -idirafter {folder} -std=c++17");
    let java = "extensions = ['java']\nbuild = 'javac -cp lib'\nrun = 'java -Xss9m -DONLINE_JUDGE=1 -cp lib'";
    assert_eq!(on_site(java, "-Xss1m"), ["javac -cp {output}", "java -Xss1m -cp {output}"]);
    assert_eq!(on_site("build = 'rustc --cfg ONLINE_JUDGE'", "-O")[0], "rustc -O");
}
