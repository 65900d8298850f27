//! Reads the sentences of the input and constraints sections.
//!
//! A sentence is taken from left to right, the longest phrase first. It is understood if nothing
//! is left over but glue and a description of what the values mean.

mod bounded;
mod choice;
mod claims;
mod gist;
mod items;
mod lines;
mod listing;
mod promises;
mod scan;
mod subjects;

use super::phrases::{is_aside, is_explanation, is_remark};
use super::{BlockId, Claim, Evidence, Facts, Nest, Source, template};
use crate::grammar::{Kind, Sentence, Term, sentences};
use crate::page::{Block, RESTORED};
use scan::Mode;

// These bound the time that any statement can take. A sentence beyond them is marked.
const MOST_FIELDS: usize = 200;
const LONGEST_SENTENCE: usize = 200;
const LONGEST_TEMPLATE: usize = 4000;
const MOST_TOKENS: usize = 2000;

#[derive(Default)]
pub struct Reader {
    pub facts: Facts,
    evidence: Evidence,
    /// The blocks that are open.
    path: Vec<BlockId>,
    /// The first line counts tests, whose block may not be open yet.
    has_tests: bool,
    /// The name of the value that tells the kinds of query apart, if the prose has one.
    kind: String,
    /// There, even a sentence that looks like an explanation narrows the input.
    is_in_constraints: bool,
    /// This sentence has begun a line, so that it may name that line's values.
    is_line_open: bool,
    /// What the next property is said of.
    subject: Vec<Term>,
    is_subject_used: bool,
    is_understood: bool,
    tokens_read: usize,
}

impl Reader {
    pub fn new(evidence: Evidence) -> Self {
        Self { evidence, ..Self::default() }
    }

    pub fn input(&mut self, blocks: &[Block]) {
        let has_template = blocks.iter().any(|block| matches!(block, Block::Verbatim(_)));
        for block in blocks {
            if let Block::Verbatim(text) = block {
                self.template(text);
                continue;
            }
            let is_bullet = matches!(block, Block::Bullet(_));
            for (index, sentence) in sentences(block.text()).iter().enumerate() {
                self.add_to_legend(sentence);
                let mode = if is_bullet && index == 0 { Mode::Entry } else { Mode::Promising };
                self.sentence(sentence, mode, !has_template);
            }
        }
    }

    pub fn constraints(&mut self, blocks: &[Block]) {
        self.is_in_constraints = true;
        for sentence in blocks.iter().flat_map(|block| sentences(block.text())) {
            self.add_to_legend(&sentence);
            self.promise(&sentence);
        }
    }

    fn add_to_legend(&mut self, sentence: &Sentence) {
        let letters =
            sentence.tokens.iter().filter(|it| it.kind == Kind::Quoted && it.text.len() == 1);
        self.facts.legend.extend(letters.map(|token| token.text.clone()));
    }

    /// Reads a sentence that lays out no lines.
    pub fn promise(&mut self, sentence: &Sentence) {
        self.sentence(sentence, Mode::Promising, false);
    }

    /// The story may list the kinds of query that the input section only refers to.
    pub fn forms_from_story(&mut self, story: &[Block]) {
        // A template may have left the line of a query blank.
        if let Some(blank) = self.facts.layout.lines.last().filter(|line| line.fields.is_empty()) {
            self.path.clone_from(&blank.path);
        }
        if !self.awaits_forms() || self.is_in_choice() {
            return;
        }
        let entries = story.iter().filter(|block| block.text().len() < 2000).take(40);
        for mut sentence in entries.filter_map(|entry| sentences(entry.text()).into_iter().next()) {
            // "Type 1: `1 x`" has its form after a label.
            let quoted = sentence.tokens.iter().take(12).position(|it| {
                it.kind == Kind::Quoted && it.text.starts_with(|it: char| it.is_ascii_digit())
            });
            sentence.tokens.drain(..quoted.unwrap_or(0));
            if let Some((_, length)) = super::forms::form(&sentence.tokens) {
                // The rest is story, but for the bounds in a bracket.
                let bracket = sentence.tokens[length..]
                    .iter()
                    .position(|it| it.is(")"))
                    .filter(|_| sentence.tokens[length].is("("));
                sentence.tokens.truncate(length + bracket.map_or(0, |end| end + 1));
                self.sentence(&sentence, Mode::Entry, false);
            }
        }
    }

