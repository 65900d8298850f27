//! Tokens of C, C++, Java and Python: enough to tell code from comments and literals.

use crate::place::Place;

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    C,
    Java,
    Python,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A name, a keyword or a number.
    Word,
    Mark,
    Literal,
    Comment,
    Space,
    Newline,
    /// A backslash and the line break that it undoes.
    Continuation,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    pub place: Place,
}

impl Token {
    pub fn is_code(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Mark | Kind::Literal)
    }
}

/// Their texts add up to `text`, which starts at `start`.
pub fn tokens(mut text: &str, syntax: Syntax, start: &Place) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut place = start.clone();
    while !text.is_empty() {
        let (kind, length) = first_token(text, syntax);
        let (token, rest) = text.split_at(length);
        tokens.push(Token { kind, text: token.to_owned(), place: place.clone() });
        if !matches!(kind, Kind::Word | Kind::Mark | Kind::Space) {
            place.line += token.matches('\n').count();
        }
        text = rest;
    }
    tokens
}

fn first_token(text: &str, syntax: Syntax) -> (Kind, usize) {
    let bytes = text.as_bytes();
    let is_python = syntax == Syntax::Python;
    match bytes {
        [b'\n', ..] => (Kind::Newline, 1),
        [b'\\', b'\n', ..] => (Kind::Continuation, 2),
        [b' ' | b'\t' | b'\x0C', ..] => {
            (Kind::Space, text.len() - text.trim_start_matches([' ', '\t', '\x0C']).len())
        }
        [b'#', ..] if is_python => (Kind::Comment, line_comment(text, syntax)),
        [b'/', b'/', ..] if !is_python => (Kind::Comment, line_comment(text, syntax)),
        [b'/', b'*', ..] if !is_python => (Kind::Comment, 2 + through(&text[2..], "*/")),
        [b'"', b'"', b'"', ..] if syntax != Syntax::C => (Kind::Literal, literal(bytes, 3)),
        [b'\'', b'\'', b'\'', ..] if is_python => (Kind::Literal, literal(bytes, 3)),
        [b'"' | b'\'', ..] => (Kind::Literal, literal(bytes, 1)),
        [first, ..] if is_in_word(*first) => word(text, syntax),
        _ => (Kind::Mark, 1),
    }
}

fn is_in_word(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' | 0x80..)
}

fn word(text: &str, syntax: Syntax) -> (Kind, usize) {
    let bytes = text.as_bytes();
    let mut length = 0;
    loop {
        match bytes[length..] {
            [byte, ..] if is_in_word(byte) => length += 1,
            // As in 1'000'000.
            [b'\'', b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F', ..]
                if syntax == Syntax::C && bytes[0].is_ascii_digit() =>
            {
                length += 1
            }
            _ => break,
        }
    }
    let (word, rest) = text.split_at(length);
    if syntax == Syntax::C
        && rest.starts_with('"')
        && ["R", "LR", "uR", "UR", "u8R"].contains(&word)
        && let Some(open) = rest.bytes().take(18).position(|byte| byte == b'(')
    {
        let close = format!("){}\"", &rest[1..open]);
        return (Kind::Literal, length + open + through(&rest[open..], &close));
    }
    (Kind::Word, length)
}

/// The length up to the end of the first `close`, or else all.
fn through(text: &str, close: &str) -> usize {
    text.find(close).map_or(text.len(), |at| at + close.len())
}

fn line_comment(text: &str, syntax: Syntax) -> usize {
    let is_continued =
        |end: usize| syntax == Syntax::C && text[..end].trim_end_matches(' ').ends_with('\\');
    let mut ends = text.match_indices('\n').map(|(end, _)| end);
    ends.find(|&end| !is_continued(end)).unwrap_or(text.len())
}

/// One with a single quote ends with its line at the latest, as the one in `#error don't` does.
fn literal(bytes: &[u8], quotes: usize) -> usize {
    let mut at = quotes;
    while at < bytes.len() {
        match bytes[at] {
            b'\\' => at += 2,
            b'\n' if quotes == 1 => return at,
            _ if bytes[at..].starts_with(&bytes[..quotes]) => return at + quotes,
            _ => at += 1,
        }
    }
    bytes.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = "a 1'0 'b' R\"x()\"\n)x\" // é \\\nd\n/* e */ \"\\\"\" '''f\n''' # g";

    fn lexed(text: &str, syntax: Syntax) -> Vec<Token> {
        tokens(text, syntax, &Place { file: std::path::Path::new("a").into(), line: 1 })
    }

    #[test]
    fn raw_strings_separators_and_continued_comments_are_whole() {
        let tokens = lexed(SAMPLE, Syntax::C);
        let code = tokens.iter().filter(|it| it.is_code()).map(|it| (&*it.text, it.place.line));
        let expected = [("a", 1), ("1'0", 1), ("'b'", 1), ("R\"x()\"\n)x\"", 1), ("\"\\\"\"", 4)];
        assert_eq!(code.take(5).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn the_tokens_of_any_text_add_up_to_it() {
        damage::for_damaged(SAMPLE, |bytes| {
            let text = String::from_utf8_lossy(bytes);
            for syntax in [Syntax::C, Syntax::Java, Syntax::Python] {
                assert_eq!(
                    lexed(&text, syntax).into_iter().map(|it| it.text).collect::<String>(),
                    text
                );
            }
        });
    }
}
