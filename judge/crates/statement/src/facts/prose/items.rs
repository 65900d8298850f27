//! The values on a line: "n distinct integers a_1, ..., a_n".

use itertools::Itertools;

use super::Reader;
use crate::facts::phrases::{ADJECTIVES, NOUNS, Noun};
use crate::facts::{Claim, Evidence, Field, Sort, Trait};
use crate::grammar::{Condition, FieldId, Kind, Term, Token, alphabet, condition, list, tokens};

/// More single values than this make an array.
const MOST_SINGLES: i128 = 8;

impl Reader {
    /// Takes a noun with its count, adjectives and names. Returns how many tokens that was.
    pub(super) fn item(&mut self, tokens: &[Token], needs_count_or_name: bool) -> Option<usize> {
        let (noun, found) = NOUNS.longest(tokens)?;
        let after = &tokens[found.length..];
        let skipped =
            after.iter().take(2).take_while(|it| it.is_any(&[":", ",", "—", "each"])).count();
        let is_pair = tokens[..found.length].iter().any(|token| token.is("pair"));
        let count = found.terms.first().or(is_pair.then_some(&Term::Integer(2)));
        let (names, taken) = self.names(&after[skipped..], count.and_then(Term::constant));
        // "The number of cities" describes a value, and names none.
        let is_description =
            after.first().is_some_and(|next| next.is("of")) && noun == Noun::Numbers;
        let is_sole_word = noun == Noun::Words && self.is_last_line_empty();
        if count.is_none()
            && (is_description || names.is_empty() && needs_count_or_name && !is_sole_word)
        {
            return None;
        }
        if self.evidence == Evidence::Bounds && names.is_empty() && !self.is_last_line_empty() {
            return None;
        }
        let is_plural = tokens[found.length - 1].text.ends_with('s');
        let mut fields = fields(noun, count, is_plural, &names)?;
        if let ([field], [Term::Name(name, _)]) = (&mut fields[..], &found.names[..]) {
            field.name.clone_from(name);
        }
        if let Some(count) = count.filter(|_| self.is_last_line_empty()) {
            self.rejoin_rows(count);
        }
        self.introduce(fields);
        self.is_understood &= noun != Noun::Other;
        let mut next = 0;
        while next < found.length {
            let adjective = ADJECTIVES.longest(&tokens[next..found.length]);
            next += adjective.as_ref().map_or(1, |(_, found)| found.length);
            adjective.inspect(|(property, found)| self.apply(*property, found));
        }
        // "n capital letters", and perhaps then which: "`L` and `R`".
        let is_letters = |it: &Token| {
            it.is_any(&[
                "lowercase",
                "uppercase",
                "small",
                "capital",
                "digits",
                "character",
                "characters",
                "letters",
            ])
        };
        let start = tokens[..found.length].iter().position(is_letters);
        let end = if names.is_empty() { tokens.len() } else { found.length };
        if let Some((start, (letters, length))) = start.and_then(|start| {
            Some(start).zip(alphabet(&tokens[start..end]).filter(|(it, _)| it.len() > 1))
        }) {
            self.claim(Claim::Has(self.subject.clone(), Trait::Among(letters)));
            if start + length > found.length {
                return Some(start + length);
            }
        }
        Some(found.length + if names.is_empty() { 0 } else { skipped + taken })
    }

    fn introduce(&mut self, fields: Vec<Field>) {
        let layout = &mut self.facts.layout;
        self.subject =
            fields.into_iter().map(|field| Term::field(layout.add_field(field))).collect();
    }

    /// The names that `tokens` start with, and how many tokens they take.
    fn names(&self, tokens: &[Token], count: Option<i128>) -> (Vec<Term>, usize) {
        let mut names = Vec::new();
        let mut taken = 0;
        for (entry, end) in list(tokens, &[",", "and", " "]) {
            let start =
                taken + tokens[taken..].iter().take_while(|it| it.is_any(&[",", "and"])).count();
            let counts_next =
                NOUNS.longest(&tokens[start..]).is_some_and(|(_, it)| !it.terms.is_empty());
            let is_compared =
                tokens.get(end).is_some_and(|it| it.is_any(&["<", "<=", ">", ">=", "!=", "="]));
            let is_full = count == Some(names.len() as i128) && !names.contains(&Term::Dots);
            let is_repeated = entry != Term::Dots && names.contains(&entry);
            match entry {
                _ if counts_next || is_compared || is_full || is_repeated => break,
                Term::Tuple(inner)
                    if inner.iter().all(|it| matches!(it, Term::Name(..) | Term::Dots)) =>
                {
                    names.extend(inner)
                }
                Term::Name(..) | Term::Dots if !tokens[start].is("(") => names.push(entry),
                _ => break,
            }
            taken = end;
        }
        (names, taken)
    }