    fn sentence(&mut self, sentence: &Sentence, mode: Mode, may_lay_out: bool) {
        self.tokens_read += sentence.tokens.len().min(LONGEST_SENTENCE);
        let is_within_limits =
            sentence.tokens.len() <= LONGEST_SENTENCE && self.tokens_read <= MOST_TOKENS;
        if is_within_limits && is_aside(&sentence.tokens) {
            return;
        }
        let first_field = self.facts.layout.fields.len();
        self.facts.layout.is_broken |= first_field > MOST_FIELDS;
        self.is_line_open = false;
        self.subject.clear();
        self.is_subject_used = true;
        self.is_understood = is_within_limits && first_field <= MOST_FIELDS;
        if self.is_understood {
            let mode = if !(self.awaits_forms() && mode == Mode::Entry)
                && is_explanation(&sentence.tokens)
                && !self.is_in_constraints
            {
                Mode::Explaining
            } else {
                mode
            };
            self.scan(&sentence.tokens, mode, may_lay_out);
            if may_lay_out && self.evidence == Evidence::Bounds {
                self.add_bounded_names(&sentence.tokens);
            }
            self.is_understood &= self.is_subject_used;
            let lays_out = self.facts.layout.fields.len() > first_field;
            if !self.is_understood && !lays_out && is_remark(&sentence.tokens) {
                let own = self.facts.sources.len();
                return self.facts.claims.retain(|(_, source)| *source != own);
            } else if !self.is_understood {
                self.take_gist(&sentence.tokens);
            }
        }
        self.facts.sources.push(Source {
            text: sentence.text.clone(),
            tokens: if is_within_limits { sentence.tokens.clone() } else { Vec::new() },
            fields: first_field.min(self.facts.layout.fields.len())..self.facts.layout.fields.len(),
            is_understood: self.is_understood && !sentence.text.contains(RESTORED),
        });
    }

    fn claim(&mut self, claim: Claim) {
        self.facts.claims.push((claim, self.facts.sources.len()));
    }

    /// Those of the sentence that is being read.
    fn own_claims(&self) -> impl Iterator<Item = &Claim> {
        let own =
            self.facts.claims.iter().filter(|(_, source)| *source == self.facts.sources.len());
        own.map(|(claim, _)| claim)
    }

    /// The first template is the whole input. Each later one draws the lines that are still empty.
    fn template(&mut self, text: &str) {
        if text.len() > LONGEST_TEMPLATE {
            self.facts.layout.is_broken = true;
            return;
        }
        let is_first = self.facts.layout.lines.is_empty();
        let gap = self.facts.layout.lines.iter().position(|line| line.fields.is_empty());
        let is_form = template::is_form(text);
        let mut later = Vec::new();
        if let Some(gap) = gap {
            later = self.facts.layout.lines.split_off(gap + 1);
            self.path.clone_from(&self.facts.layout.lines[gap].path);
        }
        if is_form && self.awaits_forms() {
            self.open_branch();
            self.facts.layout.lines.pop();
        } else if gap.is_some() {
            self.facts.layout.lines.pop();
        } else if self.facts.layout.fields.len() == 1 {
            self.path = vec![self.facts.layout.add_block(Nest::Tests(Term::field(0)))];
        } else if !is_first {
            self.facts.layout.is_broken = true;
        }
        let layout = &mut self.facts.layout;
        layout.is_broken |= template::read(text, layout, &self.path).is_none();
        layout.is_broken |= layout.fields.len() > MOST_FIELDS;
        layout.lines.extend(later);
        layout.number_lines();
    }

    fn is_in_choice(&self) -> bool {
        self.path.last().is_some_and(|&block| self.facts.layout.blocks[block] == Nest::Branch)
    }
}
