//! Checking a `require`, and saying with which values it fails.

use itertools::Itertools;

use super::{Read, Reader};
use crate::expression::{Expression, Measure};
use crate::syntax::{Content, Part, Spelling};
use crate::value::Value;

impl Reader<'_> {
    pub(super) fn require(&self, part: &Part, condition: &Expression) -> Read<Value> {
        if self.evaluate(part, condition)? != 0 {
            return Ok(Value::Nothing);
        }
        self.fail(part, || {
            let mut values = Vec::new();
            self.explain(condition, &mut values);
            let with = if values.is_empty() { "" } else { " with " };
            format!(
                "`{}` fails{with}{}",
                self.syntax.quote(part.place),
                values.iter().unique().join(", ")
            )
        })
    }

    /// Adds what the names in `expression` are worth, such as `n = 5`.
    fn explain(&self, expression: &Expression, values: &mut Vec<String>) {
        if let Expression::Quantified(inner) = expression {
            if let (true, Ok(Some(index))) = (inner.is_all, self.scope.witness(inner)) {
                values.push(format!("{} = {index}", self.syntax.names[inner.index].text));
            }
            return;
        }
        values.extend(self.describe(expression));
        expression.for_each_operand(|operand| self.explain(operand, values));
    }

    fn describe(&self, expression: &Expression) -> Option<String> {
        let name = &self.syntax.names[expression.own_slot()?];
        let text = &name.text;
        let (term, decimals) = match expression {
            Expression::Name(_) if name.content == Content::Labels => return None,
            Expression::Name(_) if name.element_bounds.is_none() => (text.clone(), name.decimals),
            Expression::Name(_) => (format!("sum({text})"), name.decimals),
            Expression::Aggregate(aggregate) if aggregate.row.is_none() => {
                match aggregate.measure {
                    Measure::Count(_) => (format!("count({text}, ...)"), 0),
                    Measure::Kinds | Measure::KindsOfRows => (format!("kinds({text})"), 0),
                    Measure::Min => (format!("min({text})"), name.decimals),
                    Measure::Max => (format!("max({text})"), name.decimals),
                    Measure::Sum => return None,
                }
            }
            _ => return None,
        };
        let value = Spelling::Decimals(decimals).show(self.scope.evaluate(expression).ok()?);
        Some(format!("{term} = {value}"))
    }
}
