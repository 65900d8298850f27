//! Turns the bytes of a row into bits, eight at a time.

const LOW_BITS: u64 = 0x0101_0101_0101_0101;
const TOP_BITS: u64 = LOW_BITS << 7;

/// For up to eight bytes, a bit for each that is not `wall`. The first byte gives the lowest bit.
///
/// XOR leaves zero in just the walls. Adding 0x7F to the low seven bits of a byte carries into its
/// top bit unless they are zero. The product then adds up eight shifted copies, each of which puts
/// one byte's top bit in its place in the highest byte.
#[inline]
pub fn open_bits(bytes: &[u8], wall: u8) -> u64 {
    let mut eight = [wall; 8];
    eight[..bytes.len()].copy_from_slice(bytes);
    let difference = u64::from_le_bytes(eight) ^ (LOW_BITS * u64::from(wall));
    let open = (((difference & !TOP_BITS) + !TOP_BITS) | difference) & TOP_BITS;
    open.wrapping_mul(0x0002_0408_1020_4081) >> 56
}
