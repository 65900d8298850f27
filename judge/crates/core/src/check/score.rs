//! The score that a checker or an interactor gives to an output that it accepts.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use judge_text::shorten;

use super::files::read_feedback;

const SCORE_FILE: &str = "score.txt";
const MULTIPLIER_FILE: &str = "score_multiplier.txt";
/// A maximum such as 100/3 is written with only so many decimals.
const ROUNDING: f64 = 1e-6;

/// What a case makes of its checker's score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scoring {
    /// The case passes or fails, whatever else the checker says.
    Ignored,
    /// Its group passes or fails as a whole, and a score is a mistake.
    Refused,
    Optional {
        maximum: Option<f64>,
    },
    Required {
        maximum: Option<f64>,
    },
}

/// What a checker has said of the score, still as text.
#[derive(Default)]
pub(super) struct Claim {
    score: Option<String>,
    /// A share of the maximum.
    multiplier: Option<String>,
}

impl Claim {
    pub fn in_feedback(folder: &Path) -> Self {
        Self {
            score: read_feedback(folder, SCORE_FILE),
            multiplier: read_feedback(folder, MULTIPLIER_FILE),
        }
    }

    /// testlib's `quitp` writes `points 12.5` and then its message.
    pub fn in_testlib_message(message: &str) -> Result<Self> {
        let rest = message.lines().rev().find_map(|line| line.strip_prefix("points "));
        let score = rest.unwrap_or(message).split_whitespace().next();
        Ok(Self { score: Some(score.context("it names no points")?.into()), multiplier: None })
    }
}

impl Default for Scoring {
    fn default() -> Self {
        Self::Optional { maximum: None }
    }
}

impl Scoring {
    pub fn maximum(self) -> Option<f64> {
        match self {
            Self::Optional { maximum } | Self::Required { maximum } => maximum,
            Self::Ignored | Self::Refused => None,
        }
    }

    pub(super) fn admit(self, claim: Claim) -> Result<Option<f64>> {
        match (self, claim.score, claim.multiplier) {
            (Self::Ignored, ..) => Ok(None),
            (Self::Required { .. }, None, _) => bail!("it wrote no {SCORE_FILE}"),
            (_, None, None) => Ok(None),
            (Self::Refused, ..) => bail!("a case of a pass-fail group takes none"),
            (_, Some(_), Some(_)) => bail!("it wrote both {SCORE_FILE} and {MULTIPLIER_FILE}"),
            (_, Some(score), None) => parse_score(&score, self.maximum()).map(Some),
            (_, None, Some(multiplier)) => {
                let share = parse_score(&multiplier, Some(1.0)).context(MULTIPLIER_FILE)?;
                Ok(Some(share * self.maximum().unwrap_or(1.0)))
            }
        }
    }
}

/// One finite number, from 0 to the `maximum`.
pub fn parse_score(text: &str, maximum: Option<f64>) -> Result<f64> {
    let text = text.trim();
    let score = text.parse::<f64>().ok().filter(|score| score.is_finite());
    let score =
        score.with_context(|| format!("expected a number, found \"{}\"", shorten(text, 40)))?;
    ensure!(score >= 0.0, "{score} is negative");
    let maximum = maximum.unwrap_or(f64::MAX);
    ensure!(!exceeds(score, maximum), "{score} is above the maximum of {}", format_score(maximum));
    // `abs` is for -0.
    Ok(score.min(maximum).abs())
}

/// Whether one score is above another by more than rounding.
pub fn exceeds(score: f64, other: f64) -> bool {
    score - other > ROUNDING * other.abs().clamp(1.0, 1000.0)
}

/// With at most six decimals, and none that are needless.
pub fn format_score(score: f64) -> String {
    format!("{score:.6}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_one_number_within_its_bounds() {
        let free = Scoring::default();
        let bounded = Scoring::Optional { maximum: Some(20.0) };
        let required = Scoring::Required { maximum: None };
        for (scoring, score, multiplier, expected) in [
            (free, None, None, "None"),
            (free, Some(" 1e3\n"), None, "Some(1000.0)"),
            (free, Some("-0"), None, "Some(0.0)"),
            (bounded, Some("20.0000001"), None, "Some(20.0)"),
            (bounded, None, Some("0.25"), "Some(5.0)"),
            (Scoring::Ignored, Some("junk"), None, "None"),
            (free, Some("NaN"), None, "expected a number, found \"NaN\""),
            (free, Some("inf"), None, "expected a number"),
            (free, Some("1 2"), None, "expected a number"),
            (free, Some(""), None, "expected a number"),
            (free, Some("-1"), None, "-1 is negative"),
            (bounded, Some("21"), None, "21 is above the maximum of 20"),
            (bounded, None, Some("1.5"), "score_multiplier.txt: 1.5 is above the maximum of 1"),
            (bounded, Some("1"), Some("1"), "it wrote both"),
            (required, None, Some("1"), "it wrote no score.txt"),
            (Scoring::Refused, Some("1"), None, "a case of a pass-fail group"),
        ] {
            let claim =
                Claim { score: score.map(Into::into), multiplier: multiplier.map(Into::into) };
            let found = match scoring.admit(claim) {
                Ok(score) => format!("{score:?}"),
                Err(error) => format!("{error:#}"),
            };
            assert!(found.starts_with(expected), "{found}");
        }
    }
}
