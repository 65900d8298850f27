//! The small grammar beneath the tables of phrases: tokens, formulas, alphabets and patterns.

mod alphabet;
mod chain;
mod condition;
mod formula;
mod maths;
mod pattern;
mod prose;
mod runs;
mod term;
mod token;

pub use alphabet::alphabet;
pub use chain::condition;
pub use condition::{Condition, Sign};
pub use formula::{list, term};
pub use pattern::{Found, Table};
pub use prose::{Sentence, sentences, tokens};
pub use runs::collapse;
pub use term::{FieldId, Function, Operator, Term};
pub use token::{Gap, Kind, Token};
