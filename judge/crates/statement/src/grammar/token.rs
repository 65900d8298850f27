//! Prose and maths share one stream of tokens, since authors cut their formulas anywhere.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Of English, in lower case.
    Word,
    /// Of a variable or a function.
    Name,
    Number,
    Symbol,
    /// What stood in quotes or as code.
    Quoted,
}

/// What lies before a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    Nothing,
    /// A space within a formula.
    Thin,
    Wide,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    pub gap: Gap,
    /// The offset in its block of the token, or of the formula that holds it.
    pub start: usize,
}

impl Token {
    /// Whether it is this word or symbol.
    pub fn is(&self, text: &str) -> bool {
        matches!(self.kind, Kind::Word | Kind::Symbol) && self.text == text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }
}

#[rustfmt::skip]
pub const PLACES: &[&str] = &[
    "last", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
];

/// The number of an ordinal. The last is 0.
pub fn place(token: &Token) -> Option<i128> {
    PLACES.iter().position(|it| token.is(it)).map(|it| it as i128)
}

/// The spellings of each symbol, the one that tokens use first.
#[rustfmt::skip]
const SYMBOLS: &[&[&str]] = &[
    &["<=", "≤", "≦", "⩽", r"\le", r"\leq", r"\leqq", r"\leqslant"],
    &[">=", "≥", "≧", "⩾", r"\ge", r"\geq", r"\geqq", r"\geqslant"],
    &["!=", "≠", r"\ne", r"\neq", r"\not=", r"\not ="],
    &["<", "＜", r"\lt"], &[">", "＞", r"\gt"], &["=", "＝", "=="],
    &["...", "…", "⋯", "⋮", "︙", "‥", "..", "....", ".....", "......", "…….", "……", ". . .", "・・・", r"\dots", r"\ldots", r"\cdots", r"\vdots", r"\ddots", r"\dotsc"],
    &["*", "×", "·", "⋅", "∙", "•", "∗", r"\times", r"\cdot", r"\ast"],
    &["-", "−", "–"], &["—", "―"], &[",", "，", "、"], &["(", "（"], &[")", "）"],
    &["|", "∣", r"\|", r"\lvert", r"\rvert", r"\vert", r"\mid"],
    &[r"\{", r"\lbrace"], &[r"\}", r"\rbrace"], &["∈", r"\in"], &["∑", "Σ", r"\sum", r"\Sigma"],
    &["⌊", r"\lfloor"], &["⌋", r"\rfloor"], &["⌈", r"\lceil"], &["⌉", r"\rceil"],
    &[r"\frac", r"\dfrac", r"\tfrac"], &["⇒", "⟹", r"\Rightarrow", r"\implies", r"\to"], &["'", "′", r"\prime"],
    &["%", "％", r"\bmod", r"\mod", r"\pmod"], &["≡", r"\equiv"], &["∉", r"\notin", r"\not\in", r"\not \in"],
];

/// The symbol that `text` starts with, and the length of its spelling there.
pub fn symbol(text: &str) -> (&str, usize) {
    let letters = |after: &str| after.bytes().take_while(u8::is_ascii_alphabetic).count();
    let command = text.strip_prefix('\\').map_or(0, |after| 1 + letters(after));
    let least = command.max(text.chars().next().map_or(0, char::len_utf8));
    let spellings = SYMBOLS.iter().flat_map(|row| row.iter().map(|spelling| (row[0], *spelling)));
    let fitting =
        spellings.filter(|(_, spelling)| spelling.len() >= least && text.starts_with(spelling));
    let longest = fitting.max_by_key(|(_, spelling)| spelling.len());
    longest.map_or((&text[..least], least), |(symbol, spelling)| (symbol, spelling.len()))
}

/// The number that `text` starts with, without what groups its thousands, and its length there.
pub fn number(text: &str) -> (String, usize) {
    const SEPARATORS: &[&str] =
        &[r"\,", "{,}", r"\ ", r"\;", r"\:", r"\, ", r" \, ", r" \ ", r"\: ", ",", " ", "~", "'"];
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut length = digits(text);
    let mut number = text[..length].to_owned();
    let is_grouped = length <= 3 && !number.starts_with('0');
    while is_grouped
        && let Some(separator) = SEPARATORS.iter().find(|separator| {
            text[length..].strip_prefix(**separator).is_some_and(|after| digits(after) == 3)
        })
    {
        length += separator.len() + 3;
        number += &text[length - 3..length];
    }
    // No list of numbers goes on with 000.
    while is_grouped && text[length..].starts_with(", 000") {
        length += ", 000".len();
        number += "000";
    }
    if let Some(after) = text[length..].strip_prefix('.').filter(|after| digits(after) > 0) {
        number += &text[length..=length + digits(after)];
        length += 1 + digits(after);
    }
    (number, length)
}
