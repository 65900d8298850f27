//! Claims about what kind of value a field holds: a number or a word, its letters, its step.

use itertools::Itertools;

use super::plan::{ClaimId, Plan};
use crate::facts::{Claim, Quality, Sort, Trait};
use crate::grammar::{Condition, FieldId, Function, Operator, Sign, Term};

impl Plan<'_> {
    pub fn sort(&self, id: FieldId) -> Sort {
        let seen = &self.seen[id];
        let mut sort = self.layout.fields[id].sort;
        let mut has_length = false;
        let mut members = None;
        for (_, claim) in self.claims() {
            let is_length = |part: &&Term| matches!(part, Term::Call(Function::Absolute, it) if it[0].fields() == [id]);
            has_length |=
                claim.terms().iter().flat_map(|term| term.parts()).any(|part| is_length(&part));
            match claim {
                Claim::Has(subjects, _) if !matches!(subjects[..], [Term::Field(own, _)] if own == id) =>
                    {}
                Claim::Has(_, Trait::Sort(said)) if sort == Sort::Unknown => sort = *said,
                Claim::Has(_, Trait::Among(listed)) => members = Some(listed),
                _ => {}
            }
        }
        let is_spelled = members.is_some_and(|members| {
            let is_longer = members.iter().all(|member| member.len() < seen.longest);
            has_length || is_longer || members.iter().any(|member| member.parse::<i64>().is_err())
        });
        match sort {
            Sort::Literal | Sort::Word => sort,
            _ if self.most_digits(id).is_some() => Sort::Word,
            _ if seen.has_word || is_spelled => Sort::Word,
            _ if seen.decimals > 0 => Sort::Real,
            Sort::Unknown => Sort::Integer,
            _ => sort,
        }
    }

    pub fn describe(&mut self, id: ClaimId, subject: &Term, what: &Trait) -> Option<()> {
        let Some(field) = self.whole_field(subject) else {
            let Trait::Among(members) = what else { return None };
            if let Term::Field(field, _) = subject {
                self.domains[*field].placed.extend(members.iter().cloned());
            }
            let equals = |member: &String| {
                let is_letter = matches!(subject, Term::Field(field, _) if self.domains[*field].sort == Sort::Word);
                let value = member.parse().ok().filter(|_| !is_letter);
                Condition::Compare(
                    subject.clone(),
                    Sign::Equal,
                    value.map_or(Term::Text(member.clone()), Term::Integer),
                )
            };
            return self.require(id, &Condition::Any(members.iter().map(equals).collect()));
        };
        let is_array = self.layout.fields[field].count.is_some();
        let is_word = self.domains[field].sort == Sort::Word;
        match what {
            Trait::Among(members) => {
                let earlier = self.domains[field].among.as_ref().unwrap_or(members);
                let shared = members
                    .iter()
                    .filter(|it| earlier.contains(it))
                    .unique()
                    .cloned()
                    .collect_vec();
                self.domains[field].among = Some(Some(shared).filter(|it| !it.is_empty())?);
            }
            Trait::Without(members) => return self.without(id, field, members),
            Trait::Frequency(sign, times) => return self.frequency(id, field, *sign, *times),
            Trait::Needs(stock) => return self.stock(id, field, stock),
            Trait::InEachColumn(letter) => return self.in_each_column(id, field, letter),
            Trait::Uses(access) => return self.use_set(id, field, *access, "held"),
            Trait::Decimals(decimals) => self.domains[field].decimals = Some(*decimals),
            Trait::Plain(quality @ (Quality::Permutation | Quality::PermutationFromZero))
                if !is_word =>
            {
                let rows = || self.layout.blocks[self.layout.rows(field)?].count().cloned();
                let count = self.layout.fields[field].count.clone().or_else(rows)?;
                let first = i128::from(*quality == Quality::Permutation);
                self.domains[field].lows.push(Term::Integer(first));
                self.domains[field].highs.push(count.plus(first - 1));
                self.distinct(id, &[Term::field(field)])?;
            }
            Trait::Plain(Quality::Prime) if !is_word => {
                self.domains[field].qualities.push(Quality::Prime)
            }
            Trait::Plain(Quality::NoLeadingZero)
                if !is_word || self.most_digits(field).is_some() => {}
            Trait::Plain(
                quality @ (Quality::Palindrome | Quality::Balanced | Quality::NoLeadingZero),
            ) if is_word && !is_array => {
                self.domains[field].qualities.push(*quality);
            }
            _ => return None,
        }
        self.domains[field].claims.push(id);
        Some(())
    }

    fn without(&mut self, id: ClaimId, field: FieldId, members: &[String]) -> Option<()> {
        let domain = &mut self.domains[field];
        let is_word = domain.sort == Sort::Word;
        if let Some(among) =
            domain.among.as_mut().filter(|it| members.iter().all(|member| it.contains(member)))
        {
            among.retain(|it| !members.contains(it));
            domain.claims.push(id);
            return Some(());
        }
        let lacks = |member: &String| {
            if !is_word {
                return Some(Condition::Compare(
                    Term::field(field),
                    Sign::Unequal,
                    Term::Integer(member.parse().ok()?),
                ));
            }
            let row = self.layout.is_plural(field).then(|| Term::name("i"));
            let differs = |(letter, step): (char, i128)| {
                let subscripts = row.iter().cloned().chain([Term::name("j").plus(step)]).collect();
                Condition::Compare(
                    Term::Field(field, subscripts),
                    Sign::Unequal,
                    Term::Text(letter.into()),
                )
            };
            Some(Condition::Any(member.chars().zip(0..).map(differs).collect()))
        };
        let conditions: Vec<_> = members.iter().map(lacks).collect::<Option<_>>()?;
        conditions.iter().try_for_each(|condition| self.require(id, condition))?;
        // Of one number, it may be said of its digits.
        (is_word || self.layout.is_plural(field)).then_some(())
    }

    /// How long a number may be, if that is beyond a format's integers.
    pub fn most_digits(&self, field: FieldId) -> Option<i128> {
        self.claims().find_map(|(_, claim)| match claim {
            Claim::Holds(Condition::Compare(own, Sign::Less | Sign::AtMost, high))
                if self.whole_field(own) == Some(field) =>
            {
                match high.split_offset().0? {
                    Term::Binary(Operator::Power, base, exponent)
                        if **base == Term::Integer(10) =>
                    {
                        exponent.constant().filter(|digits| *digits > 36)
                    }
                    _ => None,
                }
            }
            _ => None,
        })
    }

    /// Such a number is a word of digits.
    pub fn long_number(&mut self, id: ClaimId, condition: &Condition) -> Option<()> {
        let Condition::Compare(low, Sign::Less | Sign::AtMost, high) = condition else {
            return None;
        };
        let field = match self.whole_field(high) {
            Some(field) => low.constant().filter(|low| (0..=1).contains(low)).map(|_| field),
            None => self
                .whole_field(low)
                .filter(|_| high.fields().is_empty() && high.constant().is_none()),
        }?;
        let digits = self.most_digits(field)?;
        let has_low = self.claims().any(|(_, it)| matches!(it, Claim::Holds(Condition::Compare(low, _, high)) if low.constant().is_some() && high.fields() == [field]));
        self.domains[field].is_guessed |= !has_low;
        let own = || Term::field(field);
        if low.constant() == Some(0) {
            let is_single =
                Condition::Compare(Function::Absolute.of(own()), Sign::Equal, Term::Integer(1));
            let is_unpadded = Condition::Compare(
                own().at(Term::Integer(1))?,
                Sign::Unequal,
                Term::Text("0".to_owned()),
            );
            return self.require(id, &Condition::Any(vec![is_single, is_unpadded]));
        }
        let domain = &mut self.domains[field];
        domain.qualities.extend(low.constant().map(|_| Quality::NoLeadingZero));
        domain.highs.push(Term::Integer(digits));
        domain.among = Some(('0'..='9').map(String::from).collect());
        domain.claims.push(id);
        Some(())
    }

    /// "n is even", where n has a fixed lower end to count from.
    pub fn step(&mut self, id: ClaimId, condition: &Condition) -> Option<()> {
        let Condition::Compare(
            Term::Binary(Operator::Remainder, value, divisor),
            Sign::Equal,
            remainder,
        ) = condition
        else {
            return None;
        };
        let field = self.measured(value).filter(|&it| {
            self.domains[it].sort == Sort::Integer && self.domains[it].step.is_none()
        })?;
        let lows = self.links.iter().filter(|link| {
            self.measured(&link.high) == Some(field)
                && link.low.fields().iter().all(|&it| it < field)
        });
        lows.map(|link| link.low.constant())
            .collect::<Option<Vec<_>>>()
            .filter(|lows| !lows.is_empty())?;
        self.domains[field].step =
            Some((divisor.constant().filter(|it| *it > 1)?, remainder.constant()?));
        self.domains[field].claims.push(id);
        Some(())
    }

    /// `1 <= s_i <= 9` of a word's letters, and `s_i = 0 or s_i = 1`.
    pub fn digits(&mut self, id: ClaimId, condition: &Condition) -> Option<()> {
        let subject = condition
            .terms()
            .into_iter()
            .filter(|it| it.constant().is_none())
            .all_equal_value()
            .ok()?;
        let field = self.whole_field(subject).filter(|&it| self.domains[it].sort == Sort::Word)?;
        let has_subscript = matches!(subject, Term::Field(_, subscripts) if subscripts.len() > usize::from(self.layout.is_plural(field)));
        let digits = (0..=9)
            .filter(|&digit| condition.holds(&|it| (it == subject).then_some(digit)) == Some(true));
        let digits = Trait::Among(digits.map(|digit| digit.to_string()).collect());
        has_subscript.then(|| self.describe(id, subject, &digits))?
    }
}
