//! From the YAML parser's events to a value. The parser's own loader expands aliases without bound.

use std::collections::HashMap;
use std::str::Chars;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde_json::{Map, Value};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

const DEEPEST: usize = 64;
/// In bytes, of all that aliases copy.
const MOST_COPIED: usize = 1 << 20;

/// The first document. Every scalar stays the text that it was written as.
pub(super) fn parse(text: &str) -> Result<Value> {
    let mut reader =
        Reader { events: Parser::new_from_str(text), anchors: HashMap::new(), copied: 0, line: 1 };
    Ok(reader.next(0)?.unwrap_or_default())
}

struct Reader<'a> {
    events: Parser<Chars<'a>>,
    /// As JSON, whose length is what a copy costs.
    anchors: HashMap<usize, String>,
    copied: usize,
    /// Of the last event. The parser meets an unclosed bracket only where the text ends.
    line: usize,
}

impl Reader<'_> {
    /// `None` at the end of a list, a map or the text.
    fn next(&mut self, depth: usize) -> Result<Option<Value>> {
        let (event, place) =
            self.events.next_token().with_context(|| format!("from line {} on", self.line))?;
        let line = place.line();
        self.line = line;
        ensure!(depth <= DEEPEST, "line {line} is nested too deeply");
        ensure!(self.copied <= MOST_COPIED, "by line {line}, its aliases copy more than 1 MiB");
        let (value, anchor) = match event {
            Event::StreamStart | Event::DocumentStart => return self.next(depth),
            Event::Scalar(text, style, anchor, _) => {
                let is_null = ["", "~", "null", "Null", "NULL"].contains(&&*text);
                (
                    if is_null && style == TScalarStyle::Plain { Value::Null } else { text.into() },
                    anchor,
                )
            }
            Event::SequenceStart(anchor, _) => (self.children(depth)?.into(), anchor),
            Event::MappingStart(anchor, _) => (into_map(self.children(depth)?)?.into(), anchor),
            Event::Alias(anchor) => {
                let json = self.anchors.get(&anchor).context("an alias lies within its anchor")?;
                self.copied += json.len();
                return Ok(Some(serde_json::from_str(json)?));
            }
            _ => return Ok(None),
        };
        if anchor != 0 {
            self.anchors.insert(anchor, value.to_string());
        }
        Ok(Some(value))
    }

    fn children(&mut self, depth: usize) -> Result<Vec<Value>> {
        std::iter::from_fn(|| self.next(depth + 1).transpose()).collect()
    }
}

/// The key `<<` brings in the keys of other maps, where this one and earlier ones lack them.
fn into_map(keys_and_values: Vec<Value>) -> Result<Map<String, Value>> {
    let mut map = Map::new();
    for (key, value) in keys_and_values.into_iter().tuples() {
        let key = key.as_str().map_or_else(|| key.to_string(), String::from);
        ensure!(map.insert(key.clone(), value).is_none(), "the key {key} is given twice");
    }
    let merged = map.remove("<<").unwrap_or_default();
    let others = merged.as_array().into_iter().flatten().chain([&merged]);
    for (key, value) in others.filter_map(Value::as_object).flatten() {
        map.entry(key).or_insert_with(|| value.clone());
    }
    Ok(map)
}

#[test]
fn aliases_and_merges_are_followed_within_bounds() {
    let level = |at: usize| format!("a{at}: &a{at} [{}]\n", format!("*a{},", at - 1).repeat(9));
    for (text, expected) in [
        ("# nothing", "null"),
        ("a: 1.50\nb:\nc: ''", r#"{"a":"1.50","b":null,"c":""}"#),
        ("a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}", r#""b":{"x":"1","y":"3"}"#),
        ("a: 1\na: 2", "given twice"),
        (&"- ".repeat(100_000), "nested too deeply"),
        (&format!("a0: &a0 x\n{}", (1..12).map(level).join("")), "more than 1 MiB"),
    ] {
        let found = parse(text).map_or_else(|error| error.to_string(), |value| value.to_string());
        assert!(found.contains(expected), "{found}");
    }
}
