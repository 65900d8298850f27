//! Guesses at the letters and the length of a word.

use itertools::Itertools;

use super::{Guess, Unread, holds};
use crate::draft::bounds::End;
use crate::draft::plan::Plan;
use crate::facts::{Claim, Gist, Sort, Trait};
use crate::grammar::{Condition, FieldId, Function, Kind, Operator, Sign, Term};

impl Unread<'_> {
    /// The words that it names, or else all.
    fn words(&self) -> Vec<FieldId> {
        let named = self.named(|it| self.is(it, Sort::Word));
        let all = (0..self.plan.domains.len()).filter(|&it| self.is(it, Sort::Word));
        if named.is_empty() { all.collect() } else { named }
    }

    pub(super) fn quoted_letters(&self) -> Vec<String> {
        let quoted =
            self.source.tokens.iter().filter(|it| it.kind == Kind::Quoted && it.text.len() == 1);
        quoted.map(|token| token.text.clone()).unique().collect()
    }

    /// A sentence that denies something of a letter or of zero may rule it out.
    pub(super) fn lacks(&self) -> Vec<Guess> {
        let is_zero = |text: &str| ["0", "zero", "zeros", "nonzero"].contains(&text);
        let has_zero = self.source.tokens.iter().any(|token| is_zero(&token.text));
        let letters = self.quoted_letters().into_iter().chain(has_zero.then(|| "0".to_owned()));
        let words = self.words().into_iter().cartesian_product(letters.unique().collect_vec());
        let words = words.filter(|(word, letter)| {
            self.plan.domains[*word].among.as_ref().is_some_and(|it| it.contains(letter))
        });
        let words = words.map(|(word, letter)| {
            Claim::Has(vec![Term::field(word)], Trait::Without(vec![letter]))
        });
        let may_be_zero = |it| self.plan.constant_end(it, End::Low).is_some_and(|low| low <= 0);
        let numbers = self.named(|it| has_zero && self.is(it, Sort::Integer) && may_be_zero(it));
        let numbers =
            numbers.into_iter().map(|it| holds(Term::field(it), Sign::Unequal, Term::Integer(0)));
        let claims =
            words.chain(numbers).filter(|_| self.has(Gist::Denial) && self.kept.is_empty());
        claims.map(|claim| vec![vec![claim]]).collect()
    }

    /// "At least one square is black."
    pub(super) fn occurs(&self) -> Vec<Guess> {
        let is_exact = self.source.tokens.iter().any(|token| token.is("exactly"));
        let mut letters = self.quoted_letters();
        if letters.is_empty() {
            let usual = if self.has(Gist::Empty) {
                "."
            } else if is_exact {
                "SGT"
            } else {
                "#"
            };
            letters = usual.chars().map(String::from).collect();
        }
        let guess = |(word, letter): (FieldId, String)| {
            let everywhere =
                Claim::Has(vec![Term::field(word)], Trait::InEachColumn(letter.clone()));
            let everywhere = self.has(Gist::Each).then_some(everywhere);
            let count = Term::Call(Function::Count, vec![Term::field(word), Term::Text(letter)]);
            let once = is_exact.then(|| holds(count.clone(), Sign::Equal, Term::Integer(1)));
            let some = holds(Term::Integer(1), Sign::AtMost, count);
            everywhere.into_iter().chain(once).chain([some]).map(|claim| vec![claim]).collect()
        };
        let words =
            self.words().into_iter().filter(|_| self.has(Gist::Some) && !self.has(Gist::Denial));
        words.cartesian_product(letters).map(guess).collect()
    }

    /// A long word of few letters, none of which comes twice in a row.
    pub(super) fn runs(&self) -> Vec<Guess> {
        let plan = self.plan;
        let is_telling = |it: FieldId| {
            let seen = &plan.seen[it];
            self.is(it, Sort::Word)
                && !plan.layout.is_plural(it)
                && seen.longest >= 2 * seen.letters.len() + 4
                && seen.letters.len() <= 4
        };
        let guess = |word: FieldId| {
            let letter = |step| Term::Field(word, vec![Term::name("i").plus(step)]);
            vec![vec![holds(letter(0), Sign::Unequal, letter(1))]]
        };
        self.named(is_telling).into_iter().map(guess).collect()
    }

    /// The corners of a map may be free, and its border all of one kind.
    pub(super) fn cells(&self) -> Vec<Guess> {
        let plan = self.plan;
        let guesses = |grid: FieldId| {
            let rows = plan.layout.blocks[plan.layout.rows(grid)?].count()?.clone();
            let columns = plan.columns(grid)?;
            let is = |cell: [Term; 2], letter: &str| {
                Condition::Compare(
                    Term::Field(grid, cell.to_vec()),
                    Sign::Equal,
                    Term::Text(letter.to_owned()),
                )
            };
            let first = [1, 1].map(Term::Integer);
            let last = [rows, columns.clone()];
            let indices = ["i", "j"].map(Term::name);
            let sides = [&first, &last].into_iter().flat_map(|corner| indices.iter().zip(corner));
            let inside = sides.map(|(index, side)| {
                Condition::Compare(index.clone(), Sign::Unequal, side.clone())
            });
            let inside = Condition::All(inside.collect());
            let border = ["#", "."].map(|it| {
                vec![Claim::Holds(Condition::Any(vec![inside.clone(), is(indices.clone(), it)]))]
            });
            let corners = [first, last].map(|cell| vec![vec![Claim::Holds(is(cell, "."))]]);
            let corners = corners.into_iter().filter(|_| self.has(Gist::Corner));
            Some(corners.chain(self.has(Gist::Border).then(|| border.to_vec())))
        };
        self.words().into_iter().filter_map(guesses).flatten().collect()
    }
}

