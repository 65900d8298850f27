//! A template of the input, as AtCoder draws it.
//!
//! ```text
//! N M               N, M
//! A_1 ... A_N       A[N]
//! u_1 v_1
//! :                 M rows of u, v
//! u_M v_M
//! ```

use itertools::Itertools;

use super::forms::form;
use super::layout::varying;
use super::{BlockId, Field, Layout, Nest, Sort};
use crate::grammar::{Gap, Kind, Operator, Term, Token, list, tokens};

/// Names that stand for lines which a later template draws.
const TESTS: &[&str] = &["case", "test", "testcase"];
const QUERIES: &[&str] = &["query", "event", "operation", "op"];
/// Fewer rows are often bounded one by one.
const FEWEST_ROWS_OF_A_BOARD: usize = 5;

/// One line of a template.
#[derive(Clone, Default)]
struct Row {
    /// Empty for a line of dots.
    entries: Vec<Term>,
    /// Its values are letters, with no spaces between them.
    is_joined: bool,
    form: Option<Vec<Field>>,
}

impl Row {
    fn parse(tokens: &[Token]) -> Option<Self> {
        if tokens.iter().all(|token| token.is_any(&["...", ":", ".", "*"])) {
            return Some(Self::default());
        }
        if let Some((fields, _)) = form(tokens).filter(|(_, length)| *length == tokens.len()) {
            return Some(Self { entries: vec![Term::Dots], is_joined: false, form: Some(fields) });
        }
        let entries = list(tokens, &[" "]);
        entries.last().filter(|(_, length)| *length == tokens.len())?;
        let is_joined = entries.len() > 1 && tokens[entries[0].1].gap == Gap::Nothing;
        Some(Self {
            entries: entries.into_iter().map(|(term, _)| term).collect(),
            is_joined,
            form: None,
        })
    }

    fn names(&self) -> Vec<&str> {
        let names = self.entries.iter().filter_map(|entry| match entry {
            Term::Name(name, _) => Some(name.as_str()),
            _ => None,
        });
        names.dedup().collect()
    }

    fn is_like(&self, other: &Self) -> bool {
        let is_indexed =
            |row: &Self| matches!(row.entries.first(), Some(Term::Name(_, it)) if !it.is_empty());
        let shorter = self.names().len().min(other.names().len());
        let has_dots = |row: &Self| row.entries.contains(&Term::Dots);
        is_indexed(self)
            && is_indexed(other)
            && (self.names() == other.names()
                || has_dots(self) != has_dots(other)
                    && self.names()[..shorter] == other.names()[..shorter])
    }

    /// On a line that is no row, `s_i s_j` are two values, such as the row and the column of a cell.
    fn lone_fields(&self) -> Option<Vec<Field>> {
        let mut fields = self.fields()?;
        for (place, (one, other)) in self.entries.iter().tuple_windows().enumerate() {
            let is_pair = [(one, "i"), (other, "j")]
                .iter()
                .all(|&(own, index)| one.at(Term::name(index)).as_ref() == Some(own));
            if is_pair && fields.len() == self.entries.len() {
                fields[place].suffix = "i".to_owned();
                fields[place + 1].suffix = "j".to_owned();
            }
        }
        Some(fields)
    }

    fn fields(&self) -> Option<Vec<Field>> {
        let mut fields = self.form.clone().or_else(|| Field::list(&self.entries))?;
        if self.is_joined && self.names().len() == 1 {
            let length = fields[0].count.take().unwrap_or(Term::Integer(fields.len() as i128));
            let suffix = if fields.len() > 1 { fields[0].suffix.strip_suffix('1') } else { None };
            let suffix = suffix.unwrap_or_default().to_owned();
            fields =
                vec![Field { suffix, sort: Sort::Word, length: Some(length), ..fields.remove(0) }];
        }
        Some(fields)
    }
}

