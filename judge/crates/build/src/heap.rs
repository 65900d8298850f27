//! What a runtime that collects garbage is told of the memory limit, in MiB.
//!
//! A heap must leave room for its runtime, or garbage is not cleared until the limit is passed.

use crate::template::Values;

const JAVA_RUNTIME: u64 = 40;
/// As in `languages.toml`. No large array is kept there.
const JAVA_YOUNG_GENERATION: u64 = 8;
const NODE_RUNTIME: u64 = 44;

pub(super) fn values(limit: u64) -> Values {
    // Under a tight limit it matters more that an array of two thirds of it fits.
    let java = limit.saturating_sub(JAVA_RUNTIME).max(limit * 2 / 3 + JAVA_YOUNG_GENERATION);
    // Node's young generation is three of these. Small ones cost time, so they grow with the limit.
    let semi_space = (limit / 32).clamp(1, 16);
    let old_space = limit.saturating_sub(NODE_RUNTIME + 3 * semi_space);
    let sizes = [
        ("{memory}", limit.max(16)),
        ("{heap}", java.max(40)),
        ("{semispace}", semi_space),
        ("{oldspace}", old_space.max(16)),
    ];
    sizes.map(|(name, size)| (name, vec![size.to_string().into()])).into()
}
