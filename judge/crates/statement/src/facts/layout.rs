//! Which values stand on which lines, and which lines repeat.

use itertools::Itertools;

use crate::grammar::{FieldId, Operator, Term};

pub type BlockId = usize;

#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub fields: Vec<Field>,
    pub lines: Vec<Line>,
    pub blocks: Vec<Nest>,
    /// Set where a part of the layout could not be followed.
    pub is_broken: bool,
}

#[derive(Clone, Debug)]
pub struct Line {
    /// The blocks around it, outermost first.
    pub path: Vec<BlockId>,
    /// None if the statement does not say what the line holds.
    pub fields: Vec<FieldId>,
}

/// What a block does with its lines.
#[derive(Clone, Debug, PartialEq)]
pub enum Nest {
    Tests(Term),
    /// `first` is the subscript of the first row. Within, `i` counts the rows from there.
    Rows {
        count: Term,
        first: i128,
    },
    /// Its blocks are branches.
    Choice,
    Branch,
}

impl Nest {
    pub fn count(&self) -> Option<&Term> {
        match self {
            Self::Tests(count) | Self::Rows { count, .. } => Some(count),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    #[default]
    Unknown,
    Integer,
    Real,
    Word,
    /// It stands for itself, as the kind of a query does.
    Literal,
}

#[derive(Clone, Debug, Default)]
pub struct Field {
    /// Empty if it has none.
    pub name: String,
    /// What tells `x_1` from `x_2`.
    pub suffix: String,
    pub line: usize,
    pub sort: Sort,
    /// For an array. [`Term::Dots`] until the count is known.
    pub count: Option<Term>,
    /// For a word whose letters the layout counts.
    pub length: Option<Term>,
    /// The subscript of the first element, less one.
    pub shift: i128,
}

impl Field {
    /// A single value with the name that `term` has.
    pub fn named(term: &Term) -> Option<Self> {
        let Term::Name(name, subscripts) = term else { return None };
        Some(Self { name: name.clone(), suffix: suffix(subscripts)?, ..Self::default() })
    }

    /// The values of a line such as `k a_1 a_2 ... a_k`.
    pub fn list(entries: &[Term]) -> Option<Vec<Self>> {
        let base = |term: &Term| match term {
            Term::Name(name, subscripts) if !subscripts.is_empty() => Some(name.clone()),
            _ => None,
        };
        let Some(dots) = entries.iter().position(|entry| *entry == Term::Dots) else {
            return entries.iter().map(Self::named).collect();
        };
        let name = base(entries.get(dots + 1)?)?;
        let is_in_run = |term: &&Term| **term == Term::Dots || base(term).as_ref() == Some(&name);
        let start = dots - entries[..dots].iter().rev().take_while(is_in_run).count();
        let end = dots + entries[dots..].iter().take_while(is_in_run).count();
        let (first, last) = varying(&entries[start], &entries[end - 1])?;
        let shift = first.constant().map_or(0, |first| first.saturating_sub(1));
        let array =
            Self { name, count: Some(last.minus(&first).plus(1)), shift, ..Self::default() };
        let before = Self::list(&entries[..start])?;
        Some([before, vec![array], Self::list(&entries[end..])?].concat())
    }

    /// As a format spells it.
    pub fn label(&self) -> String {
        let is_number = self.suffix.bytes().all(|it| it.is_ascii_digit());
        format!("{}{}{}", self.name, if is_number { "" } else { "_" }, self.suffix)
    }
}

/// The first subscripts in which two names differ.
pub fn varying(first: &Term, last: &Term) -> Option<(Term, Term)> {
    let (Term::Name(_, firsts), Term::Name(_, lasts)) = (first, last) else { return None };
    let mut pairs = firsts.iter().cloned().zip(lasts.iter().cloned());
    pairs.find(|(first, last)| first != last).filter(|_| firsts.len() == lasts.len())
}

/// The subscripts that are no indices, joined. `None` if one is arithmetic.
pub fn suffix(subscripts: &[Term]) -> Option<String> {
    let text = |subscript: &Term| match subscript {
        _ if subscript.is_index() => Some(String::new()),
        Term::Integer(number @ 0..) => Some(number.to_string()),
        Term::Name(name, inner) if inner.is_empty() => Some(name.clone()),
        Term::Name(_, inner) if inner.iter().all(Term::is_index) => Some(String::new()),
        Term::Binary(Operator::Multiply, number, index) if index.is_index() => {
            number.constant().filter(|number| *number >= 0).map(|number| number.to_string())
        }
        _ => None,
    };
    subscripts.iter().map(text).collect()
}

impl Layout {
    pub fn add_block(&mut self, nest: Nest) -> BlockId {
        self.blocks.push(nest);
        self.blocks.len() - 1
    }

    pub fn add_line(&mut self, path: &[BlockId]) {
        self.lines.push(Line { path: path.to_vec(), fields: Vec::new() });
    }

    /// Adds it to the last line.
    pub fn add_field(&mut self, field: Field) -> FieldId {
        let line = self.lines.len() - 1;
        self.lines[line].fields.push(self.fields.len());
        self.fields.push(Field { line, ..field });
        self.fields.len() - 1
    }

    /// Puts the line's values at the end of the line before.
    pub fn join_line(&mut self, line: usize) {
        let fields = self.lines.remove(line).fields;
        self.lines[line - 1].fields.extend(fields);
        self.number_lines();
    }

    /// Starts a new line with this field.
    pub fn break_before(&mut self, field: FieldId) {
        let index = self.fields[field].line;
        let line = &mut self.lines[index];
        let kept = line.fields.iter().take_while(|&&it| it != field).count();
        let second = Line { path: line.path.clone(), fields: line.fields.split_off(kept) };
        self.lines.insert(index + 1, second);
        self.number_lines();
    }

    pub fn number_lines(&mut self) {
        for (index, line) in self.lines.iter().enumerate() {
            line.fields.iter().for_each(|&field| self.fields[field].line = index);
        }
    }

    pub fn path(&self, field: FieldId) -> &[BlockId] {
        &self.lines[self.fields[field].line].path
    }

    /// The rows that a field is a column of.
    pub fn rows(&self, field: FieldId) -> Option<BlockId> {
        self.path(field)
            .last()
            .copied()
            .filter(|&block| matches!(self.blocks[block], Nest::Rows { .. }))
    }

    /// The kind of query that a field belongs to.
    pub fn branch(&self, field: FieldId) -> Option<BlockId> {
        self.path(field).iter().copied().find(|&block| self.blocks[block] == Nest::Branch)
    }

    pub fn lines_in(&self, block: BlockId) -> Vec<usize> {
        self.lines.iter().positions(|line| line.path.contains(&block)).collect()
    }

    /// Whether `earlier` comes before `field`, in a block that is still open there.
    pub fn sees(&self, field: FieldId, earlier: FieldId) -> bool {
        self.order(earlier) < self.order(field) && self.path(field).starts_with(self.path(earlier))
    }

    /// Sorts fields as the input has them.
    pub fn order(&self, field: FieldId) -> (usize, FieldId) {
        (self.fields[field].line, field)
    }

    /// Whether it counts rows, elements or letters.
    pub fn is_count(&self, field: FieldId) -> bool {
        let sizes = self.fields.iter().flat_map(|it| it.count.iter().chain(&it.length));
        sizes
            .chain(self.blocks.iter().filter_map(Nest::count))
            .any(|it| it.fields().contains(&field))
    }

    /// Whether it holds more than one value in a test.
    pub fn is_plural(&self, field: FieldId) -> bool {
        let is_rows = |&block: &BlockId| matches!(self.blocks[block], Nest::Rows { .. });
        self.fields[field].count.is_some() || self.path(field).iter().any(is_rows)
    }
}