/// Adds the template's lines within `path`. Those that a later template draws are left empty.
pub fn read(text: &str, layout: &mut Layout, path: &[BlockId]) -> Option<()> {
    let lines =
        text.lines().map(|line| tokens(&as_maths(line))).filter(|tokens| !tokens.is_empty());
    let mut rows: Vec<Row> = lines.map(|tokens| Row::parse(&tokens)).collect::<Option<_>>()?;
    rows.dedup_by(|next, row| next.entries.is_empty() && row.entries.is_empty());
    split_subscripts(&mut rows);
    abridge(&mut rows);
    let mut rest = &rows[..];
    while !rest.is_empty() {
        let dots = rest.iter().position(|row| row.entries.is_empty());
        let (start, height, end) = match dots {
            Some(dots) => run_around(rest, dots)?,
            None => (rest.len(), 0, rest.len()),
        };
        for row in &rest[..start] {
            add_line(layout, path, row.lone_fields()?);
        }
        if height > 0 {
            add_rows(layout, path, &rest[start..end], height)?;
        }
        rest = &rest[end..];
    }
    Some(())
}

pub fn is_form(text: &str) -> bool {
    let first = tokens(&as_maths(text.trim().lines().next().unwrap_or_default()));
    first.first().is_some_and(|token| token.kind != Kind::Name) && form(&first).is_some()
}

/// Dots and spaces often stand between formulas, and a plain template has no dollars.
fn as_maths(line: &str) -> String {
    if line.contains('`') {
        line.to_owned()
    } else {
        format!("${}$", line.replace('$', "\u{200b}"))
    }
}

/// Where a template has `a_{11}`, every subscript of a is two: a row and a column.
fn split_subscripts(rows: &mut [Row]) {
    let corners = rows.iter().filter_map(|row| {
        row.entries.iter().find_map(|entry| match entry {
            Term::Name(name, subscripts) if subscripts[..] == [Term::Integer(11)] => {
                Some(name.clone())
            }
            _ => None,
        })
    });
    let matrices = corners.collect_vec();
    for entry in rows.iter_mut().flat_map(|row| &mut row.entries) {
        let Term::Name(name, subscripts) = entry else { continue };
        let single = |text: &str, inner: &[Term]| {
            text.parse().map_or(Term::Name(text.to_owned(), inner.to_vec()), Term::Integer)
        };
        *subscripts = match &subscripts[..] {
            _ if !matrices.contains(name) => continue,
            [Term::Integer(both)] => vec![Term::Integer(both / 10), Term::Integer(both % 10)],
            [Term::Binary(Operator::Multiply, row, column)] => {
                vec![(**row).clone(), (**column).clone()]
            }
            [Term::Name(both, inner)] if both.len() > 1 => {
                vec![single(&both[..1], &[]), single(&both[1..], inner)]
            }
            _ => continue,
        };
    }
}

/// A board of a fixed size may be drawn row by row. Dots stand for it as well.
fn abridge(rows: &mut Vec<Row>) {
    let mut start = 0;
    let long = rows.chunk_by(Row::is_like).find_map(|run| {
        start += run.len();
        (run.len() >= FEWEST_ROWS_OF_A_BOARD).then_some(start - 1)
    });
    if let Some(last) = long.filter(|_| rows.iter().all(|row| !row.entries.is_empty())) {
        rows.insert(last, Row::default());
    }
}

/// Where the rows that the dots stand among start, how many lines each takes, and where they end.
fn run_around(rows: &[Row], dots: usize) -> Option<(usize, usize, usize)> {
    let are_alike = |first: usize, second: usize, height: usize| {
        let block = |start: usize| rows.get(start..start + height);
        block(first)
            .zip(block(second))
            .is_some_and(|(a, b)| a.iter().zip(b).all(|(a, b)| a.is_like(b)))
    };
    let height = (1..=dots.min(4)).find(|&height| are_alike(dots - height, dots + 1, height))?;
    let mut start = dots - height;
    while start >= height && are_alike(start - height, dots + 1, height) {
        start -= height;
    }
    let mut end = dots + 1 + height;
    while are_alike(start, end, height) {
        end += height;
    }
    Some((start, height, end))
}

