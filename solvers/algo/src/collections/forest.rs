//! Union-find on a bare array of parents, in which a root is its own.

/// The root above `node`, with path halving.
#[inline]
pub(crate) fn root(parents: &mut [u32], mut node: u32) -> u32 {
    while parents[node as usize] != node {
        parents[node as usize] = parents[parents[node as usize] as usize];
        node = parents[node as usize];
    }
    node
}
