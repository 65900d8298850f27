//! The imports of a Python file, and how sure each is to run.

use itertools::Itertools;

use crate::file::lexer::{Kind, Token};
use crate::place::Place;

/// A later one outweighs an earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Setting {
    Plain,
    /// Under an `if`.
    Conditional,
    /// Under a `try`, which may see to its failure.
    Tried,
    /// Under `if TYPE_CHECKING`, or in a module's `__main__` block.
    Dormant,
}

pub struct Import {
    /// With its leading dots. `None` if it is computed.
    pub module: Option<String>,
    /// What `from` takes of it. Each may be a submodule.
    pub members: Vec<String>,
    pub setting: Setting,
    pub place: Place,
}

/// A logical line.
struct Line<'a> {
    indentation: usize,
    /// Never empty.
    code: Vec<&'a Token>,
    /// The index of the token after it.
    end: usize,
}

fn lines(tokens: &[Token]) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut code = Vec::new();
    let mut indentation = 0;
    let mut depth = 0_usize;
    for (token, end) in tokens.iter().zip(1..) {
        match (token.kind, token.text.as_str()) {
            (Kind::Mark, "(" | "[" | "{") => depth += 1,
            (Kind::Mark, ")" | "]" | "}") => depth = depth.saturating_sub(1),
            (Kind::Space, space) if code.is_empty() => indentation = space.len(),
            (Kind::Newline, _) if depth == 0 => {
                lines.push(Line { indentation, code: std::mem::take(&mut code), end });
                indentation = 0;
            }
            _ => {}
        }
        code.extend(token.is_code().then_some(token));
    }
    lines.retain(|line| !line.code.is_empty());
    lines
}

/// How many tokens must stay at the top: a `#!` line, the docstring and `from __future__`.
pub fn heading_length(tokens: &[Token]) -> usize {
    let is_heading = |line: &&Line| match &line.code[..] {
        [only] => only.kind == Kind::Literal,
        [first, second, ..] => first.text == "from" && second.text == "__future__",
        [] => false,
    };
    let last = lines(tokens).iter().take_while(is_heading).last().map(|line| line.end);
    last.unwrap_or(if tokens[0].text.starts_with("#!") { 2 } else { 0 })
}

/// `is_main` tells whether the file is the one that is started.
pub fn imports(tokens: &[Token], is_main: bool) -> Vec<Import> {
    let mut imports = Vec::new();
    // The indentation of each open block's first line, and the setting within it.
    let mut blocks: Vec<(usize, Setting)> = Vec::new();
    for Line { indentation, code, .. } in lines(tokens) {
        let words = code.iter().map(|token| token.text.as_str()).collect_vec();
        blocks.retain(|(start, _)| *start < indentation);
        let outer = blocks.last().map_or(Setting::Plain, |(_, setting)| *setting);
        let setting = outer.max(setting_under(&words, is_main));
        blocks.push((indentation, setting));
        for (at, token) in code.iter().enumerate() {
            let mut add = |module, members| {
                imports.push(Import { module, members, setting, place: token.place.clone() })
            };
            match words[at..] {
                ["import", ref rest @ ..] => match source_of(&words[..at]) {
                    Some(module) => add(Some(module), names(rest)),
                    None => names(rest).into_iter().for_each(|name| add(Some(name), Vec::new())),
                },
                ["__import__" | "import_module", "(", ref rest @ ..]
                    if !words[..at].ends_with(&["def"]) =>
                {
                    let is_whole = matches!(rest, [_, ")" | ",", ..]);
                    let name = rest.first().filter(|_| is_whole).and_then(|it| unquoted(it));
                    add(name.map(str::to_owned), Vec::new());
                }
                _ => {}
            }
        }
    }
    imports
}

/// The folders that are put on `sys.path` as plain strings.
pub fn added_folders(tokens: &[Token]) -> Vec<&str> {
    let words = tokens.iter().filter(|it| it.is_code()).map(|it| it.text.as_str()).collect_vec();
    let folder = |at| match words[at..] {
        ["path", ".", "append", "(", folder, ")", ..]
        | ["path", ".", "insert", "(", _, ",", folder, ")", ..] => unquoted(folder),
        _ => None,
    };
    (0..words.len()).filter_map(folder).collect()
}

/// What is in the quotes of a plain string.
pub fn unquoted(word: &str) -> Option<&str> {
    word.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
}

fn setting_under(words: &[&str], is_main: bool) -> Setting {
    match words {
        ["if", "__name__", "=", "=", name, ":", ..]
        | ["if", name, "=", "=", "__name__", ":", ..]
            if unquoted(name) == Some("__main__") =>
        {
            if is_main {
                Setting::Plain
            } else {
                Setting::Dormant
            }
        }
        ["if", "TYPE_CHECKING", ":", ..] | ["if", _, ".", "TYPE_CHECKING", ":", ..] => {
            Setting::Dormant
        }
        ["try", ..] => Setting::Tried,
        ["if" | "elif" | "else" | "except", ..] => Setting::Conditional,
        _ => Setting::Plain,
    }
}

/// The `a.b` of `from a.b`, if that is how the statement before an `import` goes.
fn source_of(before: &[&str]) -> Option<String> {
    let statement = before.rsplit(|word| [";", ":"].contains(word)).next()?;
    Some(statement.strip_prefix(&["from"])?.concat())
}

/// Of `(a.b as c, d); e`, they are `a.b` and `d`.
fn names(list: &[&str]) -> Vec<String> {
    let statement = list.split(|word| *word == ";").next().unwrap_or_default();
    let name = |item: &[&str]| {
        item.iter()
            .take_while(|word| **word != "as")
            .filter(|word| !["(", ")"].contains(word))
            .join("")
    };
    statement.split(|word| *word == ",").map(name).filter(|name| !name.is_empty()).collect()
}