fn add_rows(layout: &mut Layout, path: &[BlockId], run: &[Row], height: usize) -> Option<()> {
    let firsts = &run[..height];
    let lasts = &run[run.len() - height..];
    let (first, last) = varying(&firsts[0].entries[0], &lasts[0].entries[0])?;
    let count = last.minus(&first).plus(1);
    let name = firsts[0].names()[0].to_lowercase();
    let nest = if TESTS.contains(&&*name) {
        // Authors often number the last test N, whatever counts them.
        Nest::Tests(if layout.fields.len() == 1 { Term::field(0) } else { count })
    } else {
        Nest::Rows { count, first: first.constant().unwrap_or(1) }
    };
    let path = [path, &[layout.add_block(nest)]].concat();
    if firsts[0].entries.len() == 1 && [TESTS, QUERIES].concat().contains(&&*name) {
        layout.add_line(&path);
        return Some(());
    }
    for (top, bottom) in firsts.iter().zip(lasts) {
        add_line(layout, &path, any_row(top, bottom, &first, &last)?);
    }
    Some(())
}

/// The fields of row `i`, from those of the first row and the last.
fn any_row(top: &Row, bottom: &Row, first: &Term, last: &Term) -> Option<Vec<Field>> {
    let has_dots = |row: &Row| row.entries.contains(&Term::Dots);
    let is_from_top = has_dots(top) || !has_dots(bottom);
    let (row, other, own) = if is_from_top { (top, bottom, first) } else { (bottom, top, last) };
    let mut fields = row.fields()?;
    for field in &mut fields {
        let own_suffix = super::layout::suffix(std::slice::from_ref(own)).unwrap_or_default();
        let suffix =
            field.suffix.strip_prefix(&own_suffix).or(field.suffix.strip_suffix(&own_suffix));
        field.suffix = suffix.unwrap_or_default().to_owned();
        let Some(count) = field.count.as_mut().or(field.length.as_mut()) else { continue };
        let is_own = |entry: &&Term| matches!(entry, Term::Name(name, _) if *name == field.name);
        let written = Term::Integer(other.entries.iter().filter(is_own).count() as i128);
        let twin = other.fields().unwrap_or_default().into_iter().find(|it| it.name == field.name);
        let other_count = twin.and_then(|it| it.count.or(it.length)).unwrap_or(written);
        let has_own_count = count
            .parts()
            .iter()
            .any(|it| matches!(it, Term::Name(_, subscripts) if !subscripts.is_empty()));
        if has_own_count {
            *count = count.replace(&|part| match part {
                Term::Name(name, _) => Some(Term::name(name)),
                _ => None,
            });
        } else if *count != other_count
            && (has_dots(other) == has_dots(row) && other.fields().is_some() || !has_dots(other))
        {
            let (at_top, at_bottom) =
                if is_from_top { (&*count, &other_count) } else { (&other_count, &*count) };
            *count = triangular(at_top, at_bottom, first, last)?;
        }
    }
    Some(fields)
}

/// The count in row `i`, if it grows or shrinks by one from row to row.
fn triangular(at_top: &Term, at_bottom: &Term, first: &Term, last: &Term) -> Option<Term> {
    let steps = last.minus(first);
    let step = Term::name("i").minus(first);
    if at_bottom.minus(at_top) == steps {
        Some(step.plus(at_top.constant()?))
    } else {
        (at_top.minus(at_bottom) == steps).then(|| at_top.minus(&step))
    }
}

fn add_line(layout: &mut Layout, path: &[BlockId], fields: Vec<Field>) {
    layout.add_line(path);
    for field in fields {
        layout.add_field(field);
    }
}
