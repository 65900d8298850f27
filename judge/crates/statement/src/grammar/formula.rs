//! Terms, by recursive descent. Each function takes what it can, and leaves the rest.

use super::runs::collapse;
use super::term::{Function, Operator, Term};
use super::token::{Gap, Kind, Token};

/// How many operands one term may try. It bounds the stack and the time spent backtracking.
const FUEL: usize = 80;
const LONGEST_LIST: usize = 24;

#[rustfmt::skip]
const NUMBER_WORDS: &[&str] = &[
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];

/// The term that `tokens` start with, and how many it takes.
pub fn term(tokens: &[Token]) -> Option<(Term, usize)> {
    let mut parser = Parser { tokens, next: 0, fuel: FUEL };
    let term = parser.attempt(Parser::sum)?;
    (parser.fuel > 0).then_some((term, parser.next))
}

/// Terms with commas between them, and how many tokens each prefix of the list takes.
pub fn list(tokens: &[Token], separators: &[&str]) -> Vec<(Term, usize)> {
    let mut entries: Vec<(Term, usize)> = Vec::new();
    let mut start = 0;
    while let Some((entry, length)) =
        term(&tokens[start..]).filter(|_| entries.len() < LONGEST_LIST)
    {
        let end = start + length;
        let skipped = tokens[end..].iter().take(2).take_while(|it| it.is_any(separators)).count();
        let is_near_dots = entry == Term::Dots || tokens.get(end).is_some_and(|it| it.is("..."));
        entries.push((entry, end));
        if skipped == 0 && !is_near_dots && !separators.contains(&" ") {
            break;
        }
        start = end + skipped;
    }
    entries
}

struct Parser<'a> {
    tokens: &'a [Token],
    next: usize,
    fuel: usize,
}