    /// A line drawn in quotes: in the format "x y".
    pub(super) fn quoted_names(&mut self, token: &Token) -> Option<()> {
        let inner = Some(token).filter(|it| it.kind == Kind::Quoted && it.text.contains(' '))?;
        let inner = tokens(&format!("${}$", inner.text.replace('$', "")));
        let (names, length) = self.names(&inner, None);
        let fields =
            Field::list(&names).filter(|_| length == inner.len() && self.is_last_line_empty())?;
        self.introduce(fields);
        Some(())
    }

    /// A name that turns up later on its line: "the number of tests t (1 <= t <= 10)".
    pub(super) fn late_name(&mut self, tokens: &[Token], is_expected: bool) -> Option<usize> {
        tokens.first().filter(|first| first.kind == Kind::Name)?;
        let (names, length) = self.names(tokens, None);
        let mut fields = Field::list(&names).filter(|fields| !fields.is_empty())?;
        if !fields.iter().all(|field| self.is_new(field)) {
            return None;
        }
        let unnamed = self.unnamed();
        if unnamed.len() >= fields.len() {
            let is_array = self.facts.layout.fields[unnamed[0]].count.is_some();
            let has_subscript =
                matches!(&names[0], Term::Name(_, subscripts) if !subscripts.is_empty());
            let later = &tokens[length..];
            let is_bounded =
                later.iter().any(|it| it.kind == Kind::Name && it.text == fields[0].name);
            let has_bounds = later.iter().any(|token| token.is_any(&["<", "<="]));
            ((has_subscript || !is_array) && (is_bounded || !has_bounds)).then_some(())?;
            self.subject = unnamed.iter().take(fields.len()).map(|&it| Term::field(it)).collect();
            unnamed.iter().zip(fields).for_each(|(&field, named)| self.rename(field, named));
            return Some(length);
        }
        let bracket = tokens
            .get(length)
            .filter(|it| it.is("("))
            .and_then(|_| condition(&tokens[length + 1..]));
        let is_named =
            |term: &&Term| matches!(term, Term::Name(name, _) if *name == fields[0].name);
        let is_bounded =
            bracket.is_some_and(|(condition, _)| condition.terms().iter().any(is_named));
        let is_line_empty = self.is_last_line_empty();
        if self.evidence == Evidence::Bounds && !is_line_empty {
            return None;
        }
        if !(is_bounded
            || is_expected
            || is_line_empty && tokens.get(length).is_none_or(|it| it.is_any(&[",", "—", ":"])))
        {
            return None;
        }
        if let ([field], Some(Term::Field(last, _))) = (&mut fields[..], self.subject.last()) {
            field.sort = Some(self.facts.layout.fields[*last].sort)
                .filter(|it| *it == Sort::Integer)
                .unwrap_or_default();
        }
        self.introduce(fields);
        Some(length)
    }

    /// Gives the names in a bound to the values of this line that have none.
    pub(super) fn adopt_names(&mut self, condition: &Condition, before: &[Token]) {
        let parts = condition.terms().into_iter().flat_map(Term::parts);
        let subscripts =
            |part: &Term| if let Term::Name(_, inner) = part { inner.clone() } else { Vec::new() };
        let is_undescribed = self.is_line_open
            && self.is_last_line_empty()
            && !parts.clone().any(|part| subscripts(part).len() > 1);
        let indices = parts.clone().flat_map(subscripts).collect_vec();
        let names = parts.filter(|part| !indices.contains(part)).filter_map(Field::named);
        let mention = |field: &Field| before.iter().position(|token| token.text == field.name);
        let is_listed = names.clone().all(|field| mention(&field).is_some());
        for named in names.sorted_by_key(|field| mention(field).filter(|_| is_listed)) {
            match self.unnamed().first() {
                Some(&field) if self.is_new(&named) => self.rename(field, named),
                None if is_undescribed && self.is_new(&named) => {
                    _ = self.facts.layout.add_field(named)
                }
                _ => {}
            }
        }
    }

