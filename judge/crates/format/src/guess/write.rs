//! A guess as the text of a format, with the names and the limits that statements usually have.

use std::collections::HashMap;

use itertools::Itertools;

use super::edges::Edges;
use super::layout::{Count, Field, Layout, Line, Repetition};
use super::limits::{USUAL_SIZE, USUAL_VALUE, limit, low, number, round_up, size_limit};
use super::parts::{GuessedItem, GuessedPart, Length};
use super::roles::{Purpose, Purposes};
use super::values::{Integers, ValueKind};
use super::words::Words;

struct Writer<'a> {
    roles: &'a Purposes,
    names: HashMap<Field, String>,
    /// The sizes inside a repeat, with the limit of each one's sum.
    sums: Vec<(Field, i128)>,
    is_repeated: bool,
}

/// Totals over one input.
pub struct Totals<'a> {
    pub tests: usize,
    pub sum: &'a dyn Fn(Field) -> i128,
    pub last_line: &'a Line<'a>,
}

/// The lines of the format. `largest` holds the largest totals among the inputs.
pub fn lines(
    layout: &Layout,
    parts: &[GuessedPart],
    roles: &Purposes,
    largest: &Totals,
) -> Vec<String> {
    let mut writer = Writer { roles, names: HashMap::new(), sums: Vec::new(), is_repeated: false };
    let first_repeated = layout.repeat.map_or(parts.len(), |(first, _)| first);
    let mut parts = parts.iter().enumerate();
    let head = parts.by_ref().take(first_repeated);
    let mut lines = head.flat_map(|(block, part)| writer.part(block, part)).collect_vec();
    let Some((_, repeat)) = layout.repeat else { return lines };
    writer.is_repeated = true;
    let body = parts.flat_map(|(block, part)| writer.part(block, part)).collect();
    let times = match repeat {
        Repetition::Times(count) => writer.count(count),
        _ => format!("1..{}", number(limit(largest.tests as i128, 100))),
    };
    lines.extend(block(&format!("repeat {times}"), body));
    if repeat == Repetition::ToLastLine {
        lines.push(largest.last_line.iter().map(|word| quoted(word)).join(", "));
    }
    let sums = writer.sums.iter().map(|&(place, most)| {
        if roles.get(place) == Some(Purpose::Exponent) {
            return format!("sum 2^{} <= 2^{}", writer.names[&place], most + 1);
        }
        format!(
            "sum {} <= {}",
            writer.names[&place],
            number(most.max(round_up((largest.sum)(place))))
        )
    });
    lines.into_iter().chain(sums).collect()
}