/// For a word that has none: what its counts of letters add up to, that of the word before, or
/// that of the samples.
pub fn length(plan: &Plan, word: FieldId) -> Guess {
    let seen = &plan.seen[word];
    let is_word = |it: FieldId| plan.domains[it].sort == Sort::Word;
    let is_open = plan.domains[word].highs.is_empty()
        && plan.layout.fields[word].length.is_none()
        && seen.lengths.as_ref().is_none_or(Vec::is_empty)
        && plan.domains[word].among.iter().flatten().all(|it| it.len() == 1);
    if !is_word(word) || !is_open || seen.longest <= 1 {
        return Vec::new();
    }
    let length = |it| Function::Absolute.of(Term::field(it));
    let counts = plan.claims().filter_map(|(_, claim)| match claim {
        Claim::Holds(Condition::Compare(
            count @ Term::Call(Function::Count, _),
            Sign::Equal,
            times,
        )) if count.fields() == [word] => Some(times.clone()),
        _ => None,
    });
    let total = counts.reduce(|left, right| Operator::Add.of(left, right));
    let fixed = (seen.count > 2).then_some(Term::Integer(seen.longest as i128));
    let earlier = (0..word).rfind(|&it| is_word(it) && !plan.domains[it].highs.is_empty());
    let earlier = earlier.into_iter().flat_map(|it| [length(it), length(it).plus(1)]);
    let lengths = total.into_iter().chain(earlier).chain(fixed);
    // A stated length that a sample breaks may have been meant as a limit.
    let limits = plan.facts.claims.iter().filter_map(|(claim, _)| match claim {
        Claim::Holds(Condition::Compare(own, Sign::Equal, limit))
            if plan.measured(own) == Some(word) =>
        {
            Some((Sign::AtMost, limit.clone()))
        }
        _ => None,
    });
    let bounds = lengths.map(|it| (Sign::Equal, it)).chain(limits);
    bounds.map(|(sign, it)| vec![holds(length(word), sign, it)]).collect()
}
