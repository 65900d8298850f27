//! From a block of text to its sentences, as tokens. Articles and hyphens are dropped.

use super::token::{Gap, Kind, PLACES, Token, number, symbol};
use crate::page::RESTORED;

/// A sentence, with its text for quoting.
#[derive(Clone, Debug)]
pub struct Sentence {
    pub text: String,
    pub tokens: Vec<Token>,
}

const QUOTES: &[(char, char)] =
    &[('`', '`'), ('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('«', '»')];
const LONGEST_QUOTATION: usize = 80;

#[rustfmt::skip]
const SHORT_FORMS: &[(&str, &[&str])] = &[
    ("doesn't", &["does", "not"]), ("don't", &["do", "not"]), ("won't", &["will", "not"]),
    ("can't", &["can", "not"]), ("cannot", &["can", "not"]), ("isn't", &["is", "not"]),
    ("it's", &["it", "is"]), ("i.e.", &["ie"]), ("i. e.", &["ie"]), ("e.g.", &["eg"]),
    ("testcases", &["test", "cases"]), ("testcase", &["test", "case"]), ("nonempty", &["non", "empty"]),
    ("nonnegative", &["non", "negative"]), ("lower case", &["lowercase"]), ("lower-case", &["lowercase"]),
    ("upper case", &["uppercase"]), ("upper-case", &["uppercase"]),
    ("lower and uppercase", &["lowercase", "and", "uppercase"]), ("it’s", &["it", "is"]), ("doesn’t", &["does", "not"]),
    ("there's", &["there", "is"]), ("aren't", &["are", "not"]), ("guarantied", &["guaranteed"]),
    ("indeed", &[]), ("please", &[]),
];

pub fn sentences(text: &str) -> Vec<Sentence> {
    let tokens = tokens(text);
    // A bracket that is never closed must not swallow the sentences after it.
    let count = |bracket| tokens.iter().filter(|token| token.is(bracket)).count();
    let is_balanced = count("(") <= count(")");
    let mut depth = 0usize;
    let mut sentences = Vec::new();
    let mut first = 0;
    let mut start = 0;
    for (index, token) in tokens.iter().enumerate() {
        depth = (depth + usize::from(token.is("("))).saturating_sub(usize::from(token.is(")")));
        let next = tokens.get(index + 1);
        let is_stop = token.is_any(&[".", "?"]) && next.is_none_or(|next| next.gap == Gap::Wide);
        if is_stop && (depth == 0 || !is_balanced) || next.is_none() {
            let stop = text[token.start..].find(['.', '?']).filter(|_| next.is_some());
            let end = stop.map_or(text.len(), |offset| token.start + offset + 1).max(start);
            let tokens = tokens[first..index + usize::from(!is_stop)].to_vec();
            sentences.push(Sentence { text: text[start..end].trim().to_owned(), tokens });
            first = index + 1;
            start = end;
        }
    }
    sentences.retain(|sentence| !sentence.tokens.is_empty());
    sentences
}

pub fn tokens(text: &str) -> Vec<Token> {
    let mut lexer = Lexer { tokens: Vec::new(), gap: Gap::Wide, start: 0 };
    while lexer.start < text.len() {
        lexer.start += lexer.prose(&text[lexer.start..]);
    }
    lexer.tokens
}

pub(super) struct Lexer {
    pub tokens: Vec<Token>,
    pub gap: Gap,
    start: usize,
}

impl Lexer {
    pub fn push(&mut self, kind: Kind, text: &str) {
        let gap = std::mem::replace(&mut self.gap, Gap::Nothing);
        self.tokens.push(Token { kind, text: text.to_owned(), gap, start: self.start });
        self.join_ordinal();
    }

    pub fn word(&mut self, word: &str) {
        let word = word.to_lowercase();
        if !["the", "a", "an"].contains(&&*word) {
            self.push(Kind::Word, &word);
        }
    }

    /// Takes one piece from the start of `text`, and returns its length.
    fn prose(&mut self, text: &str) -> usize {
        let first = text.chars().next().unwrap_or(' ');
        let after = &text[first.len_utf8()..];
        let follows_word = self.gap == Gap::Nothing
            && self.tokens.last().is_some_and(|last| last.kind != Kind::Symbol);
        if first.is_whitespace() || first == '\u{200b}' || first == RESTORED {
            self.gap = Gap::Wide;
        } else if first == '$' {
            let (tex, _) = after.split_once('$').unwrap_or_default();
            self.maths(tex);
            return if tex.is_empty() { 1 } else { tex.len() + 2 };
        } else if let Some((inner, length)) =
            quotation(text).filter(|_| !follows_word || first == '`')
        {
            self.push(Kind::Quoted, inner);
            return length;
        } else if first.is_ascii_digit() {
            let (digits, length) = number(text);
            self.push(Kind::Number, &digits);
            return length;
        } else if first == 's' && follows_word && !after.starts_with(char::is_alphanumeric) {
            // The plural of a quoted letter.
        } else if first.is_alphabetic() {
            return self.letters(text);
        } else if follows_word && "'’".contains(first) && after.starts_with('s') {
            return first.len_utf8() + 1;
        } else if !(follows_word && first == '-' && starts_with_word(after)) {
            let (symbol, length) = symbol(text);
            self.push(Kind::Symbol, symbol);
            return length;
        }
        first.len_utf8()
    }

    fn letters(&mut self, text: &str) -> usize {
        let starts =
            |short: &str| text.get(..short.len()).is_some_and(|it| it.eq_ignore_ascii_case(short));
        if let Some((short, words)) = SHORT_FORMS.iter().find(|(short, _)| starts(short)) {
            words.iter().for_each(|word| self.word(word));
            return short.len();
        }
        let length = text.find(|it: char| !it.is_alphanumeric()).unwrap_or(text.len());
        let (word, after) = text.split_at(length);
        let is_article = word.eq_ignore_ascii_case("a")
            && after.starts_with(' ')
            && after
                .trim_start()
                .starts_with(|it: char| it.is_alphanumeric() || "$`\"".contains(it))
            && !["and ", "to ", "is "].iter().any(|next| after.trim_start().starts_with(next));
        let is_name = word.len() == 1 && !is_article
            || after.starts_with('_')
            || word.contains(|it: char| it.is_ascii_digit());
        if is_name && word.is_ascii() {
            self.push(Kind::Name, word)
        } else {
            self.word(word)
        }
        length
    }

    /// Makes one word of `i-th`, `i^{th}` and the like.
    fn join_ordinal(&mut self) {
        let closings = self.tokens.iter().rev().take(2).take_while(|token| token.is("}")).count();
        let Some((ending, before)) = self.tokens[..self.tokens.len() - closings].split_last()
        else {
            return;
        };
        let marks =
            before.iter().rev().take(3).take_while(|token| token.is_any(&["^", "{", "-", "'"]));
        let is_closed = marks.clone().filter(|mark| mark.is("{")).count() == closings;
        let before = &before[..before.len() - marks.count()];
        let Some(base) =
            before.last().filter(|_| is_closed && ending.is_any(&["th", "st", "nd", "rd"]))
        else {
            return;
        };
        let (word, length) = match (base.kind, &*base.text) {
            (Kind::Name, "N") => ("last", Some(0)),
            (Kind::Name, _) => ("ith", Some(0)),
            (Kind::Symbol, ")") => {
                ("ith", before.iter().rev().take(8).position(|token| token.is("(")))
            }
            (Kind::Number, digits) => match digits.parse::<usize>() {
                Ok(place @ 1..10) => (PLACES[place], Some(0)),
                _ => return,
            },
            _ => return,
        };
        let Some(start) = length.map(|length| before.len() - 1 - length) else { return };
        self.tokens.truncate(start + 1);
        self.tokens[start].kind = Kind::Word;
        self.tokens[start].text = word.to_owned();
    }
}

fn starts_with_word(text: &str) -> bool {
    text.bytes().take(2).filter(u8::is_ascii_alphabetic).count() == 2
}

/// What is quoted at the start of `text`, and the length with its quotes.
fn quotation(text: &str) -> Option<(&str, usize)> {
    let (opening, closing) = QUOTES.iter().find(|(opening, _)| text.starts_with(*opening))?;
    let rest = &text[opening.len_utf8()..];
    let mut characters = rest.char_indices().take(LONGEST_QUOTATION).skip(1);
    let (end, _) = characters.find(|(_, character)| character == closing)?;
    let inner = &rest[..end];
    let is_wrapped = |mark| inner.len() > 2 && inner.starts_with(mark) && inner.ends_with(mark);
    let is_nested = ['`', '\'', '"'].into_iter().any(is_wrapped);
    let inner = if is_nested { &inner[1..inner.len() - 1] } else { inner };
    Some((inner, opening.len_utf8() + end + closing.len_utf8()))
}
