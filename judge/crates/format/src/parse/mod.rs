//! From the text of a format to its [syntax](super::syntax), by recursive descent.

mod arrays;
mod bounds;
mod calls;
mod carried;
mod comparisons;
mod expressions;
mod items;
mod lexer;
mod lines;
mod names;
mod numbers;
mod sets;
mod shapes;
mod sums;
mod words;

use std::collections::HashMap;

use super::class::Alphabet;
use super::expression::Expression;
use super::interval::Knowledge;
use super::syntax::{Name, Part, Place, Slot};
use super::{Mistake, Syntax};
use bounds::Bound;
use carried::LookBack;
use lexer::Token;
use sets::SetName;
use sums::SumLine;

/// This bounds the stack that any format can take.
const DEEPEST_NESTING: usize = 32;

type Parsed<T> = Result<T, Mistake>;

impl Place {
    fn refuse<T>(self, message: impl Into<String>) -> Parsed<T> {
        Err(Mistake::at(self, message))
    }
}

/// `bounds` are further conditions, which count as the lines after the last.
pub(super) fn parse(text: &str, bounds: &[String]) -> Parsed<Syntax> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let lines: Vec<_> = text.split_terminator(['\n', '\r']).map(str::to_owned).collect();
    let lexed = lexer::lex(&lines)?;
    let mut parser = Parser { lines, tokens: lexed.tokens, ..Parser::default() };
    parser.append_bounds(bounds)?;
    parser.find_mentions();
    parser.find_sums()?;
    let mut body = parser.block(Parser::lines)?;
    if *parser.peek() != Token::EndOfFile {
        return Err(parser.expected("a line of the input"));
    }
    parser.finish_bounds()?;
    let sums = parser.finish_sums()?;
    if body.is_empty() {
        return Err(parser.expected("a line such as `n: 1..100`"));
    }
    let sets = parser.finish_sets(&mut body)?;
    let Parser { names, alphabet, lines, .. } = parser;
    Ok(Syntax { body, names, sums, sets, alphabet, lines, guesses: lexed.guesses })
}

#[derive(Default)]
struct Parser {
    lines: Vec<String>,
    tokens: Vec<(Token, Place)>,
    next: usize,
    names: Vec<Name>,
    /// The blocks that are open, outermost first.
    frames: Vec<Frame>,
    sums: Vec<SumLine>,
    extra_bounds: Vec<Bound>,
    alphabet: Alphabet,
    nesting: usize,
    /// How many the present expression has so far.
    operands: usize,
    /// In a `sum` line an array's name stands for its sum.
    is_in_sum: bool,
    /// The nesting at which a count is being read that a range follows, as in `points n -5..5`.
    before_range: Option<usize>,
    /// The last token at which each word is used, rather than declared.
    last_mentions: HashMap<String, usize>,
    /// The uses of `previous` and `earlier` in the repeats that are open.
    look_backs: Vec<LookBack>,
    sets: Vec<SetName>,
    /// The `total`s of this line, which become conditions after it.
    pending_totals: Vec<(Place, Expression)>,
    /// How much work its patterns have taken to compile.
    pattern_steps: usize,
}

#[derive(Default)]
struct Frame {
    parts: Vec<Part>,
    visible: Vec<Slot>,
    /// The names from inside its repeats. Any visible name hides these.
    gathered: Vec<Slot>,
    /// The sums that are complete when this block ends.
    ending_sums: Vec<usize>,
}

impl Knowledge for Parser {
    fn names(&self) -> &[Name] {
        &self.names
    }
}

impl Parser {
    fn peek(&self) -> &Token {
        self.peek_at(0)
    }

    fn peek_at(&self, ahead: usize) -> &Token {
        self.tokens.get(self.next + ahead).map_or(&Token::EndOfFile, |(token, _)| token)
    }

    fn place(&self) -> Place {
        self.tokens[self.next.min(self.tokens.len() - 1)].1
    }

    /// Whether the token that far ahead is this symbol or word.
    fn is_at(&self, ahead: usize, text: &str) -> bool {
        match self.peek_at(ahead) {
            Token::Symbol(symbol) => *symbol == text,
            Token::Word(word) => word == text,
            _ => false,
        }
    }

    fn take(&mut self, text: &str) -> bool {
        let is_there = self.is_at(0, text);
        self.next += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.take(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    fn expected(&self, what: &str) -> Mistake {
        Mistake::at(self.place(), format!("expected {what}, found {}", self.peek()))
    }

    /// No word is reserved: `sum: 1..9` and `grid[n]: 0..1` are items.
    fn is_at_keyword(&self, keyword: &str) -> bool {
        self.is_at(0, keyword) && !self.is_at(1, ":") && !self.is_at(1, "[")
    }

    /// Whether `keyword` opens an item or a line. Where it is a name too, as in `points - 1`, it
    /// does so only before something that cannot follow a name.
    fn is_at_opening(&self, keyword: &str) -> bool {
        let starts_operand = match self.peek_at(1) {
            Token::Word(word) => {
                self.look_up(keyword).is_none() || !numbers::OPTIONS.contains(&word.as_str())
            }
            Token::Number(..) | Token::Quoted(_) | Token::Symbol("(") => true,
            _ => false,
        };
        self.is_at(0, keyword) && starts_operand
    }

    /// Whether the token that far ahead has no space between it and the one before, of this length.
    fn is_attached(&self, ahead: usize, length: usize) -> bool {
        let column = |at: usize| self.tokens.get(at).map(|(_, place)| place.column);
        column(self.next + ahead - 1).map(|before| before + length) == column(self.next + ahead)
    }

    fn starts_line(&self) -> bool {
        self.next == 0 || self.tokens[self.next - 1].0 == Token::EndOfLine
    }

    fn is_at_end_of_line(&self) -> bool {
        matches!(self.peek(), Token::EndOfLine | Token::EndOfFile | Token::Symbol("}"))
    }

    fn skip_blank_lines(&mut self) {
        while *self.peek() == Token::EndOfLine {
            self.next += 1;
        }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == DEEPEST_NESTING {
            let message =
                format!("this is nested too deeply; the limit is {DEEPEST_NESTING} levels");
            return self.place().refuse(message);
        }
        self.nesting += 1;
        let result = parse(self);
        self.nesting -= 1;
        result
    }

    /// The parts that `fill` adds. The names among them are visible only until it returns.
    fn block(&mut self, fill: impl FnOnce(&mut Self) -> Parsed<()>) -> Parsed<Vec<Part>> {
        self.frames.push(Frame::default());
        self.nested(fill)?;
        self.add_sums_to_block()?;
        Ok(self.frames.pop().unwrap_or_default().parts)
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the whole format is a block")
    }
}