impl Parser<'_> {
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.next;
        let parsed = parse(self);
        if parsed.is_none() {
            self.next = start;
        }
        parsed
    }

    fn take(&mut self, symbol: &str) -> Option<()> {
        self.tokens.get(self.next).filter(|token| token.is(symbol))?;
        self.next += 1;
        Some(())
    }

    fn chain(
        &mut self,
        signs: &[(&str, Operator)],
        operand: fn(&mut Self) -> Option<Term>,
    ) -> Option<Term> {
        let mut left = operand(self)?;
        while let Some((operator, right)) = self.attempt(|parser| {
            let (_, operator) = signs.iter().find(|(sign, _)| parser.take(sign).is_some())?;
            Some((operator, operand(parser)?))
        }) {
            left = scaled(&left, *operator, &right).unwrap_or_else(|| operator.of(left, right));
        }
        Some(left)
    }

    fn sum(&mut self) -> Option<Term> {
        let sum = self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)?;
        let mut addends = Vec::new();
        let mut rest = &sum;
        while let Term::Binary(Operator::Add, left, right) = rest {
            addends.insert(0, (**right).clone());
            rest = left;
        }
        addends.insert(0, rest.clone());
        if addends.len() == 1 || !addends.contains(&Term::Dots) {
            return Some(sum);
        }
        let [each] = collapse(addends)?.try_into().ok()?;
        Some(Function::Sum.of(each))
    }

    fn product(&mut self) -> Option<Term> {
        use Operator::{Divide, Multiply, Remainder};
        self.chain(&[("*", Multiply), ("/", Divide), ("%", Remainder)], Self::juxtaposed)
    }

    /// `2n` and `n(n-1)`.
    fn juxtaposed(&mut self) -> Option<Term> {
        let mut left = self.power()?;
        while let Some(next) = self.tokens.get(self.next).filter(|next| next.gap != Gap::Wide) {
            let is_factor = !matches!(left, Term::Name(..) | Term::Dots | Term::Text(_));
            let is_product =
                next.kind == Kind::Name && is_factor || next.is("(") && left != Term::Dots;
            match is_product.then(|| self.attempt(Self::power)).flatten() {
                Some(right) => left = Operator::Multiply.of(left, right),
                None => break,
            }
        }
        Some(left)
    }

    fn power(&mut self) -> Option<Term> {
        self.fuel = self.fuel.checked_sub(1)?;
        if self.take("-").is_some() {
            return Some(match self.power()? {
                Term::Integer(value) => Term::Integer(-value),
                Term::Decimal(digits) if !digits.starts_with('-') => {
                    Term::Decimal(format!("-{digits}"))
                }
                Term::Dots | Term::Text(_) => return None,
                other => Operator::Subtract.of(Term::Integer(0), other),
            });
        }
        let base = self.atom()?;
        if self.take("^").is_none() {
            return Some(base);
        }
        Some(match (base, self.power()?) {
            (Term::Integer(10), Term::Integer(exponent @ -18..0)) => {
                Term::Decimal(format!("0.{:0>1$}", 1, exponent.unsigned_abs() as usize))
            }
            (base, exponent) => Operator::Power.of(base, exponent),
        })
    }

    fn atom(&mut self) -> Option<Term> {
        self.fuel = self.fuel.checked_sub(1)?;
        let token = self.tokens.get(self.next)?;
        self.next += 1;
        match (token.kind, &*token.text) {
            (Kind::Number, digits) if digits.contains('.') => {
                Some(match digits.trim_end_matches('0').strip_suffix('.') {
                    // Some authors write 100.000 for 100000.
                    Some(whole) if !digits.ends_with(".000") => Term::Integer(whole.parse().ok()?),
                    _ => Term::Decimal(digits.to_owned()),
                })
            }
            (Kind::Number, digits) => digits.parse().ok().map(Term::Integer),
            (Kind::Quoted, text) => Some(Term::Text(text.to_owned())),
            (Kind::Name | Kind::Word, "min") => self.call(Function::Min),
            (Kind::Name | Kind::Word, "max") => self.call(Function::Max),
            (Kind::Name | Kind::Word, "gcd") => self.call(Function::Gcd),
            (Kind::Name, name) => self.name(name),
            (Kind::Word, word) => {
                NUMBER_WORDS.iter().position(|it| *it == word).map(|it| Term::Integer(it as i128))
            }
            (_, "...") => Some(Term::Dots),
            (_, "{") => match self.closed_by("}")? {
                Term::Name(name, subscripts) if subscripts.is_empty() => self.name(&name),
                inner => Some(inner),
            },
            (_, "|") => self.closed_by("|").map(|inner| Function::Absolute.of(inner)),
            (_, "⌊") => self.closed_by("⌋").map(|inner| Function::Floor.of(inner)),
            (_, "⌈") => match self.closed_by("⌉")? {
                Term::Binary(Operator::Divide, above, below) => {
                    let raised = match below.constant() {
                        Some(below) => above.plus(below.checked_sub(1)?),
                        None => Operator::Add.of(*above, (*below).clone()).plus(-1),
                    };
                    Some(Function::Floor.of(Operator::Divide.of(raised, *below)))
                }
                _ => None,
            },
            (_, r"\frac") => Some(Operator::Divide.of(self.atom()?, self.atom()?)),
            (_, r"\{") => match &self.entries(r"\}")?[..] {
                pair @ [Term::Name(..), Term::Name(..)] => {
                    Some(Term::Call(Function::Set, pair.to_vec()))
                }
                _ => None,
            },
            (_, "∑") => self.series(),
            (_, "(") => {
                let mut entries = self.entries(")")?;
                if entries.len() == 1 { entries.pop() } else { Some(Term::Tuple(entries)) }
            }
            _ => None,
        }
    }

    fn closed_by(&mut self, closing: &str) -> Option<Term> {
        let inner = self.sum()?;
        self.take(closing).map(|()| inner)
    }

    fn entries(&mut self, closing: &str) -> Option<Vec<Term>> {
        let mut entries = vec![self.sum()?];
        while self.take(closing).is_none() {
            self.take(",");
            entries.push(self.sum()?);
        }
        Some(entries)
    }

    fn call(&mut self, function: Function) -> Option<Term> {
        let brackets = [("(", ")"), (r"\{", r"\}"), ("{", "}")];
        let (_, closing) =
            brackets.into_iter().find(|(opening, _)| self.take(opening).is_some())?;
        let unwrap = |entry| if let Term::Tuple(inner) = entry { inner } else { vec![entry] };
        let entries = self.entries(closing)?.into_iter().flat_map(unwrap).collect();
        Some(Term::Call(function, collapse(entries)?))
    }

    fn name(&mut self, name: &str) -> Option<Term> {
        let mut name = name.to_owned();
        if self.take("'").is_some() {
            name += "_prime";
        }
        let mut subscripts = Vec::new();
        loop {
            let is_touching = self.tokens.get(self.next).is_some_and(|it| it.gap == Gap::Nothing);
            if self.take("_").is_some() {
                subscripts.extend(if self.take("{").is_some() {
                    self.entries("}")?
                } else {
                    vec![self.subscript()?]
                });
            } else if is_touching && self.take("[").is_some() {
                subscripts.extend(self.entries("]")?);
            } else {
                return Some(Term::Name(
                    name,
                    subscripts.into_iter().flat_map(split_indices).collect(),
                ));
            }
        }
    }

    fn subscript(&mut self) -> Option<Term> {
        let token = self.tokens.get(self.next)?;
        if token.kind != Kind::Name {
            return self.atom();
        }
        self.next += 1;
        Some(Term::name(&token.text))
    }

    /// A sum sign. Its limits are taken to cover the whole array.
    fn series(&mut self) -> Option<Term> {
        while self.take("_").or_else(|| self.take("^")).is_some() {
            let is_braced = self.take("{").is_some();
            self.next += if is_braced {
                self.tokens[self.next..].iter().position(|it| it.is("}"))?
            } else {
                0
            };
            self.tokens.get(self.next)?;
            self.next += 1;
        }
        Some(Function::Sum.of(self.product()?))
    }
}

/// `2.5 * 10^4` as an integer.
fn scaled(left: &Term, operator: Operator, right: &Term) -> Option<Term> {
    let (Term::Decimal(digits), Operator::Multiply) = (left, operator) else { return None };
    let (whole, fraction) = digits.split_once('.')?;
    let product =
        format!("{whole}{fraction}").parse::<i128>().ok()?.checked_mul(right.constant()?)?;
    let unit = 10i128.checked_pow(fraction.len() as u32)?;
    (product % unit == 0).then_some(Term::Integer(product / unit))
}

/// `a_{ij}` and `a_{i1}` have two subscripts.
fn split_indices(subscript: Term) -> Vec<Term> {
    match &subscript {
        Term::Name(both, inner)
            if both.len() == 2 && both.starts_with(['i', 'j']) && both != "id" =>
        {
            let second = both[1..]
                .parse()
                .map_or(Term::Name(both[1..].to_owned(), inner.clone()), Term::Integer);
            vec![Term::name(&both[..1]), second]
        }
        _ => vec![subscript],
    }
}