impl Writer<'_> {
    fn part(&mut self, index: usize, part: &GuessedPart) -> Vec<String> {
        let line = match part {
            GuessedPart::Line(items) => self.line(index, items),
            GuessedPart::Rows(count, kinds) => {
                let mut rows = kinds.iter().map(|items| self.row(items, &[])).collect_vec();
                if rows.len() > 1 {
                    rows = block("choose", rows);
                }
                let index =
                    flag(matches!(kinds[0][0].length, Some(Length::Triangle { .. })), " as i");
                return block(&format!("repeat {}{index}", self.count(*count)), rows);
            }
            GuessedPart::Grid { rows, columns, cells, singles } => {
                let size = format!("{} {}", self.count(*rows), self.count(*columns));
                let singles = (!singles.is_empty()).then(|| format!(" one {}", quoted(singles)));
                format!("grid {size} {}{}", quoted(&cells.class()), singles.unwrap_or_default())
            }
            GuessedPart::Parents(vertices) => format!("tree {} parents", self.names[vertices]),
            GuessedPart::Tree(edges, items) => {
                format!("tree {}{}", self.names[&edges.vertices], self.edge(edges, items))
            }
            GuessedPart::Graph(edges, count, items) => {
                let is_simple = !edges.has_loops && !edges.has_repeats;
                let traits = flag(edges.has_opposites, " directed").to_owned()
                    + flag(is_simple, " simple")
                    + flag(edges.is_connected, " connected");
                let size = format!("{} {}", self.names[&edges.vertices], self.count(*count));
                format!("graph {size}{traits}{}", self.edge(edges, items))
            }
        };
        vec![line]
    }

    fn edge(&self, edges: &Edges, items: &[GuessedItem]) -> String {
        let rest = flag(!items.is_empty(), ", ").to_owned() + &self.row(items, &["w", "c"]);
        flag(edges.is_from_zero, " from 0").to_owned() + &rest
    }

    /// A line whose names stay in scope.
    fn line(&mut self, block: usize, items: &[GuessedItem]) -> String {
        let mut written = Vec::new();
        let mut previous = String::new();
        for (index, item) in items.iter().enumerate() {
            let place = Field { block, index };
            let role = self.roles.get(place);
            let has_size = self.names.values().any(|name| name == "n");
            let wishes: &[&str] = match role {
                Some(Purpose::Tests) => &["t"],
                Some(Purpose::Rows) if has_size => &["q", "m", "k"],
                Some(_) => &["n", "m", "k"],
                None if has_size && item.length.is_none() && is_number(item) => &["k", "x", "y"],
                None => usual_names(item),
            };
            let name = self.unused(wishes, &[]);
            written.push(match (&item.kind, role) {
                (ValueKind::Integer(numbers), Some(role)) => {
                    let most = size_limit(numbers, role);
                    if self.is_repeated && role != Purpose::Bound {
                        self.sums.push((place, most));
                    }
                    format!("{name}: {}..{}", low(numbers, most), number(most))
                }
                _ => self.item(item, &name, &previous, false),
            });
            self.names.insert(place, name.clone());
            previous = name;
        }
        written.join(", ")
    }

    /// A line inside a block.
    fn row(&self, items: &[GuessedItem], wishes: &[&str]) -> String {
        let mut written = Vec::new();
        let mut names = Vec::<String>::new();
        let ends_range = |item: &GuessedItem| matches!(&item.kind, ValueKind::Integer(it) if it.above_previous.is_some());
        for (index, item) in items.iter().enumerate() {
            let next = items.get(index + 1);
            let is_count = next.is_some_and(|next| matches!(next.length, Some(Length::Previous)));
            let wishes = match () {
                () if is_count => &["k", "c"],
                () if next.is_some_and(ends_range) => &["l"][..],
                () if ends_range(item) => &["r"],
                () if wishes.is_empty() => usual_names(item),
                () => wishes,
            };
            let name = self.unused(wishes, &names);
            written.push(match &item.kind {
                ValueKind::Literal(word) => {
                    written.push(quoted(word));
                    continue;
                }
                ValueKind::Integer(it) if is_count => {
                    format!("{name}: {}..{}", it.least.min(1), number(limit(it.most, 10)))
                }
                _ => self.item(item, &name, names.last().map_or("", String::as_str), true),
            });
            names.push(name);
        }
        written.join(", ")
    }

    fn item(&self, item: &GuessedItem, name: &str, previous: &str, is_in_rows: bool) -> String {
        let is_one_of_many = is_in_rows || item.length.is_some();
        let values = match &item.kind {
            ValueKind::Integer(numbers) => self.range(numbers, previous, is_one_of_many),
            ValueKind::Real { is_signed, largest, decimals } => {
                let most = number(round_up(largest + 1).max(1000));
                let least = if *is_signed { format!("-{most}") } else { "0".to_owned() };
                format!("{least}..{most} decimals {decimals}")
            }
            ValueKind::Word(Words { pattern: Some(pattern), .. }) => {
                format!("pattern {}", quoted(pattern))
            }
            ValueKind::Word(words) | ValueKind::Text(words) => {
                let is_word = matches!(item.kind, ValueKind::Word(_));
                let usual = if is_one_of_many || self.is_repeated { 100 } else { USUAL_SIZE };
                let free = || format!("1..{}", number(limit(words.longest as i128, usual)));
                let length = words.length.map_or_else(free, |length| self.count(length));
                let class = quoted(&words.class());
                let balanced = flag(words.is_balanced, " balanced");
                format!("{} {length} {class}{balanced}", if is_word { "word" } else { "text" })
            }
            ValueKind::Permutation { first } => {
                format!("permutation{}", flag(*first == 0, " from 0"))
            }
            ValueKind::Literal(word) => quoted(word),
        };
        let length = match item.length {
            Some(Length::Count(count)) => format!("[{}]", self.count(count)),
            Some(Length::Previous) => format!("[{previous}]"),
            Some(Length::Triangle { is_rising: true, .. }) => "[i]".to_owned(),
            Some(Length::Triangle { rows: Count::OneLess(place), .. }) => {
                format!("[{}-i]", self.names[&place])
            }
            Some(Length::Triangle { rows, .. }) => format!("[{}-i+1]", self.count(rows)),
            None => String::new(),
        };
        format!("{name}{length}: {values}{}", flag(item.is_sorted, " sorted"))
    }

    fn range(&self, numbers: &Integers, previous: &str, is_one_of_many: bool) -> String {
        if (numbers.least, numbers.most) == (0, 1) && numbers.seen >= 4 {
            return "0..1".to_owned();
        }
        let widest = numbers.most.max(-numbers.least);
        let most = match widest {
            ..=USUAL_VALUE => USUAL_VALUE,
            _ => round_up(widest),
        };
        // A single value is bounded only by a size, as `k` is by `n`.
        let role = |bound: &Count| bound.place().and_then(|place| self.roles.get(place));
        let bound = numbers.bound.filter(|it| is_one_of_many || role(it) > Some(Purpose::Bound));
        let is_named =
            self.names.iter().any(|(&at, name)| name == previous && self.roles.get(at).is_some());
        let least = match numbers.above_previous.filter(|_| !is_named) {
            Some(0) => previous.to_owned(),
            Some(gap) => format!("{previous}+{gap}"),
            None if matches!(bound, Some(Count::OneLess(_))) => "0".to_owned(),
            None => low(numbers, most),
        };
        format!("{least}..{}", bound.map_or_else(|| number(most), |bound| self.count(bound)))
    }

    fn count(&self, count: Count) -> String {
        match count {
            Count::Value(place) => self.names[&place].clone(),
            Count::OneLess(place) => format!("{}-1", self.names[&place]),
            Count::OneMore(place) => format!("{}+1", self.names[&place]),
            Count::Twice(place) => format!("2*{}", self.names[&place]),
            Count::PowerOfTwo(place) => format!("2^{}", self.names[&place]),
            Count::Fixed(count) => count.to_string(),
        }
    }

    fn unused(&self, wishes: &[&str], local: &[String]) -> String {
        let numbered = (2..).map(|number| format!("{}{number}", wishes[0]));
        let mut names = wishes.iter().map(|&wish| wish.to_owned()).chain(numbered);
        let is_free = |name: &String| !self.names.values().chain(local).contains(name);
        names.find(is_free).unwrap_or_default()
    }
}

fn is_number(item: &GuessedItem) -> bool {
    matches!(item.kind, ValueKind::Integer(_) | ValueKind::Real { .. })
}

fn usual_names(item: &GuessedItem) -> &'static [&'static str] {
    match item.kind {
        ValueKind::Permutation { .. } => &["p"],
        _ if !is_number(item) => &["s", "w"],
        _ if item.length.is_some() => &["a", "b", "c", "d"],
        _ => &["x", "y", "z", "u", "v", "w"],
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}

fn flag(holds: bool, text: &str) -> &str {
    if holds { text } else { "" }
}

fn block(opening: &str, lines: Vec<String>) -> Vec<String> {
    if let [line] = &lines[..] {
        return vec![format!("{opening} {{ {line} }}")];
    }
    let inside = lines.into_iter().map(|line| format!("  {line}"));
    [format!("{opening} {{")].into_iter().chain(inside).chain(["}".to_owned()]).collect()
}
