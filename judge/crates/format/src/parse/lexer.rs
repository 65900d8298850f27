//! Splitting a format into tokens.

use std::fmt;

use crate::Mistake;
use crate::expression::TOO_LARGE;
use crate::syntax::Place;
use judge_text::{escape, shorten};

/// Longer ones come first.
const SYMBOLS: [&str; 26] = [
    "..", "<=", ">=", "==", "!=", "&&", "||", "<", ">", "!", "|", "+", "-", "*", "/", "%", "^",
    "(", ")", "[", "]", "{", "}", ",", ":", "=",
];
pub(super) const MOST_DECIMALS: u32 = 36;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// Its digits, and how many of them follow the point.
    Number(i128, u32),
    Word(String),
    Quoted(String),
    Symbol(&'static str),
    EndOfLine,
    EndOfFile,
}

impl fmt::Display for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(..) => write!(formatter, "a number"),
            Self::Word(word) => write!(formatter, "`{}`", shorten(word, 40)),
            Self::Quoted(text) => write!(formatter, "\"{}\"", escape(shorten(text, 40))),
            Self::Symbol(symbol) => write!(formatter, "`{symbol}`"),
            Self::EndOfLine => write!(formatter, "the end of the line"),
            Self::EndOfFile => write!(formatter, "the end of the format"),
        }
    }
}

#[derive(Default)]
pub(super) struct Lexed {
    /// Ends with [`Token::EndOfFile`].
    pub tokens: Vec<(Token, Place)>,
    /// For each line that ends with `# guessed`, its comment before that.
    pub guesses: Vec<String>,
}

pub(super) fn lex(lines: &[String]) -> Result<Lexed, Mistake> {
    let mut lexed = Lexed::default();
    let mut place = Place { line: 1, column: 1 };
    for (index, line) in lines.iter().enumerate() {
        place = Place { line: index + 1, column: 1 };
        let mut rest = line.as_str();
        while let Some(first) = rest.chars().next() {
            if first == '#' {
                let is_mark = |&at: &usize| rest[at + 1..].trim_start().starts_with("guessed");
                let mark = rest.rmatch_indices('#').map(|(at, _)| at).find(is_mark);
                let comment = mark.map(|at| rest[..at].trim_start_matches('#').trim().to_owned());
                // On a line of its own, a bare mark is only a remark.
                let follows_code = rest.len() < line.trim_start().len();
                lexed.guesses.extend(comment.filter(|it| follows_code || it.starts_with('"')));
                break;
            }
            let mut length = first.len_utf8();
            if !first.is_whitespace() {
                let token;
                (token, length) = next_token(rest).map_err(|why| Mistake::at(place, why))?;
                lexed.tokens.push((token, place));
            }
            place.column += rest[..length].chars().count();
            rest = &rest[length..];
        }
        lexed.tokens.push((Token::EndOfLine, place));
    }
    lexed.tokens.push((Token::EndOfFile, place));
    Ok(lexed)
}

/// The token at the start of `text`, and its length.
fn next_token(text: &str) -> Result<(Token, usize), String> {
    let word = prefix(text, |character| character.is_alphanumeric() || character == '_');
    if text.starts_with(|first: char| first.is_ascii_digit()) {
        number(text)
    } else if !word.is_empty() {
        Ok((Token::Word(word.to_owned()), word.len()))
    } else if text.starts_with('"') {
        quoted(text)
    } else if text.starts_with('\'') {
        Err("expected double quotes".to_owned())
    } else if text.starts_with(';') {
        Ok((Token::EndOfLine, 1))
    } else if text.starts_with("..=") || text.starts_with("...") {
        Err("expected `..`, which includes both ends".to_owned())
    } else if let Some(symbol) = SYMBOLS.into_iter().find(|symbol| text.starts_with(symbol)) {
        Ok((Token::Symbol(symbol), symbol.len()))
    } else {
        let character = escape(String::from_iter(text.chars().next()));
        Err(format!("expected a name, a number, an operator or \"quotes\", found `{character}`"))
    }
}

fn prefix(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|character| !belongs(character)).unwrap_or(text.len())]
}

fn number(text: &str) -> Result<(Token, usize), String> {
    let mut rest = text;
    let mut digits_after = |marks: &[&str]| {
        let starts_with_digit =
            |after: &&str| after.starts_with(|first: char| first.is_ascii_digit());
        let after =
            marks.iter().find_map(|mark| rest.strip_prefix(mark).filter(starts_with_digit))?;
        let digits = prefix(after, |character| character.is_ascii_digit() || character == '_');
        rest = &after[digits.len()..];
        Some(digits.replace('_', ""))
    };
    let whole = digits_after(&[""]).unwrap_or_default();
    let fraction = digits_after(&["."]).unwrap_or_default();
    let fraction = fraction.trim_end_matches('0');
    let exponent = digits_after(&["e", "E", "e+", "E+"])
        .or_else(|| Some(format!("-{}", digits_after(&["e-", "E-"])?)));

    let exponent: i16 = exponent.map_or(Ok(0), |digits| digits.parse()).map_err(|_| TOO_LARGE)?;
    let digits: i128 = format!("{whole}{fraction}").parse().map_err(|_| TOO_LARGE)?;
    let shift = i64::from(exponent) - fraction.len() as i64;
    let token = if let Ok(zeros) = u32::try_from(shift) {
        let value = 10i128.checked_pow(zeros).and_then(|power| power.checked_mul(digits));
        Token::Number(value.ok_or(TOO_LARGE)?, 0)
    } else if -shift <= i64::from(MOST_DECIMALS) {
        Token::Number(digits, -shift as u32)
    } else {
        return Err(format!("expected at most {MOST_DECIMALS} decimals"));
    };
    if rest.starts_with(char::is_alphabetic) {
        return Err("expected an operator after the number, as in `2 * n`".to_owned());
    }
    // It would pass as two items.
    if rest.starts_with(",000") {
        return Err("expected no comma in a number, as in `200_000` or `2e5`".to_owned());
    }
    Ok((token, text.len() - rest.len()))
}

/// `\"` and `\\` are escapes, except that a backslash may stand last, as in `"./\"`.
fn quoted(text: &str) -> Result<(Token, usize), String> {
    let mut contents = String::new();
    let mut characters = text.char_indices().skip(1);
    while let Some((index, character)) = characters.next() {
        let rest = &text[index + character.len_utf8()..];
        let escapes_quote = || rest.starts_with('"') && rest.matches('"').count().is_multiple_of(2);
        match character {
            '"' => return Ok((Token::Quoted(contents), index + 1)),
            '\\' if rest.starts_with('\\') || escapes_quote() => {
                contents.extend(characters.next().map(|(_, escaped)| escaped));
            }
            _ => contents.push(character),
        }
    }
    Err("expected a closing quote on this line".to_owned())
}
