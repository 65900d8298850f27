//! Writes terms as a format spells them, at some place in it.

use itertools::Itertools;

use super::bounds::is_fraction;
use super::plan::Plan;
use super::spelling::{is_short, number, power_above};
use crate::facts::{BlockId, Nest, Sort};
use crate::grammar::{FieldId, Function, Operator, Term};

/// The counter of a `repeat`, and the variable of an `all`.
pub const ROW: &str = "i";
pub const ELEMENT: &str = "j";
/// The first word of a query, where a condition counts it.
pub const KIND: &str = "kind";

/// A place in the format.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub plan: &'a Plan<'a>,
    pub path: &'a [BlockId],
    /// The line and the field before which it lies.
    pub before: (usize, FieldId),
    pub index: Index<'a>,
}

/// What a statement's `i` means there.
#[derive(Clone, Copy, PartialEq)]
pub enum Index<'a> {
    /// The present row, if any.
    Row,
    /// This index is the variable of an `all`. Any other is the present row.
    Element(&'a Term),
    /// Both i and j are variables of an `all`.
    Pair,
    /// In a `sum`, where a name stands for all its values.
    Ignored,
    /// In the range of an array, which is the same for all elements.
    Forbidden,
}

impl Plan<'_> {
    pub fn at_field(&self, field: FieldId) -> Place<'_> {
        let is_array = self.layout.fields[field].count.is_some();
        let index = if is_array { Index::Forbidden } else { Index::Row };
        Place { plan: self, path: self.layout.path(field), before: self.layout.order(field), index }
    }

    /// Once `line` is over, and only `depth` of its blocks are open.
    pub fn after(&self, line: usize, depth: usize) -> Place<'_> {
        Place {
            plan: self,
            path: &self.layout.lines[line].path[..depth],
            before: (line + 1, 0),
            index: Index::Row,
        }
    }

    pub fn label(&self, id: FieldId) -> String {
        let field = &self.layout.fields[id];
        if !field.name.is_empty() {
            let label = field.label();
            return if [ROW, ELEMENT].contains(&&*label) { label + "_" } else { label };
        }
        let is_word = |field: FieldId| self.domains[field].sort == Sort::Word;
        let is_taken =
            |name: &char| self.layout.fields.iter().any(|it| it.name == name.to_string());
        let rank = (0..id)
            .filter(|&it| self.layout.fields[it].name.is_empty() && is_word(it) == is_word(id))
            .count();
        let free = if is_word(id) { "stuvw" } else { "abcdefgh" }
            .chars()
            .filter(|it| !is_taken(it))
            .nth(rank);
        free.map_or(format!("value{id}"), String::from)
    }
}

