//! A number, a name, or arithmetic on them.

/// A value of the input, by its place in the layout.
pub type FieldId = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Integer(i128),
    /// A number with a point, as written.
    Decimal(String),
    /// A quoted letter or word.
    Text(String),
    /// With its subscripts.
    Name(String, Vec<Term>),
    /// A name that has been looked up, with the subscripts that index it.
    Field(FieldId, Vec<Term>),
    Binary(Operator, Box<Term>, Box<Term>),
    Call(Function, Vec<Term>),
    Tuple(Vec<Term>),
    Dots,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    /// Of a word, its length.
    Absolute,
    Min,
    Max,
    Gcd,
    Floor,
    /// Of an array, or of a value in each row.
    Sum,
    /// Over all tests.
    Total,
    /// How often the second argument occurs in the first.
    Count,
    /// How many different letters or elements it has.
    Kinds,
    /// Its arguments, in any order.
    Set,
}

impl Operator {
    pub fn of(self, left: Term, right: Term) -> Term {
        Term::Binary(self, left.into(), right.into())
    }

    fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div_euclid(right),
            Self::Remainder => left.checked_rem_euclid(right),
            Self::Power => left.checked_pow(right.try_into().ok()?),
        }
    }
}

impl Function {
    pub fn of(self, argument: Term) -> Term {
        Term::Call(self, vec![argument])
    }
}

impl Term {
    pub fn name(name: &str) -> Self {
        Self::Name(name.to_owned(), Vec::new())
    }

    pub fn field(field: FieldId) -> Self {
        Self::Field(field, Vec::new())
    }

    /// The same name or field with this subscript.
    pub fn at(&self, subscript: Term) -> Option<Self> {
        match self {
            Self::Name(name, _) => Some(Self::Name(name.clone(), vec![subscript])),
            Self::Field(field, _) => Some(Self::Field(*field, vec![subscript])),
            _ => None,
        }
    }

    /// Within one test, or over all of them.
    pub fn is_sum(&self) -> bool {
        matches!(self, Self::Call(Function::Sum | Function::Total, _))
    }

    /// Whether it is `i` or `j`, which statements keep for indices.
    pub fn is_index(&self) -> bool {
        matches!(self, Self::Name(name, subscripts) if subscripts.is_empty() && ["i", "j"].contains(&&**name))
    }

    pub fn has_index(&self) -> bool {
        self.parts().into_iter().any(Self::is_index)
    }

    pub fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    /// `known` gives the values of names and fields.
    pub fn value(&self, known: &dyn Fn(&Term) -> Option<i128>) -> Option<i128> {
        match self {
            Self::Integer(value) => Some(*value),
            Self::Binary(operator, left, right) => {
                operator.apply(left.value(known)?, right.value(known)?)
            }
            Self::Call(Function::Floor, arguments) => arguments[0].value(known),
            _ => known(self),
        }
    }

    /// The term without a constant that is added last, and that constant.
    pub fn split_offset(&self) -> (Option<&Term>, i128) {
        if let Some(constant) = self.constant() {
            return (None, constant);
        }
        if let Self::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) = self
            && let Self::Integer(step) = **right
            && let (base, offset) = left.split_offset()
            && let Some(offset) = operator.apply(offset, step)
        {
            return (base, offset);
        }
        (Some(self), 0)
    }

    pub fn plus(&self, step: i128) -> Self {
        let (base, offset) = self.split_offset();
        match (base, offset.saturating_add(step)) {
            _ if step == 0 => self.clone(),
            (None, sum) => Self::Integer(sum),
            (Some(base), 0) => base.clone(),
            (Some(base), sum @ 1..) => Operator::Add.of(base.clone(), Self::Integer(sum)),
            (Some(base), sum) => {
                Operator::Subtract.of(base.clone(), Self::Integer(sum.saturating_neg()))
            }
        }
    }

    pub fn minus(&self, other: &Self) -> Self {
        match other.split_offset() {
            (None, offset) => self.plus(offset.saturating_neg()),
            (Some(base), offset) => {
                let (own, own_offset) = self.split_offset();
                let own = own.cloned().unwrap_or(Self::Integer(0));
                let difference = if own == *base {
                    Self::Integer(0)
                } else {
                    Operator::Subtract.of(own, base.clone())
                };
                difference.plus(own_offset.saturating_sub(offset))
            }
        }
    }

    /// The term and all within it, subscripts included.
    pub fn parts(&self) -> Vec<&Term> {
        let inner = match self {
            Self::Name(_, terms)
            | Self::Field(_, terms)
            | Self::Call(_, terms)
            | Self::Tuple(terms) => terms.iter().collect(),
            Self::Binary(_, left, right) => vec![&**left, &**right],
            _ => Vec::new(),
        };
        [self].into_iter().chain(inner.into_iter().flat_map(Self::parts)).collect()
    }

    pub fn fields(&self) -> Vec<FieldId> {
        let field =
            |part: &Term| if let Self::Field(field, _) = part { Some(*field) } else { None };
        self.parts().into_iter().filter_map(field).collect()
    }

    /// A copy with every outermost part that `change` answers for replaced.
    pub fn replace(&self, change: &dyn Fn(&Term) -> Option<Term>) -> Self {
        let each = |terms: &[Term]| terms.iter().map(|term| term.replace(change)).collect();
        change(self).unwrap_or_else(|| match self {
            Self::Name(name, subscripts) => Self::Name(name.clone(), each(subscripts)),
            Self::Field(field, subscripts) => Self::Field(*field, each(subscripts)),
            Self::Binary(operator, left, right) => {
                operator.of(left.replace(change), right.replace(change))
            }
            Self::Call(function, arguments) => Self::Call(*function, each(arguments)),
            Self::Tuple(terms) => Self::Tuple(each(terms)),
            _ => self.clone(),
        })
    }
}
