//! The ways to say that values differ.

use itertools::Itertools;

use super::plan::{ClaimId, Plan};
use crate::facts::{Access, BlockId, Quality, Sort};
use crate::grammar::{Condition, FieldId, Function, Sign, Term};

const MOST_COMPARED: usize = 8;

/// Rows of which no two are alike.
pub struct DistinctRows {
    pub block: BlockId,
    /// The columns that tell them apart. Empty if all do.
    pub key: Vec<FieldId>,
    pub claim: ClaimId,
}

impl Plan<'_> {
    pub fn distinct(&mut self, claim: ClaimId, subjects: &[Term]) -> Option<()> {
        let (columns, is_tuple) = match subjects {
            [Term::Tuple(columns)] => (&columns[..], true),
            _ => (subjects, false),
        };
        let fields: Option<Vec<_>> = columns.iter().map(|it| self.whole_field(it)).collect();
        let is_single = |it: &FieldId| self.layout.fields[*it].count.is_none();
        match fields.as_deref() {
            Some(&[field]) if !is_single(&field) => {
                let is_cell = matches!(&columns[0], Term::Field(_, it) if it.len() > 1);
                if is_cell && self.is_matrix(field) {
                    return self.apart(claim, columns);
                }
                self.domains[field].qualities.push(Quality::Distinct);
                self.domains[field].claims.push(claim);
                Some(())
            }
            Some(fields @ [first, ..])
                if (fields.len() == 1 || is_tuple) && self.layout.rows(*first).is_some() =>
            {
                self.distinct_rows(claim, fields)
            }
            Some(&[field]) if self.domains[field].sort == Sort::Word => {
                let [kinds, length] =
                    [Function::Kinds, Function::Absolute].map(|it| it.of(Term::field(field)));
                self.require(claim, &Condition::Compare(kinds, Sign::Equal, length))
            }
            // Tuples whose parts stand in arrays of their own.
            Some(fields) if is_tuple && !fields.iter().any(is_single) => {
                let [first, second] = ["i", "j"].map(|index| {
                    Term::Tuple(
                        fields.iter().map(|&it| Term::Field(it, vec![Term::name(index)])).collect(),
                    )
                });
                self.require(claim, &Condition::Compare(first, Sign::Unequal, second))
            }
            // They may only be meant to differ within each array, so the mark stays.
            Some(fields) if !fields.iter().all(is_single) => self.apart(claim, columns).and(None),
            _ if !is_tuple && (2..=MOST_COMPARED).contains(&columns.len()) => {
                let differ = |[left, right]: [&Term; 2]| {
                    Condition::Compare(left.clone(), Sign::Unequal, right.clone())
                };
                let all = Condition::All(columns.iter().array_combinations().map(differ).collect());
                // With rows among them, those may have to differ too.
                let are_peers = columns
                    .iter()
                    .flat_map(Term::fields)
                    .map(|it| self.layout.path(it))
                    .all_equal();
                self.require(claim, &all).filter(|()| are_peers)
            }
            _ => None,
        }
    }

    /// No value occurs twice in all of these fields.
    pub fn apart(&mut self, claim: ClaimId, subjects: &[Term]) -> Option<()> {
        let fields: Vec<_> =
            subjects.iter().map(|it| self.whole_field(it)).collect::<Option<_>>()?;
        if !fields.iter().any(|&it| self.layout.is_plural(it)) {
            return self.distinct(claim, subjects);
        }
        let set = format!("all_{}", fields.iter().map(|&it| self.label(it)).join("_"));
        fields.iter().try_for_each(|&field| self.use_set(claim, field, Access::NewInto, &set))
    }

    /// For `a_i != b_j` in long lists. A set reaches full size, but makes the later list distinct too.
    pub fn disjoint(&mut self, claim: ClaimId, condition: &Condition) -> Option<()> {
        let Condition::Compare(left, Sign::Unequal, right) = condition else { return None };
        let mut lists = [self.whole_field(left)?, self.whole_field(right)?];
        lists.sort_by_key(|&it| self.layout.order(it));
        let is_free = |it: FieldId| {
            let domain = &self.domains[it];
            // A value such as -1 beside the range may stand for many gaps.
            domain.sort == Sort::Integer && domain.set.is_none() && domain.ranges.is_empty()
        };
        (lists[0] != lists[1] && lists.into_iter().all(is_free)).then_some(())?;
        let set = format!("all_{}", self.label(lists[0]));
        self.use_set(claim, lists[0], Access::Into, &set)?;
        self.use_set(claim, lists[1], Access::NewInto, &set)
    }

    pub fn use_set(
        &mut self,
        claim: ClaimId,
        field: FieldId,
        access: Access,
        set: &str,
    ) -> Option<()> {
        let domain = &mut self.domains[field];
        (domain.sort == Sort::Integer && domain.set.is_none()).then_some(())?;
        domain.set = Some((access, set.to_owned()));
        domain.claims.push(claim);
        Some(())
    }

    /// Whether it is an array in rows, none of which counts its own values.
    pub fn is_matrix(&self, field: FieldId) -> bool {
        let is_fixed = |count: &Term| count.fields().iter().all(|&it| !self.layout.is_plural(it));
        self.is_alone_in_rows(field)
            && self.layout.fields[field].count.as_ref().is_some_and(is_fixed)
    }

    fn distinct_rows(&mut self, claim: ClaimId, columns: &[FieldId]) -> Option<()> {
        let block = self.layout.rows(columns[0])?;
        columns.iter().all(|&it| self.layout.rows(it) == Some(block)).then_some(())?;
        let lines = self.layout.lines_in(block);
        let mut all = lines.iter().flat_map(|&line| &self.layout.lines[line].fields);
        let key = if all.all(|it| columns.contains(it)) { Vec::new() } else { columns.to_vec() };
        if let [column] = key[..] {
            let (line, depth) = self.past(column);
            let count = self.after(line, depth).term(self.layout.blocks[block].count()?)?;
            self.add_requirement(
                claim,
                &format!("kinds({}) == {count}", self.label(column)),
                (line, depth),
            );
            return Some(());
        }
        let mut earlier = self.distinct_rows.iter().filter(|it| it.block == block);
        earlier
            .all(|it| it.key == key)
            .then(|| self.distinct_rows.push(DistinctRows { block, key, claim }))
    }
}
