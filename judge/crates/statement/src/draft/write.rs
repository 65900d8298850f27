//! Writes the plan's lines and blocks.

use itertools::Itertools;

use super::expression::{Place, ROW};
use super::items::Item;
use super::plan::{ClaimId, Domain, Plan};
use super::shapes::shape;
use crate::facts::{BlockId, Nest, Quality};
use crate::grammar::FieldId;

/// A line of the format, without its comment.
#[derive(Clone, Debug, Default)]
pub struct Written {
    pub text: String,
    pub fields: Vec<FieldId>,
    /// Those that it rests on.
    pub claims: Vec<ClaimId>,
    pub is_guessed: bool,
}

impl Written {
    fn new(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    fn indented(self) -> Self {
        Self { text: format!("  {}", self.text), ..self }
    }
}

/// Stands for what cannot be written. It does not parse, so the draft is turned down.
const UNWRITABLE: &str = "?";

pub fn lines(plan: &Plan) -> Vec<Written> {
    group(plan, &(0..plan.layout.lines.len()).collect_vec(), 0)
}

/// These lines of the layout share their first `depth` blocks.
fn group(plan: &Plan, lines: &[usize], depth: usize) -> Vec<Written> {
    let block_of = |line: &usize| plan.layout.lines[*line].path.get(depth);
    let mut written = Vec::new();
    for lines in lines.chunk_by(|a, b| block_of(a).is_some() && block_of(a) == block_of(b)) {
        match block_of(&lines[0]) {
            Some(&id) => written.extend(block(plan, id, lines, depth)),
            None => written.push(line(plan, lines[0])),
        }
        let following =
            plan.requirements.iter().filter(|it| it.depth == depth && lines.contains(&it.line));
        for requirement in following.unique_by(|it| &it.text) {
            written.push(Written {
                claims: vec![requirement.claim],
                ..Written::new(requirement.text.clone())
            });
        }
    }
    written
}

fn line(plan: &Plan, line: usize) -> Written {
    let fields = &plan.layout.lines[line].fields;
    match plan.parents(fields[0]) {
        Some((vertices, claims)) => {
            let vertices =
                plan.at_field(fields[0]).term(&vertices).unwrap_or(UNWRITABLE.to_owned());
            Written {
                fields: fields.clone(),
                claims,
                ..Written::new(format!("tree {vertices} parents"))
            }
        }
        None => items(plan, fields),
    }
}

fn items(plan: &Plan, fields: &[FieldId]) -> Written {
    let mut items = fields.iter().map(|&field| Item::new(plan, field)).collect_vec();
    Written {
        text: items.iter_mut().map(|item| item.text().unwrap_or(UNWRITABLE.to_owned())).join(", "),
        fields: fields.to_vec(),
        claims: fields
            .iter()
            .flat_map(|&field| &plan.domains[field].claims)
            .copied()
            .unique()
            .collect(),
        is_guessed: items.iter().any(|item| item.is_guessed),
    }
}

fn block(plan: &Plan, id: BlockId, lines: &[usize], depth: usize) -> Vec<Written> {
    let fields = &plan.layout.lines[lines[0]].fields;
    let mut body = group(plan, lines, depth + 1);
    if let Some(graph) = plan.graphs.iter().find(|graph| graph.block == id) {
        let mut line = items(plan, &fields[2..]);
        let start = graph.text(plan).unwrap_or(UNWRITABLE.to_owned());
        line.text = [start, line.text].iter().filter(|part| !part.is_empty()).join(", ");
        line.fields.clone_from(fields);
        line.claims.extend(graph.claims.iter().chain(&graph.approximated));
        line.is_guessed |= graph.is_guessed;
        body[0] = line;
        return body;
    }
    let distinct = plan.distinct_rows.iter().filter(|it| it.block == id);
    let claims = distinct.clone().map(|it| it.claim).collect_vec();
    let opening = match &plan.layout.blocks[id] {
        Nest::Branch if body.len() == 1 => return body,
        Nest::Branch => String::new(),
        Nest::Choice => "choose ".to_owned(),
        Nest::Tests(count) | Nest::Rows { count, .. } => {
            let place = Place { before: (lines[0], 0), ..plan.after(lines[0], depth) };
            let count = place.term(count).unwrap_or(UNWRITABLE.to_owned());
            let counts_rows = body.iter().any(|line| mentions(&line.text, ROW));
            if let [line] = &body[..]
                && let Some(shape) = shape(plan, id, &count, line).filter(|_| !counts_rows)
            {
                return vec![shape];
            }
            // Plain rows cannot say what only a shape can.
            let needs_shape = |domain: &Domain| {
                !domain.singles.is_empty()
                    || !domain.table_options.is_empty()
                    || domain.qualities.contains(&Quality::General)
            };
            body[0].is_guessed |= plan.layout.rows(fields[0]) == Some(id)
                && fields.iter().any(|&it| needs_shape(&plan.domains[it]));
            let counter = if counts_rows && plan.layout.rows(fields[0]) == Some(id) {
                format!("as {ROW} ")
            } else {
                String::new()
            };
            let distinct = match distinct.clone().next().map(|it| &it.key[..]) {
                None => String::new(),
                Some([]) => "distinct ".to_owned(),
                Some(key) => {
                    format!("distinct({}) ", key.iter().map(|&it| plan.label(it)).join(", "))
                }
            };
            format!("repeat {count} {distinct}{counter}")
        }
    };
    if let [line] = &mut body[..] {
        line.text = format!("{opening}{{ {} }}", line.text);
        line.claims.extend(claims);
        return body;
    }
    let first = Written { claims, ..Written::new(opening + "{") };
    [first]
        .into_iter()
        .chain(body.into_iter().map(Written::indented))
        .chain([Written::new("}".to_owned())])
        .collect()
}

/// Whether the name stands in the text, outside quotes.
pub fn mentions(text: &str, name: &str) -> bool {
    let mut code = text
        .split('"')
        .step_by(2)
        .flat_map(|part| part.split(|it: char| !it.is_alphanumeric() && it != '_'));
    code.any(|word| word == name)
}
