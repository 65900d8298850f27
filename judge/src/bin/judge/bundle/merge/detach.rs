//! Frees a module from what only Cargo and this machine provide: features, other files, variables.

use anyhow::Result;

use super::Plan;
use super::attributes::{self, Attribute};
use super::edits::Edits;
use super::modules::{Module, ModuleId};
use super::source::{self, Kind, Source};

/// Meaningless or illegal on a module.
const CRATE_ATTRIBUTES: &[&str] = &["crate_name", "crate_type", "doc", "no_std", "recursion_limit"];

pub fn detach(plan: &Plan, id: ModuleId, edits: &mut Edits) -> Result<()> {
    let tree = plan.names.tree;
    let (module, owner) = (&tree.modules[id], tree.crate_of(id));
    let source = &*module.source;
    for tokens in &module.outline.excluded {
        edits.remove_item(tokens.clone());
    }
    remove_doc_tests(module, edits);
    let is_on = |at| attributes::holds(source, at, &owner.features) == Some(true);
    let mut resume = 0;
    let mut condition_end = 0;
    for at in module.code.iter().cloned().flatten() {
        if at < resume {
            continue;
        }
        let is_call = source.word(at + 1) == "!" && source.after(at + 2) > at + 3;
        let is_std_call =
            is_call && !tree.macros(module.owner).any(|(_, it)| it.name == source.word(at));
        match source.word(at) {
            "#" => {
                let attribute = attributes::starting_at(source, at).next();
                if let Some(attribute) = attribute.filter(|it| is_left_out(module, it)) {
                    resume = attribute.tokens.end;
                    edits.remove_attribute(attribute.tokens);
                }
            }
            "cfg" | "cfg_attr" => condition_end = source.after(at + 1 + usize::from(is_call)),
            // The site's compiler has no features on; a condition with no operands is true.
            "feature" if at < condition_end && is_on(at) => edits.replace(at..at + 3, "all()"),
            "gen" if owner.edition < 2024 && plan.editions.iter().any(|&it| it >= 2024) => {
                edits.replace(at..at + 1, "r#gen");
            }
            "include_str" | "include_bytes" if is_std_call => {
                resume = source.after(at + 2);
                edits.replace(start_of_path(source, at)..resume, included(source, at)?);
            }
            "include" if is_std_call => {
                return Err(
                    source.refuse(at, "`include!` cannot be bundled: make the file a module")
                );
            }
            "env" if is_std_call => {
                return Err(
                    source.refuse(at, "`env!` cannot be bundled: the site has other variables")
                );
            }
            "mod"
                if source.word(at + 2) == ";"
                    || source.word(at + 1) == "$" && source.word(at + 3) == ";" =>
            {
                let mut children = module.children.iter().map(|&it| &tree.modules[it]);
                if !children.any(|child| child.declaration.contains(&at)) {
                    let reason = "a module whose file is named inside a macro cannot be bundled";
                    return Err(source.refuse(at, reason));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// The examples in a library's documentation are tests too.
fn remove_doc_tests(module: &Module, edits: &mut Edits) {
    let source = &module.source;
    let words = |at: usize| {
        let word = source.word(at);
        word.strip_prefix("///").or(word.strip_prefix("//!")).map(str::trim)
    };
    let mut opening = None;
    for at in module.code.iter().cloned().flatten().filter(|_| module.owner != 0) {
        match (opening, words(at).map(|line| line.strip_prefix("```"))) {
            (_, None) => opening = None,
            (None, Some(Some(language))) => opening = Some((at, language != "text")),
            (Some((start, is_test)), Some(Some(_))) => {
                if is_test {
                    let blank = usize::from(words(start.wrapping_sub(1)) == Some(""));
                    edits.remove_attribute(start - blank..at + 1);
                }
                opening = None;
            }
            (_, Some(None)) => {}
        }
    }
}

fn is_left_out(module: &Module, attribute: &Attribute) -> bool {
    let source = &module.source;
    let name = source.word(attribute.name);
    let is = |word: &str| name == word || name == "cfg_attr" && attribute.mentions(source, word);
    let is_on_library = attribute.is_inner && module.parent.is_none() && module.owner != 0;
    // What a library offers is dead code in a bundle, so its lints no longer fit.
    attribute.is_inner && ["warn", "deny", "forbid"].into_iter().any(is)
        || is("doc") && attribute.mentions(source, "include_str")
        || is_on_library && CRATE_ATTRIBUTES.iter().any(|word| is(word))
}

/// Steps back over the `::std::` that may stand before a macro's name.
fn start_of_path(source: &Source, mut at: usize) -> usize {
    while matches!(source.word_before(at), "::" | "std" | "core") {
        at -= 1;
    }
    at
}

/// The literal that stands for the `include_str!` or `include_bytes!` at `call`.
fn included(source: &Source, call: usize) -> Result<String> {
    let name = source.string(call + 3).filter(|_| source.is(call + 3, Kind::Literal));
    let Some(name) = name else {
        return Err(source.refuse(call, "only a file named by a plain string can be bundled"));
    };
    let file = source.path.with_file_name("").join(name);
    let literal = match source.word(call) {
        "include_str" => source::read_text(&file).map(|text| format!("{text:?}")),
        _ => source::read_bytes(&file).map(|bytes| format!("b\"{}\"", bytes.escape_ascii())),
    };
    literal.map_err(|error| source.refuse(call, format!("{error:#}")))
}