    pub(super) fn is_new(&self, named: &Field) -> bool {
        let layout = &self.facts.layout;
        let is_alike = |(id, field): (FieldId, &Field)| {
            field.name == named.name
                && (field.suffix == named.suffix
                    || field.suffix.is_empty()
                    || named.suffix.is_empty())
                && self.path.starts_with(layout.path(id))
        };
        let is_length =
            layout.fields.iter().any(|field| field.length == Some(Term::name(&named.name)));
        !Term::name(&named.name).is_index()
            && !is_length
            && !layout.fields.iter().enumerate().any(is_alike)
    }

    fn unnamed(&self) -> Vec<FieldId> {
        let layout = &self.facts.layout;
        let fields = layout.lines.last().into_iter().flat_map(|line| &line.fields);
        fields.copied().filter(|&field| layout.fields[field].name.is_empty()).collect()
    }

    fn rename(&mut self, field: FieldId, named: Field) {
        let field = &mut self.facts.layout.fields[field];
        field.name = named.name;
        if field.count.is_none() {
            field.suffix = named.suffix;
        } else if field.count == Some(Term::Dots) && named.count.is_some() {
            field.count = named.count;
        }
    }
}

fn fields(noun: Noun, count: Option<&Term>, is_plural: bool, names: &[Term]) -> Option<Vec<Field>> {
    let first_name = || names.first().and_then(Field::named).map(|it| it.name).unwrap_or_default();
    let one = |count: Option<Term>| vec![Field { name: first_name(), count, ..Field::default() }];
    let listed = Field::list(names);
    let is_array = |fields: &Vec<Field>| fields.iter().any(|field| field.count.is_some());
    let mut fields = match (count, count.and_then(Term::constant)) {
        _ if noun == Noun::Letters && (names.len() < 2 || names.contains(&Term::Dots)) => {
            let spelled =
                listed.and_then(|mut it| it.pop()?.count).filter(|it| matches!(it, Term::Name(..)));
            let length = count.cloned().or(spelled).or((!is_plural).then_some(Term::Integer(1)));
            vec![Field { name: first_name(), length, ..Field::default() }]
        }
        (Some(count), _) if listed.as_ref().is_some_and(|it| it.len() == 1 && is_array(it)) => {
            vec![Field { count: Some(count.clone()), ..listed?.remove(0) }]
        }
        _ if names.contains(&Term::Dots) && listed.is_some() => listed?,
        (Some(_), Some(singles @ 1..)) if singles <= MOST_SINGLES.max(names.len() as i128) => {
            let mut fields = listed?;
            if singles > 2
                && matches!(names, [Term::Name(_, it)] if it.last().is_some_and(Term::is_index))
            {
                fields = one(Some(Term::Integer(singles)));
            } else {
                fields.resize(singles as usize, Field::default());
            }
            fields
        }
        (Some(count), _) if names.iter().filter_map(Field::named).map(|it| it.name).all_equal() => {
            one(Some(count.clone()))
        }
        (Some(_), _) => return None,
        (None, _)
            if noun == Noun::Array || is_plural && names.is_empty() && noun != Noun::Words =>
        {
            one(Some(Term::Dots))
        }
        (None, _) if names.is_empty() => one(None),
        (None, _) => listed?,
    };
    for field in &mut fields {
        field.sort = match noun {
            Noun::Integers => Sort::Integer,
            Noun::Reals => Sort::Real,
            Noun::Words | Noun::Letters => Sort::Word,
            Noun::Numbers | Noun::Array | Noun::Other => Sort::Unknown,
        };
        if noun == Noun::Letters && names.len() > 1 && field.length.is_none() {
            field.length = Some(Term::Integer(1));
        }
    }
    Some(fields)
}
