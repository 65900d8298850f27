//! Telling from their names which files are inputs, and which answer belongs to each.

use std::collections::BTreeMap;

use itertools::Itertools;
use judge::cases::natural_order;

use crate::judging::package::ProblemPackage;

#[derive(Debug, PartialEq, Eq)]
pub struct Pair {
    pub name: String,
    pub input: String,
    pub answer: String,
}

#[derive(Default)]
pub struct Pairing {
    /// In natural order.
    pub pairs: Vec<Pair>,
    pub unpaired: Vec<String>,
    /// The path of `problem.yaml`, if the files are an ICPC package.
    pub package: Option<String>,
}

/// In the order in which a case's files are taken, so `.ans` wins over `.out`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Input,
    Answer,
    Output,
}

pub fn pair(paths: &[String]) -> Pairing {
    let is_problem = |path: &&String| path.rsplit('/').next() == Some("problem.yaml");
    let package = paths.iter().filter(is_problem).exactly_one().ok().cloned();
    let data = package.as_ref().map(|path| path.replace("problem.yaml", "data/"));

    let mut pairing = Pairing { package, ..Pairing::default() };
    let mut by_name = BTreeMap::<String, Vec<(Role, &String)>>::new();
    for path in paths {
        let Some(below) = data.as_ref().map_or(Some(&**path), |data| path.strip_prefix(data))
        else {
            continue;
        };
        match classify(below) {
            _ if data.is_some() && !ProblemPackage::is_test_case(below) => {}
            Some((role, name)) => by_name.entry(name).or_default().push((role, path)),
            // A package keeps notes and settings beside its cases.
            None if data.is_some() => {}
            None => pairing.unpaired.push(path.clone()),
        }
    }
    for (name, mut files) in by_name {
        files.sort();
        if let [(Role::Input, input), (Role::Answer | Role::Output, answer), ..] = files[..] {
            pairing.pairs.push(Pair { name, input: input.clone(), answer: answer.clone() });
            files.drain(..2);
        }
        pairing.unpaired.extend(files.into_iter().map(|(_, path)| path.clone()));
    }
    if data.is_none() {
        drop_shared_folders(&mut pairing.pairs);
    }
    pairing.pairs.sort_by(|left, right| natural_order(&left.name, &right.name));
    pairing.unpaired.sort_by(|left, right| natural_order(left, right));
    pairing
}

/// A file's role, and the name of the case that it would belong to.
fn classify(path: &str) -> Option<(Role, String)> {
    let mut folders = path.split('/').collect_vec();
    let file = folders.pop()?;
    let by_folder = folders.last().and_then(|folder| role_of(folder));
    if by_folder.is_some() {
        folders.pop();
    }
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    let (role, name) = if let Some(role) = role_of(extension) {
        (role, stem)
    } else if let Some(found) =
        by_prefix(stem).filter(|_| by_folder.is_some() || is_plain_text(extension))
    {
        found
    } else if let Some(role) = by_folder {
        (role, if is_plain_text(extension) { stem } else { file })
    } else if !stem.is_empty() && stem.bytes().all(|byte| byte.is_ascii_digit()) {
        match extension {
            "" => (Role::Input, stem),
            "a" => (Role::Answer, stem),
            _ => return None,
        }
    } else {
        return None;
    };
    folders.push(name);
    Some((role, folders.join("/")))
}

/// `input7`, `output_7`, `in7`; a bare `input` is case 1.
fn by_prefix(stem: &str) -> Option<(Role, &str)> {
    let (word, rest) = stem
        .split_at(stem.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(stem.len()));
    let name = rest.trim_start_matches(['_', '-', '.', ' ']);
    Some((role_of(word)?, if name.is_empty() { "1" } else { name }))
}

fn role_of(word: &str) -> Option<Role> {
    match word.to_ascii_lowercase().as_str() {
        "in" | "input" | "inputs" => Some(Role::Input),
        "ans" | "answer" | "answers" => Some(Role::Answer),
        "out" | "output" | "outputs" => Some(Role::Output),
        _ => None,
    }
}

fn is_plain_text(extension: &str) -> bool {
    extension.is_empty() || extension.eq_ignore_ascii_case("txt")
}

/// Archives often wrap everything in a folder, which adds nothing to a name.
fn drop_shared_folders(pairs: &mut [Pair]) {
    let first_folder =
        |pair: &Pair| pair.name.find('/').map(|slash| pair.name[..=slash].to_owned());
    while let Ok(Some(shared)) = pairs.iter().map(first_folder).all_equal_value() {
        pairs.iter_mut().for_each(|pair| drop(pair.name.drain(..shared.len())));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `NAME=INPUT+ANSWER` for each pair, then what is left.
    fn paired(paths: &str) -> String {
        let Pairing { pairs, unpaired, .. } =
            pair(&paths.split(' ').map(String::from).collect_vec());
        let pairs =
            pairs.iter().map(|pair| format!("{}={}+{}", pair.name, pair.input, pair.answer));
        pairs.chain(unpaired).join(" ")
    }

    #[test]
    fn every_known_layout_is_paired() {
        for (paths, expected) in [
            ("10.in 10.out 2.in 2.ans", "2=2.in+2.ans 10=10.in+10.out"),
            ("a.b.in a.b.out a.b.ans", "a.b=a.b.in+a.b.ans a.b.out"),
            ("input1.txt output1.txt", "1=input1.txt+output1.txt"),
            ("input/input00.txt output/output00.txt", "00=input/input00.txt+output/output00.txt"),
            ("t/in/big.txt t/out/big.txt", "big=t/in/big.txt+t/out/big.txt"),
            ("in/x out/x in/y", "x=in/x+out/x in/y"),
            ("tests/01 tests/01.a tests/02", "01=tests/01+tests/01.a tests/02"),
            ("a/1.IN a/1.OUT b/1.in b/1.out", "a/1=a/1.IN+a/1.OUT b/1=b/1.in+b/1.out"),
            ("README.md input.py 1.out", "1.out README.md input.py"),
        ] {
            assert_eq!(paired(paths), expected);
        }
    }

    #[test]
    fn of_a_package_only_the_test_data_counts() {
        let paths = "p/problem.yaml p/data/sample/1.in p/data/sample/1.ans p/data/sample/1.desc \
                     p/data/secret/2.in p/data/invalid_input/3.in p/submissions/a.cpp";
        assert_eq!(
            paired(paths),
            "sample/1=p/data/sample/1.in+p/data/sample/1.ans p/data/secret/2.in"
        );
    }
}
