//! Converts digits eight bytes at a time.

/// The value and length of a first word of 1 to 7 digits.
///
/// ```
/// // The method is known as SWAR: SIMD within a register. The first byte is the lowest.
/// let word = u64::from_le_bytes(*b"12345 99");
/// // Just the digits become 0 to 9.
/// let digits = word ^ 0x3030_3030_3030_3030;
/// assert_eq!(digits, 0x09_09_10_05_04_03_02_01);
/// // Adding 0x76 sets the top bit of any other byte. The lowest such bit gives the length, 5.
/// let others = (digits.wrapping_add(0x7676_7676_7676_7676) | digits) & 0x8080_8080_8080_8080;
/// assert_eq!(others, 0x00_00_80_00_00_00_00_00);
/// // A shift drops what follows the word, and brings in leading zeros.
/// let shifted = digits << (64 - 8 * 5);
/// assert_eq!(shifted, 0x05_04_03_02_01_00_00_00);
/// // Each product joins neighbours, as 10a + b, 100a + b and 10000a + b, in lanes twice as wide.
/// let pairs = (shifted.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
/// assert_eq!(pairs, 45 << 48 | 23 << 32 | 1 << 16);
/// let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
/// assert_eq!(fours, 2345 << 32 | 1);
/// assert_eq!(fours.wrapping_mul(10_000 << 32 | 1) >> 32, 12345);
/// ```
#[inline]
pub fn short_number(text: &[u8]) -> Option<(u64, usize)> {
    let mut bytes = [0; 8];
    bytes.copy_from_slice(text.get(..8)?);
    let digits = u64::from_le_bytes(bytes) ^ 0x3030_3030_3030_3030;
    let others = (digits.wrapping_add(0x7676_7676_7676_7676) | digits) & 0x8080_8080_8080_8080;
    let length = others.trailing_zeros() as usize / 8;
    let is_word = length > 0 && length < 8 && text[length].is_ascii_whitespace();
    is_word.then(|| (join(digits << (64 - 8 * length)), length))
}

/// The same for eight to fifteen digits: eight, and then a short number.
#[inline(always)]
pub fn long_number(text: &[u8]) -> Option<(u64, usize)> {
    const POWERS: [u64; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];
    let mut bytes = [0; 8];
    bytes.copy_from_slice(text.get(..8)?);
    let digits = u64::from_le_bytes(bytes) ^ 0x3030_3030_3030_3030;
    if (digits.wrapping_add(0x7676_7676_7676_7676) | digits) & 0x8080_8080_8080_8080 != 0 {
        return None;
    }
    let (rest, length) =
        if text.get(8)?.is_ascii_whitespace() { (0, 0) } else { short_number(&text[8..])? };
    Some((join(digits) * POWERS[length] + rest, 8 + length))
}

#[inline]
fn join(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}