impl Place<'_> {
    pub fn term(&self, term: &Term) -> Option<String> {
        self.operand(term, 0)
    }

    /// In brackets, if it binds less tightly than `strength`.
    fn operand(&self, term: &Term, strength: u8) -> Option<String> {
        let (text, own) = match term {
            _ if term.constant().is_some_and(is_short) && !is_fraction(term) => {
                let value = term.constant()?;
                (number(value), if value < 0 { 1 } else { 4 })
            }
            Term::Integer(value) if power_above(*value).is_some() => {
                (format!("{}-1", power_above(*value)?), 1)
            }
            Term::Integer(value) => (number(*value), if *value < 0 { 1 } else { 4 }),
            Term::Decimal(digits) => (digits.clone(), 1),
            _ if term.split_offset().0.is_some_and(Term::is_index) => {
                let text = self.index(term)?;
                let own = if text.len() == 1 { 4 } else { 1 };
                (text, own)
            }
            Term::Field(field, subscripts) if self.plan.domains[*field].sort != Sort::Word => {
                (self.field(*field, subscripts)?, 4)
            }
            Term::Binary(Operator::Subtract, zero, right) if **zero == Term::Integer(0) => {
                (format!("-{}", self.operand(right, 2)?), 1)
            }
            Term::Binary(operator, left, right) => {
                let (sign, own) = [("+", 1), ("-", 1), ("*", 2), ("/", 2), ("%", 2), ("^", 3)]
                    [*operator as usize];
                let left = self.operand(left, own + u8::from(own == 3))?;
                (format!("{left}{sign}{}", self.operand(right, own + 1)?), own)
            }
            Term::Call(Function::Floor, inner) => return self.operand(&inner[0], strength),
            Term::Call(function, arguments) => (self.call(*function, arguments)?, 4),
            _ => return None,
        };
        Some(if own < strength { format!("({text})") } else { text })
    }

    fn index(&self, term: &Term) -> Option<String> {
        let (index, step) = term.split_offset();
        let rows = self.path.last().map(|&block| &self.plan.layout.blocks[block]);
        let (name, offset) = match (self.index, rows) {
            (Index::Pair, _) if index == Some(&Term::name("i")) => (ROW, step),
            (Index::Pair, _) => (ELEMENT, step),
            (Index::Element(element), _) if Some(element) == index => (ELEMENT, step),
            (Index::Row | Index::Element(_), Some(Nest::Rows { first, .. })) => {
                (ROW, first.checked_sub(1)?.checked_add(step)?)
            }
            _ => return None,
        };
        Some(if offset == 0 { name.to_owned() } else { format!("{name}{offset:+}") })
    }

    pub fn field(&self, id: FieldId, subscripts: &[Term]) -> Option<String> {
        let layout = self.plan.layout;
        let label = self.plan.label(id);
        if self.index == Index::Ignored {
            return subscripts.iter().all(Term::is_index).then_some(label);
        }
        if let Some(cell) = self.cell(id, subscripts) {
            return Some(label + &cell);
        }
        let (shift, outer) = match self.sequence(id)? {
            None => (None, subscripts),
            Some(shift) => {
                (Some(shift), subscripts.split_last().map_or(subscripts, |(_, outer)| outer))
            }
        };
        let is_present_row = |index: &Term| {
            index.is_index() && self.index != Index::Element(index) && self.index != Index::Pair
        };
        (outer.iter().all(is_present_row) && (outer.is_empty() || !layout.path(id).is_empty()))
            .then_some(())?;
        let Some(shift) = shift else { return Some(label) };
        let each = if let Index::Element(element) = self.index { Some(element) } else { None };
        let subscript = subscripts.last().or(each)?;
        // The elements of an array in a row are not counted by that row.
        let is_confused = each.is_none()
            && self.index != Index::Pair
            && layout.path(id) == self.path
            && subscript.has_index();
        (!is_confused).then_some(format!("{label}[{}]", self.term(&subscript.plus(-shift))?))
    }

    /// The indices into a matrix that has ended, where other values pick the cell.
    fn cell(&self, id: FieldId, subscripts: &[Term]) -> Option<String> {
        let layout = self.plan.layout;
        let [row @ Term::Field(..), column @ Term::Field(..)] = subscripts else { return None };
        let Nest::Rows { first, .. } = layout.blocks[layout.rows(id)?] else { return None };
        let has_ended = layout.order(id) < self.before && !self.path.starts_with(layout.path(id));
        (has_ended && self.plan.is_matrix(id)).then_some(())?;
        let row = self.term(&row.plus(1).minus(&Term::Integer(first)))?;
        Some(format!(
            "[{row}][{}]",
            self.term(&column.minus(&Term::Integer(layout.fields[id].shift)))?
        ))
    }

    /// `None` if the field is out of sight. Within that, the shift of its subscripts if it is seen
    /// as an array.
    fn sequence(&self, id: FieldId) -> Option<Option<i128>> {
        let layout = self.plan.layout;
        let field = &layout.fields[id];
        let is_end = self.plan.graphs.iter().any(|graph| graph.ends.contains(&id));
        (layout.order(id) < self.before && !is_end).then_some(())?;
        if self.path.starts_with(layout.path(id)) {
            return Some(field.count.as_ref().map(|_| field.shift));
        }
        let (block, outer) = layout.path(id).split_last()?;
        let Nest::Rows { first, .. } = layout.blocks[*block] else { return None };
        (self.path.starts_with(outer) && field.count.is_none())
            .then_some(Some(first.checked_sub(1)?))
    }

    fn call(&self, function: Function, arguments: &[Term]) -> Option<String> {
        let whole = self.plan.whole_field(arguments.first()?);
        let is_word = whole.is_some_and(|field| self.plan.domains[field].sort == Sort::Word);
        let array = whole
            .filter(|&it| !is_word && matches!(self.sequence(it), Some(Some(_))))
            .map(|it| self.plan.label(it));
        let name = match (function, arguments) {
            (Function::Absolute, [Term::Field(field, subscripts)]) if is_word => {
                let is_single = self.sequence(*field) == Some(None) || self.index == Index::Ignored;
                return self.field(*field, subscripts).filter(|_| is_single);
            }
            (Function::Count, [_, letter]) if is_word => {
                let word = whole.filter(|&it| {
                    self.plan.layout.fields[it].count.is_none() && self.sequence(it).is_some()
                })?;
                return Some(format!("count({}, {})", self.plan.label(word), self.letter(letter)?));
            }
            (Function::Count, [_, value]) => {
                return Some(format!("count({}, {})", array?, self.term(value)?));
            }
            (Function::Kinds, _) => {
                let word = whole.filter(|&it| is_word && self.sequence(it) == Some(None));
                return Some(format!("kinds({})", word.map(|it| self.plan.label(it)).or(array)?));
            }
            (Function::Sum, [length @ Term::Call(Function::Absolute, _)]) => {
                let words = self
                    .plan
                    .measured(length)
                    .filter(|&it| matches!(self.sequence(it), Some(Some(_))));
                return Some(format!("sum({})", self.plan.label(words?)));
            }
            (Function::Sum, _) => return Some(format!("sum({})", array?)),
            (Function::Min, [_]) => return Some(format!("min({})", array?)),
            (Function::Max, [_]) => return Some(format!("max({})", array?)),
            (Function::Absolute, _) => "abs",
            (Function::Min, _) => "min",
            (Function::Max, _) => "max",
            (Function::Gcd, [_, _]) => "gcd",
            _ => return None,
        };
        let arguments: Vec<_> = arguments.iter().map(|it| self.term(it)).collect::<Option<_>>()?;
        Some(format!("{name}({})", arguments.iter().format(", ")))
    }
}
