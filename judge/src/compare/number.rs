//! Which tokens are numbers.

/// An optional sign, digits with at most one point, and an optional exponent.
///
/// That is Rust's own grammar once `inf`, `nan` and whatever overflows are left out.
pub(super) fn parse(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}
