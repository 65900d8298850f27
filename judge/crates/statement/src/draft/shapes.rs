//! Rows that the format has a word for: points, a polygon, a matrix, a grid.

use itertools::Itertools;

use super::expression::{ELEMENT, ROW};
use super::items::Item;
use super::plan::{ClaimId, Plan};
use super::spelling::quoted;
use super::write::{Written, mentions};
use crate::facts::{BlockId, Hint, Quality, Sort};
use crate::grammar::{Condition, FieldId, Sign, Term};

impl Plan<'_> {
    /// `a_{i,j} = a_{j,i}` and `a_{i,i} = 0`.
    pub fn mirror(&mut self, claim: ClaimId, condition: &Condition) -> Option<()> {
        let Condition::Compare(Term::Field(field, subscripts), Sign::Equal, other) = condition
        else {
            return None;
        };
        let [row, column] = &subscripts[..] else { return None };
        (row.is_index() && column.is_index() && self.is_alone_in_rows(*field)).then_some(())?;
        let is_word = self.domains[*field].sort == Sort::Word;
        let option = match other {
            Term::Field(twin, swapped)
                if twin == field && swapped[..] == [column.clone(), row.clone()] =>
            {
                "symmetric".to_owned()
            }
            Term::Integer(value) if row == column && !is_word => format!("diagonal {value}"),
            Term::Integer(digit @ 0..10) if row == column => format!("diagonal \"{digit}\""),
            Term::Text(letter) if row == column && letter.len() == 1 => {
                format!("diagonal {}", quoted(letter))
            }
            _ => return None,
        };
        self.domains[*field].table_options.push(option);
        self.domains[*field].claims.push(claim);
        Some(())
    }

    pub fn in_each_column(&mut self, claim: ClaimId, grid: FieldId, letter: &str) -> Option<()> {
        let (line, depth) = self.past(grid);
        let place = self.after(line, depth);
        let rows = place.term(self.layout.blocks[self.layout.rows(grid)?].count()?)?;
        let columns = place.term(self.columns(grid)?)?;
        let is_there = format!("{}[{ROW}][{ELEMENT}] == {}", self.label(grid), quoted(letter));
        let text = format!("all {ELEMENT} in 1..{columns}: any {ROW} in 1..{rows}: {is_there}");
        self.add_requirement(claim, &text, (line, depth));
        Some(())
    }

    /// Of a grid.
    pub fn columns(&self, grid: FieldId) -> Option<&Term> {
        self.layout.fields[grid].length.as_ref().or(self.domains[grid].highs.first())
    }

    /// The first two columns of some rows, if they have one range and nothing else names them.
    pub fn coordinates(&self, block: BlockId) -> Option<[FieldId; 2]> {
        let [line] = self.layout.lines_in(block)[..] else { return None };
        let [x, y, ref further @ ..] = self.layout.lines[line].fields[..] else { return None };
        let bounds = further
            .iter()
            .flat_map(|&it| self.domains[it].lows.iter().chain(&self.domains[it].highs));
        bounds.flat_map(Term::fields).all(|it| it != x && it != y).then_some(())?;
        further.iter().all(|&it| !["x", "y"].contains(&&*self.label(it))).then_some(())?;
        let range = |field| Some(Item::new(self, field).text()?.split_once(": ")?.1.to_owned());
        let is_plain = [x, y].iter().all(|&it| {
            let is_free = !self
                .requirements
                .iter()
                .any(|requirement| mentions(&requirement.text, &self.label(it)));
            is_free
                && self.domains[it].sort == Sort::Integer
                && self.layout.fields[it].count.is_none()
        });
        (is_plain && self.layout.rows(x) == Some(block) && range(x)? == range(y)?).then_some([x, y])
    }

    pub fn in_general_position(&mut self, claim: ClaimId, subjects: &[Term]) -> Option<()> {
        let [Term::Tuple(columns)] = subjects else { return None };
        let block = self.layout.rows(self.whole_field(columns.first()?)?)?;
        let [x, _] = self
            .coordinates(block)
            .filter(|pair| columns.iter().flat_map(Term::fields).eq(*pair))?;
        self.domains[x].qualities.push(Quality::General);
        self.domains[x].claims.push(claim);
        Some(())
    }
}

/// One line for a block of rows that would otherwise be `line`, `rows` times.
pub fn shape(plan: &Plan, block: BlockId, rows: &str, line: &Written) -> Option<Written> {
    let is_distinct = plan.distinct_rows.iter().any(|it| it.block == block);
    match line.fields[..] {
        [field]
            if !is_distinct
                && plan.is_alone_in_rows(field)
                && plan.layout.rows(field) == Some(block) =>
        {
            table(plan, field, rows, line)
        }
        _ => points(plan, block, rows, line),
    }
}

fn table(plan: &Plan, field: FieldId, rows: &str, line: &Written) -> Option<Written> {
    let mut item = Item::new(plan, field);
    let label = plan.label(field);
    let uses = plan.requirements.iter().filter(|it| mentions(&it.text, &label)).collect_vec();
    let options = &plan.domains[field].table_options;
    let text = match &plan.layout.fields[field].count {
        _ if uses.iter().any(|it| it.text.starts_with("sum")) => return None,
        Some(_) if options.is_empty() => return None,
        Some(columns) => {
            let values = item.text()?.split_once(": ")?.1.to_owned();
            format!("{label}: matrix {rows} {} {values}", plan.at_field(field).term(columns)?)
        }
        None if uses.is_empty() => format!("grid {rows} {}", item.grid()?),
        None => format!("{label}: grid {rows} {}", item.grid()?),
    };
    let text = [&text].into_iter().chain(options.iter().unique()).join(" ");
    Some(Written { text, is_guessed: item.is_guessed, ..line.clone() })
}

fn points(plan: &Plan, block: BlockId, rows: &str, line: &Written) -> Option<Written> {
    let [x, _] = plan.coordinates(block)?;
    let range = Item::new(plan, x).text()?.split_once(": ")?.1.to_owned();
    // Any later points are queries about the polygon.
    let is_first = (0..block).all(|earlier| plan.coordinates(earlier).is_none());
    let hints = (plan.facts.claims.len()..)
        .zip(&plan.facts.hints)
        .filter(|(id, _)| !plan.dropped.contains(id) && is_first);
    let hints = hints
        .filter(|(_, (hint, _))| matches!(hint, Hint::Polygon { .. } | Hint::Clockwise))
        .collect_vec();
    let has = |wanted: Hint| hints.iter().any(|(_, (hint, _))| *hint == wanted);
    let is_convex = has(Hint::Polygon { is_convex: true });
    let mut line = line.clone();
    if is_convex || has(Hint::Polygon { is_convex: false }) {
        let options = [(is_convex, " convex"), (has(Hint::Clockwise), " clockwise")];
        line.text = format!(
            "polygon {rows} {range}{}",
            options.iter().filter(|it| it.0).map(|it| it.1).join("")
        );
        line.claims.extend(hints.iter().map(|(id, _)| id));
        // Statements differ on straight angles and on the direction.
        line.is_guessed = true;
    } else {
        plan.domains[x].qualities.contains(&Quality::General).then_some(())?;
        line.text = format!("points {rows} {range} general");
    }
    for &field in &line.fields[2..] {
        line.text += &format!(", {}", Item::new(plan, field).text()?);
    }
    Some(line)
}
