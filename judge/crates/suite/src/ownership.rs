//! Telling a program's cases from its neighbours', where one folder holds a whole contest.
//!
//! A case is for every program there, unless it is named after the solution of another problem, or
//! `stress` saved it for one. `B.py` solves another problem than `A.py`. `brute.py` or `big.py`
//! need not, unless each has cases of its own name.

use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use judge_build::Languages;
use judge_core::cases::{Case, Survey};
use judge_host::{events, files, shown};
use judge_text::{count, escape};

use crate::marks;

/// Leaves out what `folder` holds for other programs than `source`, and says so.
pub fn keep_own(survey: &mut Survey, folder: &Path, source: &Path) -> Result<()> {
    let languages = Languages::load()?;
    let beside = files::entries(&source.with_file_name("."));
    let sources = beside.filter(|it| languages.of_file(it).is_some());
    let neighbourhood = Neighbourhood::new(
        stem(source),
        sources.map(|path| stem(&path)).collect(),
        survey.cases.iter().map(|case| case.name.as_str()),
    );
    let is_foreign = |case: &mut Case| match &marks::owners(case)[..] {
        [] => neighbourhood.is_foreign(&case.name),
        owners => owners.iter().all(|owner| neighbourhood.is_other_problem(&stem(owner.as_ref()))),
    };
    let foreign = survey.cases.extract_if(.., is_foreign).collect_vec();
    survey.unused.retain(|file| !neighbourhood.is_foreign(&file.name));
    if let Some(first) = foreign.first() {
        events::note(format!(
            "Left out {} of other programs, such as {}; `--cases {}` takes all.",
            count(foreign.len(), "case"),
            escape(&first.name),
            escape(shown(folder))
        ));
    }
    Ok(())
}

/// Programs by their file names, in small letters and without the extension.
struct Neighbourhood {
    own: String,
    all: Vec<String>,
    /// Whether any case is named after `own`.
    has_named_cases: bool,
}

impl Neighbourhood {
    fn new<'a>(own: String, all: Vec<String>, mut cases: impl Iterator<Item = &'a str>) -> Self {
        let mut new = Self { own, all, has_named_cases: false };
        new.has_named_cases =
            cases.any(|case| new.namesake(case).is_some_and(|it| new.is_version_of(it)));
        new
    }

    fn is_foreign(&self, case: &str) -> bool {
        match self.namesake(case) {
            Some(program) => self.is_other_problem(program),
            // The samples of a problem are often there before its solution.
            None => {
                let case = case.to_lowercase();
                let word = case.split(|it: char| !it.is_alphanumeric()).next().unwrap_or_default();
                self.has_named_cases
                    && word.contains(char::is_alphabetic)
                    && series(word) == series(&self.own)
            }
        }
    }

    fn is_other_problem(&self, program: &str) -> bool {
        !self.is_version_of(program)
            && (self.has_named_cases || series(program) == series(&self.own))
    }

    /// `a_slow` and `a2` are versions of `a`, and so is `a`.
    fn is_version_of(&self, program: &str) -> bool {
        starts_with_word(&self.own, program)
    }

    /// The program with the longest name that starts the case's own name or that of its folder.
    fn namesake(&self, case: &str) -> Option<&str> {
        let case = case.to_lowercase();
        let is_namesake = |program: &&str| case.split('/').any(|it| starts_with_word(it, program));
        self.all.iter().map(String::as_str).filter(is_namesake).max_by_key(|it| it.len())
    }
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether `text` starts with `start`, and no word or number goes on past it.
fn starts_with_word(text: &str, start: &str) -> bool {
    let goes_on = |rest: &str| {
        let kinds = [char::is_alphabetic, char::is_numeric];
        kinds.into_iter().any(|is_kind| start.ends_with(is_kind) && rest.starts_with(is_kind))
    };
    text.strip_prefix(start).is_some_and(|rest| !goes_on(rest))
}

/// What the problems of a contest share: nothing for `a` and `b2`, `1850` for `1850a` and `1850b`.
fn series(name: &str) -> &str {
    let name = name.trim_end_matches(char::is_numeric);
    name.strip_suffix(char::is_alphabetic).unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_cases_named_after_another_problem_are_left_out() {
        // The first program is the one that is judged.
        for (programs, cases, kept) in [
            ("a b", "A.1 B.1 1 sample", "A.1 1 sample"),
            ("b a", "A.1 a2 a/3", ""),
            ("a", "A.1 B.1 big 7", "A.1 big 7"),
            ("a", "t1 t2", "t1 t2"),
            ("a_slow a b", "a.1 b.1", "a.1"),
            ("c1 c2", "C1.1 C2.1", "C1.1"),
            ("p1 p10", "p1-1 p10-1", "p1-1"),
            ("1850a 1850b", "1850B-1 1", "1"),
            ("cow milk", "cow milk tests/milk2 milky", "cow milky"),
            ("sol big test", "1 big test1", "1 big test1"),
            ("brute a", "a.1", "a.1"),
        ] {
            let all = programs.split(' ').map(String::from).collect_vec();
            let neighbourhood = Neighbourhood::new(all[0].clone(), all, cases.split(' '));
            let own = cases.split(' ').filter(|case| !neighbourhood.is_foreign(case)).join(" ");
            assert_eq!(own, kept, "{programs}");
        }
    }
}
